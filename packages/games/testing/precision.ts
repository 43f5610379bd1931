import type { Table, Tables } from '@fairground/protocol';
import { expect } from 'vitest';

type Fields = Record<string, unknown>;

function expectRow(decoded: Fields | undefined, row: Fields, table: Table) {
  const inRange = Object.entries(decoded ?? {}).map(([name, value]) => {
    const column = table[name];
    if (!column || 'values' in column) return [name, value];
    const tolerance = Math.max(column.tolerance ?? 0, column.step / 2) + 1e-9;
    return [name, Math.abs(Number(value) - Number(row[name])) <= tolerance ? row[name] : value];
  });
  expect(Object.fromEntries(inRange)).toEqual(row);
}

/** A view from compact frames is the true one, row for row, to the precision that its tables state. */
export function expectWithinPrecision(decoded: object, view: object, tables: Tables) {
  const [theirs, ours]: Fields[] = [{ ...decoded }, JSON.parse(JSON.stringify(view))];
  for (const [name, table] of Object.entries(tables)) {
    const [decodedRows, rows] = [theirs[name] as Fields[], ours[name] as Fields[]];
    expect(decodedRows.map(({ id }) => id)).toEqual(rows.map(({ id }) => id));
    rows.forEach((row, index) => expectRow(decodedRows[index], row, table));
    theirs[name] = rows;
  }
  expect(theirs).toEqual(ours);
}
