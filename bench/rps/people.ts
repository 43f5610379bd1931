import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'csv-parse/sync';
import { LETTERS, type Round } from '../../packages/games/rps/rules/house/history.ts';
import { toMove } from '../../packages/games/rps/rules/house/move.ts';

const MAX_FILE_MB = 20;

function readGame(human: string, bot: string): Round[] {
  if (human.length !== bot.length) {
    throw new Error(`"human" has ${human.length} moves and "bot" has ${bot.length}`);
  }
  const rounds = Array.from(human).flatMap((letter, index) => {
    const player = LETTERS.indexOf(letter);
    const house = LETTERS.indexOf(bot.charAt(index));
    // Any other letter marks a round that the person missed.
    return player < 0 || house < 0 ? [] : [{ player: toMove(player), house: toMove(house) }];
  });
  if (rounds.length === 0) throw new Error('no round was played; moves are the letters r, p and s');
  return rounds;
}

function readFile(file: string): Round[][] {
  const stats = statSync(file);
  if (!stats.isFile()) throw new Error('it is not an ordinary file');
  if (stats.size > MAX_FILE_MB * 1e6) throw new Error(`it is larger than ${MAX_FILE_MB} MB`);
  const rows = parse(legacyHookDecode(readFileSync(file)).toLowerCase(), {
    delimiter: [',', ';', '\t', '|'],
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
  }).map((row) => row.map((cell) => cell.trim()));
  const top = rows.findIndex((row) => row.includes('human') && row.includes('bot'));
  const header = rows[top];
  if (!header) throw new Error('it has no header row with the columns "human" and "bot"');
  return rows.flatMap((row, index) => {
    const human = row[header.indexOf('human')] ?? '';
    const bot = row[header.indexOf('bot')] ?? '';
    if (index <= top || row.every((cell) => cell === '')) return [];
    return [explaining(`row ${index + 1}`, () => readGame(human, bot))];
  });
}

function explaining<Result>(place: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw new Error(`${place}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}

/** The games in a CSV file, or in all of a folder's CSV files in order of name. */
export function readPeople(path: string): Round[][] {
  const stats = explaining(`Cannot read ${path}`, () => statSync(path, { throwIfNoEntry: false }));
  if (!stats) throw new Error(`There is no folder or file at ${path}`);
  const files = stats.isDirectory()
    ? readdirSync(path)
        .filter((name) => /^[^.].*\.csv$/i.test(name))
        .sort()
        .map((name) => join(path, name))
    : [path];
  if (files.length === 0) throw new Error(`There is no .csv file in ${path}`);
  const games = files.flatMap((file) => explaining(`Cannot read ${file}`, () => readFile(file)));
  if (games.length === 0) throw new Error(`There are no games in ${path}`);
  return games;
}
