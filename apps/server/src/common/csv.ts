import { stringify } from 'csv-stringify/sync';
import { z } from 'zod';

export type Cell = string | number | null | undefined;
export type Columns<Item> = Record<string, (item: Item) => Cell>;

/** A route's answer, for `answers`. */
export const CSV = { description: 'A table', content: { 'text/csv': { schema: z.string() } } };

const ROWS_PER_STEP = 200;

/** A formula, a number, a sum of money, a date or a truth value, as a spreadsheet would take it. */
const NOT_TEXT = [
  /^[\s\p{N}\p{P}\p{Sm}\p{Sc}]/u,
  /^(true|false)$/i,
  /^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s,./-]*\d[\s\d,./-]*$/i,
];

/** A leading apostrophe keeps a cell text. Where the list separator is a semicolon, one of those begins a cell too. */
export function asText(text: string): string {
  const guarded = text.replace(/;(?=[\s"]*[=+@-])/g, ";'");
  return NOT_TEXT.some((pattern) => pattern.test(text)) ? `'${guarded}` : guarded;
}

/** A header, and then a row for each item. */
export function rowsOf<Item>(items: Item[], columns: Columns<Item>): Cell[][] {
  return [Object.keys(columns), ...items.map((item) => Object.values(columns).map((cell) => cell(item)))];
}

/** Works in steps. Excel reads a CSV file as UTF-8 only if it starts with a byte order mark. */
export function* writeCsv(rows: Cell[][]): Generator<void, string> {
  let csv = '';
  for (let at = 0; at < rows.length; at += ROWS_PER_STEP) {
    yield;
    csv += stringify(rows.slice(at, at + ROWS_PER_STEP), {
      bom: at === 0,
      record_delimiter: 'windows',
      quoted_match: /[;\t\r\n]/,
    });
  }
  return csv;
}
