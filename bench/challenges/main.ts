// How fast a bot practises, and what a class that hands in at once costs a live game.
import { Challenges, Api, Connection } from '@fairground/sdk';
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { z } from 'zod';
import { must } from '../../tests/support/must.ts';
import { signUp, thumb } from '../../tests/support/party.ts';
import { percentile, type Figure } from '../realtime/figures.ts';
import { printParts } from '../run.ts';
import { MeasuredServer } from '../server/measured.ts';

const PUPILS = 30;
const RUNNER = 'dist/downloads/fairground-bot.mjs';
const STARTER = ['--', 'python3', 'dist/downloads/gunner.py'];
/** Pupils have computers of their own, so here their programs must not take the processor from the server. */
const AS_PUPIL = ['-n', '19', process.execPath, RUNNER];

const scratch = mkdtempSync(join(tmpdir(), 'fairground-'));
const run = promisify(execFile);
const reportSchema = z.object({ matches: z.array(z.object({ seconds: z.number() })) });

async function practice(): Promise<Figure[]> {
  const report = join(scratch, 'report.json');
  const flags = ['--local', '--game', 'asteroids', '--matches', '20', '--seconds', '120', '--report', report];
  const began = performance.now();
  await run(process.execPath, [RUNNER, ...flags, ...STARTER]);
  const seconds = (performance.now() - began) / 1000;
  const { matches } = reportSchema.parse(JSON.parse(readFileSync(report, 'utf8')));
  const played = matches.reduce((sum, match) => sum + match.seconds, 0);
  return [
    { what: 'The Python starter, 20 matches of Asteroids: game time', value: played, unit: 's' },
    { what: 'The same, by the clock', value: seconds, unit: 's' },
    { what: 'Faster than the clock', value: played / seconds, unit: 'times', least: 50 },
  ];
}

async function handIn(): Promise<Figure[]> {
  const server = await MeasuredServer.serve(join(scratch, 'data'), {});
  const { url } = server;
  const { token } = await signUp(url, 'Teacher');
  const challenges = new Challenges(new Api(url, token));
  const closesAt = new Date(Date.now() + 3_600_000).toISOString();
  const { id } = must(await challenges.create({ game: 'asteroids', matches: 2, closesAt })).value;
  const connection = new Connection({ url, token });
  const { room } = must(await connection.create('dragon'));
  await room.until(({ phase }) => phase === 'playing');
  const stop = thumb(room, 1);
  await sleep(5000);

  // Only time within a match counts, since the bystander starts another when one ends.
  const gaps: { ms: number; ticks: number }[] = [];
  let last: { at: number; tick: number } | undefined;
  room.snapshots.add(({ phase, view }) => {
    if (phase === 'over') void room.rematch();
    const now =
      phase === 'playing' && 'tick' in view ? { at: performance.now(), tick: view.tick } : undefined;
    if (last && now) gaps.push({ ms: now.at - last.at, ticks: now.tick - last.tick });
    last = now;
  });
  const before = await server.read();
  const env = { ...process.env, XDG_CONFIG_HOME: scratch };
  const flags = ['--server', url, '--challenge', id, '--timeout', '60'];
  await Promise.all(
    Array.from({ length: PUPILS }, (_, pupil) =>
      run('nice', [...AS_PUPIL, ...flags, '--name', `Pupil ${pupil}`, ...STARTER], { env }),
    ),
  );
  const after = await server.read();
  const { entrants } = must(await challenges.get(id)).value;
  stop();
  connection.close();
  await server.stop();
  if (entrants.length !== PUPILS || entrants.some(({ rank }) => rank !== 1))
    throw new Error('One bot got different marks');
  const total = (field: 'ms' | 'ticks'): number => gaps.reduce((sum, gap) => sum + gap[field], 0);
  const waits = gaps.map(({ ms }) => ms);
  return [
    {
      what: `A live game, while ${PUPILS} pupils hand in`,
      value: (1000 * total('ticks')) / total('ms'),
      unit: 'ticks a second',
      least: 58,
    },
    { what: 'The gap between its frames, 99th percentile', value: percentile(waits, 0.99), unit: 'ms' },
    { what: 'The same, at worst', value: percentile(waits, 1), unit: 'ms' },
    { what: 'All have handed in two matches after', value: (after.atMs - before.atMs) / 1000, unit: 's' },
    {
      what: "The server's share of a core",
      value: (100 * (after.cpuMs - before.cpuMs)) / (after.atMs - before.atMs),
      unit: '%',
    },
    { what: "The server's memory", value: after.rss / 1e6, unit: 'MB' },
  ];
}

await printParts('bench:challenges', { practice, 'hand-in': handIn }, process.argv.slice(2)).finally(() =>
  rmSync(scratch, { recursive: true, force: true }),
);
