// From a roster's rows to its people. Where a row could be read in two ways, it refuses the whole roster and names the row.
import {
  cleanText,
  foldText,
  hashText,
  LIMITS,
  realNameSchema,
  type RosterPreview,
} from '@fairground/protocol';
import { HttpRefusal } from '../../../common/http/http-errors.ts';
import { inParts } from '../../admin/search.ts';
import { readRows, rowError, type Row } from './cells.ts';
import { HEADER_ROWS, headerScore, readHeader, type Columns } from './header.ts';

const QUOTED_LENGTH = 60;
const ADD_HEADER = 'Put a row above the names that says "Name", or "First name" and "Last name".';

const TITLE =
  /\b(class|classlist|roster|register|report|export|group|list|year|grade|period|term|students|pupils|members|klasse?|classe|clase)\b|:$/i;
const TOTAL =
  /^((grand )?total|points possible|count|number of \p{L}+|printed|generated|exported|page \d+)\b|^\d+ (students|pupils|members|rows)\b/iu;
const BULLET = /^(\d+[.)]|[-*•])\s+/;
/** How a spreadsheet's export keeps a cell from becoming a number or a formula. */
const QUOTED_FORMULA = /^="(.*)"$/;

export interface Person {
  row: number;
  realName: string;
  /** A hash of the school's id or e-mail address for them. */
  rosterId: string | null;
}

export interface Roster {
  people: Person[];
  skipped: RosterPreview['skipped'];
}

interface Layout {
  columns: Columns;
  /** The rows below any titles and header. */
  body: Row[];
  /** The header's cells, if there is one. */
  header?: string[];
}

function textOf({ cells }: Row): string {
  return Array.from(cleanText(cells.join(' ').slice(0, 2 * QUOTED_LENGTH)))
    .slice(0, QUOTED_LENGTH)
    .join('');
}

function filledCells({ cells }: Row): number {
  return cells.filter(Boolean).length;
}

function isMost<Item>(items: Item[], test: (item: Item) => boolean): boolean {
  return items.filter(test).length * 2 > items.length;
}

function findHeader(rows: Row[]): Layout | undefined {
  const scores = rows.slice(0, HEADER_ROWS).map(({ cells }) => headerScore(cells));
  const at = scores.indexOf(Math.max(...scores));
  const header = rows[at]?.cells;
  const columns = header && readHeader(header);
  return columns && { columns, body: rows.slice(at + 1), header };
}

/** With no header, a title shows by its words. A first row that only stands out from the rest may be a pupil or a title. */
function dropTitles(rows: Row[]): Row[] {
  const [first, ...rest] = rows;
  if (!first || rest.length === 0) return rows;
  const isTitle = (row: Row): boolean => TITLE.test(textOf(row));
  const hasDigit = (row: Row): boolean => /\d/.test(textOf(row));
  const sample = rest.slice(0, HEADER_ROWS);
  if (isTitle(first) && !isMost(sample, isTitle)) return dropTitles(rest);
  const isNarrower = filledCells(first) === 1 && isMost(sample, (row) => filledCells(row) > 1);
  const isOnlyNumbered =
    filledCells(first) === 1 && /^\S*\d|\d{4}/.test(textOf(first)) && !isMost(sample, hasDigit);
  const [second, third] = rest.map(({ number }) => number);
  const isSetApart = second !== undefined && second > first.number + 1 && third === second + 1;
  if (isNarrower || isOnlyNumbered || isSetApart)
    throw rowError(first.number, `"${textOf(first)}" may be a title or a name. ${ADD_HEADER}`);
  return rows;
}

/** With no header, the name is in the one or two columns that hold words, and not numbers, classes or addresses. */
function guessLayout(rows: Row[]): Layout {
  const body = dropTitles(rows);
  const [first] = body;
  const sample = body.slice(0, 4 * HEADER_ROWS);
  const width = Math.max(...sample.map(({ cells }) => cells.length));
  const valuesOf = (column: number): string[] =>
    sample.map(({ cells }) => cells[column] ?? '').filter(Boolean);
  const holds =
    (pattern: RegExp) =>
    (column: number): boolean =>
      isMost(valuesOf(column), (value) => pattern.test(value));
  const all = Array.from({ length: width }, (_, column) => column);
  const lettered = all.filter(holds(/^[^@]*\p{L}[^@]*$/u));
  const plain = lettered.filter(holds(/^\D*$/));
  const name = plain.length > 0 ? plain : lettered;
  const id = all.find(holds(/@/));
  if (!first || name.length === 0) throw new HttpRefusal('invalid_file', 'The roster has no names.');
  const hasWholeNames = name.length === 2 && name.some(holds(/\S\s+\S/));
  const isRepeated = (column: number): boolean =>
    name.length > 1 && sample.length > 4 && new Set(valuesOf(column)).size === 1;
  if (name.length > 2 || hasWholeNames || name.some(isRepeated))
    throw rowError(
      first.number,
      `it is not clear which cells make the name. Give each person one row. ${ADD_HEADER}`,
    );
  // A header in another language shows by its words above numbers or addresses.
  const others = all.filter((column) => !name.includes(column) && holds(/[\d@]/)(column));
  if (others.some((column) => /^[^\d@]+$/.test(first.cells[column] ?? '')))
    throw rowError(first.number, `this header has no name column that is known here. ${ADD_HEADER}`);
  return { columns: { name, id }, body };
}

/** Undefined for a row that is no person: a total, or the header again on a new page. */
function personOf(row: Row, { columns, header }: Layout): Person | undefined {
  const { number, cells } = row;
  const cell = (column: number | undefined): string =>
    (cells[column ?? -1] ?? '').replace(QUOTED_FORMULA, '$1');
  const isHeader =
    header && columns.name.every((column) => foldText(cell(column)) === foldText(header[column] ?? ''));
  if (isHeader || TOTAL.test(textOf(row))) return undefined;
  if (header && cells.slice(header.length).some(Boolean))
    throw rowError(
      number,
      'it has more cells than the header. Put quotation marks around a name that holds a comma.',
    );
  const written = columns.name.map(cell).join(' ').replace(BULLET, '');
  if (written.trim().includes('\n'))
    throw rowError(number, 'the name runs over several lines. Look for a stray quotation mark.');
  const name = realNameSchema.safeParse(written.slice(0, 10 * LIMITS.realNameLength));
  if (written.trim() === '') throw rowError(number, 'it has no name.');
  if (!name.success) throw rowError(number, name.error.issues[0]?.message ?? '');
  if (!/\p{L}/u.test(name.data)) throw rowError(number, `"${textOf(row)}" is not a name.`);
  const id = foldText(cell(columns.id).slice(0, LIMITS.lineBytes));
  return { row: number, realName: name.data, rosterId: id ? hashText(id) : null };
}

/** A pupil may be on two rows, with one id and one name. An id that two names share, such as a parent's address, tells nobody apart. */
function withoutRepeats(people: Person[]): Person[] {
  const namesById = new Map<string | null, Set<string>>();
  const distinct = people.filter(({ rosterId, realName }) => {
    const names = namesById.get(rosterId) ?? new Set();
    const isRepeat = rosterId !== null && names.has(foldText(realName));
    namesById.set(rosterId, names.add(foldText(realName)));
    return !isRepeat;
  });
  return distinct.map((person) =>
    namesById.get(person.rosterId)?.size === 1 ? person : { ...person, rosterId: null },
  );
}

export async function readRoster(bytes: Uint8Array): Promise<Roster> {
  const rows = await readRows(bytes);
  const layout = findHeader(rows) ?? guessLayout(rows);
  const found: Person[] = [];
  for await (const some of inParts(layout.body))
    found.push(...some.flatMap((row) => personOf(row, layout) ?? []));
  const people = withoutRepeats(found);
  if (people.length === 0) throw new HttpRefusal('invalid_file', 'The roster has no names.');
  if (people.length > LIMITS.groupMembers)
    throw new HttpRefusal(
      'group_full',
      `A group can have ${LIMITS.groupMembers} members, and the roster has ${people.length}.`,
    );
  const used = new Set(people.map(({ row }) => row));
  const skipped = rows.filter(({ number }) => !used.has(number));
  return {
    people,
    skipped: skipped.slice(0, LIMITS.pageSize).map((row) => ({ row: row.number, text: textOf(row) })),
  };
}
