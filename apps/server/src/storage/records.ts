import {
  logEntrySchema,
  matchHeaderSchema,
  matchRecordSchema,
  resultSchema,
  type LogEntry,
  type MatchRecord,
} from '@fairground/protocol';
import type { Db } from './tables.ts';

/** Parsing a long log in one go would stall the ticks. */
const ENTRIES_PER_READ = 2000;

export async function readLog(db: Db, matchId: string, from: number): Promise<LogEntry[]> {
  const log: LogEntry[] = [];
  for (;;) {
    const rows = await db
      .selectFrom('log_entries')
      .select('entry')
      .where('match_id', '=', matchId)
      .where('position', '>=', from + log.length)
      .orderBy('position')
      .limit(ENTRIES_PER_READ)
      .execute();
    for (const { entry } of rows) log.push(logEntrySchema.parse(JSON.parse(entry)));
    if (rows.length < ENTRIES_PER_READ) return log;
  }
}

/** The seed and the log are in it only once the match is over. */
export async function readRecord(db: Db, id: string): Promise<MatchRecord | undefined> {
  const match = await db.selectFrom('matches').selectAll().where('id', '=', id).executeTakeFirst();
  if (!match) return undefined;
  const open = {
    ...matchHeaderSchema.parse(JSON.parse(match.header)),
    seats: await db
      .selectFrom('match_seats')
      .select(['name', 'kind'])
      .where('match_id', '=', id)
      .orderBy('seat')
      .execute(),
    createdAt: new Date(match.created_at).toISOString(),
  };
  const record = matchRecordSchema.parse(open);
  if (
    match.ended_at === null ||
    match.result === null ||
    match.log_hash === null ||
    match.state_hash === null
  )
    return record;
  return {
    ...record,
    endedAt: new Date(match.ended_at).toISOString(),
    seed: match.seed,
    result: resultSchema.parse(JSON.parse(match.result)),
    logHash: match.log_hash,
    stateHash: match.state_hash,
    log: await readLog(db, id, 0),
  };
}
