import { findBotExample } from '@fairground/games/bot-examples.ts';
import { SPECS } from '@fairground/games/catalog.ts';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { programCommand } from '../../../apps/web/src/bots/commands.ts';
import { FAIRGROUND } from '../../support/arcade-process.ts';
import { RunningCommand } from '../../support/command.ts';
import { folderForFile } from '../../support/folder.ts';
import { lacksJava, lacksPython } from '../../support/languages.ts';

const DOWNLOADS = join(dirname(FAIRGROUND), 'downloads');
const reports = folderForFile();

/** A seed, and a score that the starter passes on it in 20 seconds. */
const GAMES = [
  { game: 'rps', seed: 2, least: 40 },
  // On this seed it falls behind, and so makes both of its choices.
  { game: 'vending', seed: 4, least: 80 },
  { game: 'disks', seed: 1, least: 10 },
  { game: 'asteroids', seed: 1, least: 1500 },
  { game: 'dragon', seed: 1, least: 1 },
];

function filesOf(game: string) {
  return Object.values(findBotExample(game).files);
}

async function play(game: string, seed: number, file: string) {
  const report = join(reports, `${file}.json`);
  const flags = `--local --game ${game} --seed ${seed} --matches 1 --seconds 20`.split(' ');
  const args = [...flags, '--report', report, '--', ...programCommand(file, 'macOS or Linux').split(' ')];
  const runner = new RunningCommand(args, {}, { script: 'fairground-bot.mjs', cwd: DOWNLOADS });
  const { code, stderr } = await runner.exit();
  expect({ file, code, stderr }).toEqual({ file, code: 0, stderr: '' });
  return JSON.parse(readFileSync(report, 'utf8')).matches[0];
}

test.for(GAMES)('the starters of $game score alike, with no fault', async ({ game, seed, least }) => {
  const files = filesOf(game).filter(
    (file) => !(lacksPython && file.endsWith('.py')) && !(lacksJava && file.endsWith('.java')),
  );
  const matches = await Promise.all(files.map((file) => play(game, seed, file)));
  expect(matches).toEqual(files.map(() => matches[0]));
  expect(matches[0].error).toBeUndefined();
  expect(matches[0].score).toBeGreaterThanOrEqual(least);
});

test('the page offers every starter, in three languages, and no two share a name', () => {
  expect(GAMES.map(({ game }) => game).sort()).toEqual(SPECS.map(({ id }) => id).sort());
  for (const { id } of SPECS) {
    expect(Object.keys(findBotExample(id).files).slice(0, 3)).toEqual(['Python', 'Java', 'JavaScript']);
    expect(filesOf(id).sort()).toEqual(readdirSync(`packages/games/${id}/examples`).sort());
  }
  const names = SPECS.flatMap(({ id }) => filesOf(id)).map((file) => file.toLowerCase());
  expect(new Set(names).size).toBe(names.length);
});

test('the Java starters that read JSON end with the same reader', () => {
  const readers = ['Guesser', 'Pilot', 'Gunner', 'Explorer'].map(
    (name) => /A JSON reader[^]+/.exec(readFileSync(join(DOWNLOADS, `${name}.java`), 'utf8'))[0],
  );
  expect(new Set(readers).size).toBe(1);
});
