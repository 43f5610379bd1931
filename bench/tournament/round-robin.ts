import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Api, Connection, followTournament, Tournaments } from '@fairground/sdk';
import {
  finishedRecordSchema,
  hasEnded,
  TICKS_PER_SECOND,
  type Tournament,
} from '../../packages/protocol/src/index.ts';
import { FAIRGROUND } from '../../tests/support/arcade-process.ts';
import { must } from '../../tests/support/must.ts';
import { startCrew } from '../realtime/crew.ts';
import { median, percentile, type Figure } from '../realtime/figures.ts';
import { timeFrames, type FrameTimes } from '../realtime/frame-times.ts';
import { ARCADE } from '../realtime/scenarios.ts';
import { MeasuredServer } from '../server/measured.ts';

const EXAMPLE_BOT = fileURLToPath(new URL('../../packages/games/rps/examples/bot.py', import.meta.url));
const SDK_BOTS = fileURLToPath(new URL('sdk-bots.ts', import.meta.url));
const THROWS = 1000;
const TARGET_SECONDS = 180;
/** Frames are 50 ms apart, so a gap within this is at most one frame late. */
const TARGET_GAP_MS = 100;
const ENTRY_WAIT_MS = 120_000;
const GIVE_UP_MS = 30 * 60_000;

type StartBots = (url: string, tournamentId: string, bots: number, home: string) => ChildProcess[];

const QUIETLY = { stdio: ['ignore', 'ignore', 'inherit'] } satisfies SpawnOptions;

/** All in one process, which leaves most of the machine to the server, as when pupils use their own. */
export const sdkBots: StartBots = (url, tournamentId, bots) => [
  spawn(process.execPath, [...process.execArgv, SDK_BOTS, url, tournamentId, String(bots)], QUIETLY),
];

/** The Python example under `fairground bot`: two processes for each bot, on the server's own machine. */
export const runnerBots: StartBots = (url, tournamentId, bots, home) =>
  Array.from({ length: bots }, (_, bot) => {
    const flags = ['--server', url, '--tournament', tournamentId, '--name', `Bot ${bot + 1}`];
    const env = { ...process.env, XDG_CONFIG_HOME: home };
    return spawn(process.execPath, [FAIRGROUND, 'bot', ...flags, '--', 'python3', EXAMPLE_BOT], {
      ...QUIETLY,
      env,
    });
  });

function frameFigures({ gaps, ticksPerSecond }: FrameTimes): Figure[] {
  return [
    { what: 'Real-time room: gap between frames, median', value: median(gaps), unit: 'ms' },
    { what: 'The same, 99th percentile', value: percentile(gaps, 0.99), unit: 'ms', target: TARGET_GAP_MS },
    { what: 'The same, longest', value: percentile(gaps, 1), unit: 'ms' },
    {
      what: 'Real-time room: ticks a second',
      value: ticksPerSecond,
      unit: '',
      least: TICKS_PER_SECOND - 1,
    },
  ];
}

/** A forfeit would shorten the tournament, so only matches whose records hold every throw count. */
async function countFullMatches(api: Api, { rounds }: Tournament): Promise<number> {
  let full = 0;
  for (const { matchId } of rounds.flatMap(({ pairings }) => pairings)) {
    const record = matchId === null ? undefined : must(await api.match(matchId)).value;
    const log = finishedRecordSchema.safeParse(record).data?.log ?? [];
    if (log.filter(({ type }) => type === 'action').length === 2 * THROWS) full++;
  }
  return full;
}

/** A server with every default, and a Disk Game that is played throughout. */
export async function measureRoundRobin(bots: number, startBots: StartBots): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'fairground-'));
  const where = [
    '--host',
    '127.0.0.1',
    '--port',
    '0',
    '--line-port',
    'off',
    '--data-dir',
    join(folder, 'data'),
  ];
  const server = await MeasuredServer.start([FAIRGROUND, 'serve', ...where, '--log-level', 'warn'], folder);
  const { url } = server;
  const projector = new Connection({ url });
  const runners: ChildProcess[] = [];
  try {
    const api = new Api(url, must(await new Api(url).createPlayer('Teacher')).value.token);
    const organiser = new Tournaments(api);
    const { id } = must(
      await organiser.create({ game: 'rps', format: 'round-robin', players: 'bots' }),
    ).value;
    const { live } = must(await followTournament(projector, id));
    runners.push(...startBots(url, id, bots, folder));
    const exits = runners.map((runner) => once(runner, 'exit'));
    if (!(await live.until(({ entrantCount }) => entrantCount === bots, ENTRY_WAIT_MS)))
      throw new Error('Not every bot has entered.');

    const crew = await startCrew(url, ARCADE, false);
    const readFrames = timeFrames(crew.room);
    const before = await server.read();
    must(await organiser.command(id, 'start'));
    const ended = await live.until(hasEnded, GIVE_UP_MS);
    const after = await server.read();
    const smoothness = frameFigures(readFrames());
    crew.stop();
    if (!ended) throw new Error('The tournament did not end.');
    await Promise.all(exits);

    const matches = (bots * (bots - 1)) / 2;
    return [
      {
        what: `Round robin of ${bots} bots`,
        value: (after.atMs - before.atMs) / 1000,
        unit: 's',
        target: TARGET_SECONDS,
      },
      {
        what: `Matches with all ${THROWS} throws`,
        value: await countFullMatches(api, ended),
        unit: '',
        least: matches,
      },
      { what: "The server's CPU time", value: (after.cpuMs - before.cpuMs) / 1000, unit: 's' },
      ...smoothness,
    ];
  } finally {
    projector.close();
    for (const runner of runners) runner.kill();
    await server.stop();
  }
}
