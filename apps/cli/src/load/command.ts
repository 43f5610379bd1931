import { wordSchema, type Format } from '@fairground/protocol';
import { Command, InvalidArgumentError, Option } from 'commander';
import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { CATALOG } from '../common/catalog.ts';
import { joinCodeOption, serverOption } from '../common/address.ts';
import { parseWith } from '../common/flags.ts';
import { describeProgress, describeReport, describeSize, makeReport, type Report } from './report.ts';
import { LoadGenerator } from './generator.ts';

const MAX = { players: 10_000, spectators: 20_000, seats: 4, rate: 1000, seconds: 3600, weight: 100 };
const TIME_EVERY = 8;
/** A log gets a line of progress this often, and a terminal each second. */
const LOGGED_PROGRESS_MS = 5000;

interface Flags {
  server: URL;
  joinCode?: string;
  games: string[];
  players: number;
  spectators: number;
  seats: number;
  rate: number;
  duration: number;
  format: Format;
  packs: boolean;
  sparse?: boolean;
  json?: boolean;
}

function numberBetween(least: number, most: number, whole: boolean = true): (text: string) => number {
  const error = `Give a ${whole ? 'whole ' : ''}number from ${least} to ${most.toLocaleString('en')}.`;
  const schema = (whole ? z.int(error) : z.number(error)).min(least, error).max(most, error);
  return (text) => parseWith(schema, text.trim() ? Number(text.replace(/[,_ ](?=\d{3}\b)/g, '')) : NaN);
}

function parseDuration(text: string): number {
  const [, count, unit = 's'] = /^(\d+(?:\.\d+)?) *(s|m|min|h)?$/.exec(text.trim().toLowerCase()) ?? [];
  const seconds = Number(count) * (unit === 's' ? 1 : unit === 'h' ? 3600 : 60);
  if (seconds >= 1 && seconds <= MAX.seconds) return seconds;
  throw new InvalidArgumentError('Give a time from 1s to 60m, such as 30s or 5m.');
}

/** `asteroids:3,rps` is three Asteroids rooms for each of RPS. */
function parseGames(text: string): string[] {
  const items = text
    .replace(/\s*[:=]\s*/g, ':')
    .split(/[\s,]+/)
    .filter(Boolean);
  return (items.length > 0 ? items : ['']).flatMap((item) => {
    const [name, ...weight] = item.split(':');
    const game = CATALOG.idSchema.safeParse(name).data;
    if (!game)
      throw new InvalidArgumentError(`Choose from ${CATALOG.ids.join(', ')}, as in asteroids:3,rps.`);
    return Array.from({ length: numberBetween(1, MAX.weight)(weight.join(':') || '1') }, () => game);
  });
}

/** Shows a line on standard error again and again while the work goes on. */
async function withProgress(line: () => string, work: Promise<unknown>): Promise<void> {
  const { stderr } = process;
  const show = (): void => void stderr.write(stderr.isTTY ? `\r${line()}\x1b[K` : `${line()}\n`);
  const timer = setInterval(show, stderr.isTTY ? 1000 : LOGGED_PROGRESS_MS);
  await work.finally(() => {
    clearInterval(timer);
    if (stderr.isTTY) stderr.write('\r\x1b[K');
  });
}

async function measure(
  generator: LoadGenerator,
  flags: Flags,
  signal: AbortSignal,
): Promise<Report | undefined> {
  const { players, spectators, duration } = flags;
  await withProgress(
    () => `${generator.entered} of ${players + spectators} clients are in`,
    generator.start(signal),
  );
  if (signal.aborted) return undefined;
  const size = { rooms: generator.roomIds.length, players, spectators };
  console.error(`${describeSize(size)} at ${flags.server.href}. Ctrl-C ends the run early.`);
  const stats = generator.beginMeasuring();
  const before = performance.eventLoopUtilization();
  const report = (): Report => makeReport(size, stats, performance.eventLoopUtilization(before).utilization);
  const run = sleep(duration * 1000, undefined, { signal }).catch(() => undefined);
  await withProgress(() => describeProgress(report(), duration), run);
  return report();
}

async function load(flags: Flags): Promise<void> {
  const { server: url, joinCode, format, packs, sparse } = flags;
  const generator = new LoadGenerator({
    ...flags,
    connect: { url, joinCode, format, packs, sparse },
    timeEvery: TIME_EVERY,
    visibility: 'unlisted',
  });
  const interrupted = new AbortController();
  const stop = (): void => interrupted.abort();
  process.on('SIGINT', stop).on('SIGTERM', stop);
  // Nobody is reading any more, but the rooms must still be closed.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', stop);
  try {
    const report = await measure(generator, flags, interrupted.signal);
    if (!report) return;
    console.log(flags.json ? JSON.stringify(report, null, 2) : describeReport(report).join('\n'));
    if (Object.keys(report.errors).length > 0) process.exitCode = 1;
  } finally {
    const stranded = await generator.stop();
    if (stranded > 0)
      console.error(`${stranded} players could not leave. The server frees their seats in time.`);
  }
}

export function loadCommand(): Command {
  return new Command('load')
    .description('load-test an arcade of your own with bots and spectators')
    .addOption(serverOption())
    .addOption(joinCodeOption())
    .addOption(
      new Option('--games <list>', 'the mix of rooms, such as asteroids:3,rps')
        .default(CATALOG.ids, 'all, evenly')
        .argParser(parseGames),
    )
    .option('--players <count>', 'how many play', numberBetween(1, MAX.players), 20)
    .option(
      '--spectators <count>',
      'how many watch, spread over the rooms',
      numberBetween(0, MAX.spectators),
      0,
    )
    .option('--seats <count>', 'players to a room in the real-time games', numberBetween(1, MAX.seats), 1)
    .option(
      '--rate <number>',
      "each player's actions a second in the turn-based games",
      numberBetween(0.01, MAX.rate, false),
      2,
    )
    .addOption(
      new Option('--duration <time>', 'how long to measure, once all are in')
        .default(30, '30s')
        .argParser(parseDuration),
    )
    .addOption(
      new Option('--format <format>', 'compact or json')
        .default('compact', 'compact')
        .argParser((text) => parseWith(wordSchema(['compact', 'json']), text)),
    )
    .option('--no-packs', "have a crowd's spectators take each frame on its own")
    .option('--sparse', 'do without the frames that hold nothing new, as browsers do')
    .option('--json', 'print the report as JSON')
    .addHelpText(
      'after',
      '\nStart the server with --no-rate-limit. The exit code is 1 if there was any error.',
    )
    .action(load);
}
