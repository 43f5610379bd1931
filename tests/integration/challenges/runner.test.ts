// The real runner and real bots, on this computer and at a challenge.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { call } from '../../support/admin.ts';
import { arcadeForFile, arcadeForTest } from '../../support/arcades.ts';
import { always, onEachLine, startBot } from '../../support/bots.ts';
import { setChallenge } from '../../support/challenges.ts';
import { runCommand } from '../../support/command.ts';
import { folderForFile } from '../../support/folder.ts';
import { newGame, pack, upload } from '../../support/games.ts';
import { AS_HOST } from '../../support/school.ts';
import { signUp } from '../../support/wire-client.ts';

const home = folderForFile();
const { url } = await arcadeForFile(...AS_HOST, '--no-rate-limit');
const teacher = await signUp(url, 'Teacher');

const starter = (game) => [
  process.execPath,
  fileURLToPath(new URL(`../../../dist/starters/${game}.mjs`, import.meta.url)),
];
/** It remembers all that it has seen, so one snapshot more or less changes its play. */
const remembering = (waitMs = 0) =>
  onEachLine(
    `for (const { x } of JSON.parse(line).view.entities) sum = (sum + Math.round(x)) % 997;
     const keys = JSON.stringify([['left'], ['up', 'fire'], ['right', 'fire'], ['left', 'fire'], []][sum % 5]);
     ${waitMs ? `setTimeout(() => console.log(keys), n % 3 * ${waitMs})` : 'console.log(keys)'}`,
    'let sum = 0',
  );

let reports = 0;
async function playLocally(flags: string, command: string[]) {
  const path = join(home, `report-${reports++}.json`);
  const ran = await startBot(
    'http://127.0.0.1:1/',
    home,
    ['--local', ...flags.split(' '), '--report', path],
    command,
  ).exit();
  expect(ran.code, ran.stderr).toBe(0);
  return { ...ran, ...JSON.parse(readFileSync(path, 'utf8')) };
}

const scoresOf = ({ matches }) => matches.map(({ score }) => score);
const close = (at, id, token) => call(at, `POST challenges/${id}/close`, undefined, token);

test('a bot gets the same scores in every run, however slowly it answers', async () => {
  const flags = '--game asteroids --seed 7 --matches 2 --seconds 8';
  const [first, slow] = await Promise.all([
    playLocally(flags, remembering()),
    playLocally(flags, remembering(8)),
  ]);
  expect(slow.matches).toEqual(first.matches);
  expect(first.matches.map(({ seed }) => seed)).toEqual([7, 8]);
  expect(Math.max(...scoresOf(first))).toBeGreaterThan(0);
  expect(first.stdout).toMatch(/Mean score: .* ± .*\nWorst seeds: \d/);
});

test('two bots are compared on the same seeds, and play each other', async () => {
  const compared = await playLocally('--game disks --matches 4 --seconds 15 --compare', [
    ...starter('disks'),
    '--',
    ...always('[]'),
  ]);
  expect(compared.difference.isMoreThanNoise).toBe(true);
  const duel = await playLocally('--game rps --matches 2 --versus', [
    ...always('paper'),
    '--',
    ...always('rock'),
  ]);
  expect(duel.matches).toMatchObject(Array(2).fill({ outcome: 'won', score: 100 }));
});

test('a bot that crashes, stalls or prints junk loses that match with its cause, and the rest go on', async () => {
  const faulty = onEachLine(
    `if (n === 1) kind = Number(fs.readFileSync('count', 'utf8')), fs.writeFileSync('count', String(kind + 1));
     if (n < 3 || kind === 3) console.log('[]'); else if (kind === 0) throw new Error('Boom'); else if (kind === 1) console.log('junk');`,
    "const fs = require('fs'); let kind",
  );
  const causes = [/Boom|exit|ended/, /junk|not JSON/, /answer/, /^$/].map((cause) =>
    expect.stringMatching(cause),
  );
  writeFileSync(join(home, 'count'), '0');
  const local = await playLocally('--game disks --matches 4 --seconds 1 --timeout 2', faulty);
  expect(local.matches.map(({ error = '' }) => error)).toEqual(causes);
  expect(local.stdout).toMatch(/seed 1: 0 - Lost/);

  writeFileSync(join(home, 'count'), '0');
  const { id } = await setChallenge(url, teacher.token, { matches: 4, playSeconds: 1 });
  const { code } = await startBot(
    url,
    home,
    ['--challenge', id, '--name', 'Faulty', '--timeout', '2'],
    faulty,
  ).exit();
  const [{ playerId }] = (await call(url, `GET challenges/${id}`, undefined, '')).entrants;
  const { attempts } = await call(url, `GET challenges/${id}/entrants/${playerId}`, undefined, teacher.token);
  expect([code, attempts[0].matches.map(({ failure }) => failure ?? '')]).toEqual([0, causes]);
});

test('a bot that cannot start costs no attempt', async () => {
  const { id } = await setChallenge(url, teacher.token, { attempts: 1 });
  writeFileSync(join(home, 'typo.sh'), 'if then');
  for (const command of [
    ['sh', 'typo.sh'],
    ['sh', 'absent.py'],
  ]) {
    const { code, stderr } = await startBot(url, home, ['--challenge', id], command).exit();
    expect([code, stderr]).toEqual([1, expect.stringMatching(/No attempt was used/)]);
  }
  expect((await call(url, `GET challenges/${id}`, undefined, '')).entrants).toEqual([]);
});

test.each([
  ['rps', 6],
  ['asteroids', 2],
  ['vending', 1],
  ['dragon', 1],
])('at %s, the server gives the scores that its revealed seeds give locally', async (game, matches) => {
  const { id } = await setChallenge(url, teacher.token, { game, matches, playSeconds: 5 });
  const handedIn = await startBot(
    url,
    home,
    ['--challenge', `${url}challenges/${id}`, '--name', game],
    starter(game),
  ).exit();
  expect(handedIn.stdout).toMatch(/Handed in/);
  const { seeds, entrants } = await close(url, id, teacher.token);
  const local = await playLocally(`--game ${game} --seconds 5 --seed ${seeds.join(',')}`, starter(game));
  const attempts = async () =>
    (await call(url, `GET challenges/${id}/entrants/${entrants[0].playerId}`, undefined, '')).attempts;
  await expect
    .poll(attempts)
    .toMatchObject([{ matches: scoresOf(local).map((score) => ({ score, verified: true })) }]);
  expect(entrants).toMatchObject([{ name: game, score: local.mean }]);
  if (game === 'rps')
    expect(local.stdout).toMatch(/habit[^]*cycle[^]*mirror[^]*shifter[^]*counter[^]*expert/);
  const baselines = async () => (await call(url, `GET challenges/${id}`, undefined, '')).baselines;
  await expect.poll(baselines).toContainEqual({ name: 'Starter', score: local.mean });
});

test('an installed game is played from its package, and a challenge keeps the version that it was set with', async () => {
  const folder = await newGame(home, 'noughts');
  const { path, bytes } = await pack(folder);
  await upload(url, bytes);
  const { id } = await setChallenge(url, teacher.token, { game: 'noughts', matches: 4 });
  await call(url, 'DELETE admin/games/noughts');
  const bot = onEachLine(
    "console.log(JSON.stringify({ type: 'mark', cell: JSON.parse(line).view.cells.indexOf(null) }))",
  );
  expect((await startBot(url, home, ['--challenge', id, '--name', 'Marker'], bot).exit()).stdout).toMatch(
    /Handed in/,
  );
  const { seeds, entrants } = await close(url, id, teacher.token);
  const local = await playLocally(`--game ${path} --seed ${seeds.join(',')}`, bot);
  expect([entrants[0].score, local.matches.filter(({ error }) => error)]).toEqual([local.mean, []]);
  expect(
    (await runCommand(['verify', '--game', path, `${url}api/v1/matches/${entrants[0].bestMatchId}`])).code,
  ).toBe(0);
});

test('attempts survive a kill -9, and one that was cut off carries on to the same score', async () => {
  const arcade = await arcadeForTest();
  const { token } = await signUp(arcade.url, 'Teacher');
  const { id } = await setChallenge(arcade.url, token, {
    game: 'asteroids',
    matches: 2,
    playSeconds: 15,
    attempts: 3,
  });
  const handIn = (waitMs) =>
    startBot(arcade.url, home, ['--challenge', id, '--name', 'Ada'], remembering(waitMs));
  await handIn(0).exit();

  // The server dies under the second attempt, and the runner under the third.
  const second = handIn(4);
  await second.sees(/1\/2/);
  await new Promise((resolve) => setTimeout(resolve, 800));
  await arcade.kill();
  await arcade.restart();
  expect((await second.exit()).stdout).toMatch(/Handed in/);
  const third = handIn(4);
  await third.sees(/1\/2/);
  await new Promise((resolve) => setTimeout(resolve, 400));
  third.child.kill('SIGKILL');
  await third.exit();
  expect((await handIn(0).exit()).stdout).toMatch(/Attempt 3 of 3, from where it stopped/);

  const fourth = await handIn(0).exit();
  expect([fourth.code, fourth.stderr]).toEqual([1, expect.stringMatching(/used all your attempts/)]);
  const [{ playerId }] = (await call(arcade.url, `GET challenges/${id}`, undefined, '')).entrants;
  const { attempts } = await call(arcade.url, `GET challenges/${id}/entrants/${playerId}`, undefined, token);
  expect(attempts.map(scoresOf)).toEqual(Array(3).fill(scoresOf(attempts[0])));
  expect(attempts[0].score).toBeGreaterThan(0);
}, 90_000);
