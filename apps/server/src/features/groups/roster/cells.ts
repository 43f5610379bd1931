// From a roster's bytes to rows of cells.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { LIMITS } from '@fairground/protocol';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseAtOnce } from 'csv-parse/sync';
import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { HttpRefusal } from '../../../common/http/http-errors.ts';
import { HEADER_ROWS, headerScore } from './header.ts';

/** The first stands for none: each line is then one cell. */
const DELIMITERS = ['\0', '\t', ';', ',', '|'] as const;
const SAMPLE_CHARS = 8192;
const SAMPLE_ROWS = 40;
const PART_BYTES = 8192;
const EMPTY_LINE = /^[\s,;|"]*$/;

const OPTIONS = { relax_column_count: true, relax_quotes: true, record_delimiter: '\n' } satisfies Options;

export interface Row {
  /** From 1, as in a spreadsheet. */
  number: number;
  cells: string[];
}

const cellsSchema = z.array(z.string());

export function rowError(row: number, fault: string): HttpRefusal {
  return new HttpRefusal('invalid_file', `Row ${row}: ${fault} Nothing was imported.`);
}

function linesOf(bytes: Uint8Array): string[] {
  const text = legacyHookDecode(bytes);
  if (text.includes('\0'))
    throw new HttpRefusal(
      'invalid_file',
      'This is not a text file. In your spreadsheet, save it as "CSV UTF-8".',
    );
  // A spreadsheet may add any number of empty rows at the end.
  let end = text.length;
  while (end > 0 && ' \t\r\n,;'.includes(text.charAt(end - 1))) end--;
  const lines = text.slice(0, end).split(/\r*\n|\r/, LIMITS.rosterRows + 1);
  if (lines.length > LIMITS.rosterRows)
    throw new HttpRefusal('too_large', `The roster has more than ${LIMITS.rosterRows} rows.`);
  // Excel's `sep=;` line says no more than the other lines do.
  return lines.map((line) => (EMPTY_LINE.test(line) || /^"?sep=."?$/i.test(line) ? '' : line));
}

/** The one that gives the best header. With no header, the first that splits most lines. */
function chooseDelimiter(lines: string[]): string {
  const sample = lines.filter(Boolean).slice(0, SAMPLE_ROWS).join('\n').slice(0, SAMPLE_CHARS);
  const readings = DELIMITERS.map((delimiter) => {
    const rows = parseAtOnce(sample, { ...OPTIONS, delimiter, skip_records_with_error: true });
    const score = Math.max(0, ...rows.slice(0, HEADER_ROWS).map(headerScore));
    return {
      delimiter,
      score,
      splitsMost: rows.filter((cells) => cells.length > 1).length * 2 > rows.length,
    };
  });
  const best = Math.max(...readings.map(({ score }) => score));
  const chosen = readings.find(({ score, splitsMost }) => (best > 0 ? score === best : splitsMost));
  return chosen?.delimiter ?? DELIMITERS[0];
}

async function* inParts(text: string): AsyncGenerator<Buffer> {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += PART_BYTES) {
    await setImmediate();
    yield bytes.subarray(at, at + PART_BYTES);
  }
}

/** The rows that hold anything. It lets rooms run in between. */
export async function readRows(bytes: Uint8Array): Promise<Row[]> {
  const lines = linesOf(bytes);
  const rows: Row[] = [];
  let number = 0;
  const keep = (record: unknown[]): null => {
    number++;
    if (record.length > LIMITS.rosterColumns)
      throw new HttpRefusal('too_large', `Row ${number} has more than ${LIMITS.rosterColumns} columns.`);
    const cells = cellsSchema.parse(record).map((cell) => cell.trim());
    if (cells.some(Boolean)) rows.push({ number, cells });
    return null;
  };
  const parser = parse({ ...OPTIONS, delimiter: chooseDelimiter(lines), on_record: keep });
  await Readable.from(inParts(lines.join('\n')))
    .pipe(parser)
    .toArray()
    .catch((error: unknown) => {
      throw error instanceof CsvError ? rowError(number + 1, 'a quotation mark is not closed.') : error;
    });
  return rows;
}
