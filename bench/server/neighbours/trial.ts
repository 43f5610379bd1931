import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_TOKEN } from '../../../tests/support/admin.ts';
import { percentile, type Figure } from '../../realtime/figures.ts';
import { MeasuredServer } from '../measured.ts';
import { MEGABYTE } from '../side.ts';
import { BystanderProcess, type Report } from './bystander-process.ts';
import { Visitors, WAIT_CODES, type Case, type Load } from './visitors.ts';

const TARGETS = { ticksPerSecond: 58, usualGapMs: 100, worstGapMs: 250, megabytes: 600, smallRecordMs: 1000 };
const READ_EVERY_MS = 100;

/** Reads the server's memory until the visitors have left, or it has died. */
async function watchServer(server: MeasuredServer, visitors: Visitors): Promise<Figure[]> {
  let [peak, isAlive] = [0, true];
  while (isAlive && !visitors.hasLeft) {
    await sleep(READ_EVERY_MS);
    const reading = await server.read().catch(() => undefined);
    peak = Math.max(peak, reading?.rss ?? 0);
    isAlive = reading !== undefined;
  }
  return [
    { what: 'peak memory', value: peak / MEGABYTE, unit: 'MB', target: TARGETS.megabytes },
    { what: 'crashes', value: Number(!isAlive), unit: '', target: 0 },
  ];
}

function listed(what: string, details: string[]): string {
  return details.length > 0 ? `${what} (${details.join(', ')})` : what;
}

function bystanderFigures({ ticksPerSecond, gaps, pupils, records }: Report): Figure[] {
  const failures = pupils.flatMap(({ failure }) => failure ?? []);
  const figures: Figure[] = [
    { what: "bystander's ticks", value: ticksPerSecond, unit: 'a second', least: TARGETS.ticksPerSecond },
    { what: 'frame gap, p99', value: percentile(gaps, 0.99), unit: 'ms', target: TARGETS.usualGapMs },
    { what: 'frame gap, worst', value: percentile(gaps, 1), unit: 'ms', target: TARGETS.worstGapMs },
    {
      what: listed('new pupils who played', failures),
      value: pupils.length - failures.length,
      unit: '',
      least: pupils.length,
    },
    {
      what: "a pupil's longest wait, with the countdown",
      value: Math.max(...pupils.map(({ ms }) => ms)),
      unit: 'ms',
    },
  ];
  if (records.length === 0) return figures;
  const what = listed(
    "somebody else's small record",
    records.flatMap(({ failure }) => failure ?? []),
  );
  const value = Math.max(...records.map(({ ms, failure }) => (failure ? Infinity : ms)));
  return [...figures, { what, value, unit: 'ms', target: TARGETS.smallRecordMs }];
}

function visitorFigures({ stats, done }: Visitors, { ordinary }: Case): Figure[] {
  const refusals = [...stats.errors];
  const wrong = refusals.filter(([code]) => ordinary || !WAIT_CODES.includes(code));
  const seen = refusals.map(([code, count]) => `${count} ${code}`);
  return [
    ...[...done].map(([what, value]) => ({ what, value, unit: '' })),
    {
      what: listed(
        ordinary ? 'refusals' : 'refusals that do not say to wait',
        seen.length > 0 ? [`saw ${seen.join(', ')}`] : [],
      ),
      value: wrong.reduce((sum, [, count]) => sum + count, 0),
      unit: '',
      target: 0,
    },
  ];
}

/** Runs a load on a new server with every default limit, beside a bystander. */
export async function runTrial(
  spec: Case,
  load: Load,
  { folder, nodeFlags, scale }: { folder: string; nodeFlags: string[]; scale: number },
): Promise<Figure[]> {
  const bystander = new BystanderProcess();
  await bystander.load();
  const startedAt = performance.now();
  const server = await MeasuredServer.serve(folder, { nodeFlags, flags: ['--admin-token', ADMIN_TOKEN] });
  const visitors = new Visitors(server.url, scale);
  const watching = watchServer(server, visitors);
  try {
    while (!(await fetch(`${server.url}readyz`)).ok) await sleep(10);
    const first = (await load.first?.(visitors, performance.now() - startedAt)) ?? [];
    const ms = 1000 * spec.seconds;
    await bystander.play({ url: server.url, ms, recordId: load.recordId });
    load.run?.(visitors).catch((error: Error) => visitors.stats.fail(error.message));
    const figures = [
      ...first,
      ...bystanderFigures(await bystander.report()),
      ...visitorFigures(visitors, spec),
    ];
    visitors.leave();
    return [...figures, ...(await watching)];
  } finally {
    visitors.leave();
    bystander.stop();
    await server.stop();
  }
}
