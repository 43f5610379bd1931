import {
  InsertQueryNode,
  PrimitiveValueListNode,
  SqliteQueryCompiler,
  ValuesNode,
  type CompiledQuery,
} from 'kysely';
import type { Statement } from './messages.ts';

/**
 * Turns an insert of many rows into a one-row statement that is run once for each, since every number of rows would be
 * another large prepared statement. Use it only inside a transaction, which keeps the rows all or nothing.
 */
export function rowByRow({ sql, parameters, query, queryId }: CompiledQuery): Statement {
  if (!InsertQueryNode.is(query) || query.returning || !query.values || !ValuesNode.is(query.values))
    return { sql, parameters };
  const rows = query.values.values;
  if (rows.length < 2 || !rows.every((row) => PrimitiveValueListNode.is(row))) return { sql, parameters };
  const one = new SqliteQueryCompiler().compileQuery(
    { ...query, values: ValuesNode.create(rows.slice(0, 1)) },
    queryId,
  );
  // Parameters outside the rows, as in a conflict clause, could not be shared out.
  if (one.parameters.length * rows.length !== parameters.length) return { sql, parameters };
  return { sql: one.sql, parameters, runs: rows.length };
}
