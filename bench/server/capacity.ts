import { setTimeout as sleep } from 'node:timers/promises';
import { LoadGenerator } from '../../apps/cli/src/load/generator.ts';
import type { Figure } from '../realtime/figures.ts';
import { MeasuredServer } from './measured.ts';
import { WARM_UP_MS } from './paired.ts';
import { MEGABYTE, planFor, startOurs, watch, type Load } from './side.ts';

const MEASURE_MS = 15_000;
const MOST_LATE_MS = 16;
const TARGET_ROOMS = 300;
const ROOM_COUNTS = [100, 150, 200, 250, 300, 400, 500, 600, 800, 1000, 1500, 2000];
/** Far more than a client that waits for each ack can send. */
const FLAT_OUT = 1000;

/** How many ticks have been at most so many milliseconds late, from /metrics. */
async function readLateness({ url }: MeasuredServer): Promise<{ ms: number; ticks: number }[]> {
  const text = await (await fetch(`${url}metrics`)).text();
  const buckets = text.matchAll(/^fairground_tick_lateness_seconds_bucket\{le="(.+?)"\} (\d+)/gm);
  return [...buckets].map(([, le, ticks]) => ({
    ms: le === '+Inf' ? Infinity : 1000 * Number(le),
    ticks: Number(ticks),
  }));
}

/** `lateMs` is the edge of the bucket that holds the 99th percentile. */
async function tryRooms(players: number): Promise<{ lateMs: number; cpu: number; holds: boolean }> {
  const side = await startOurs({ players, spectators: 0 });
  await sleep(WARM_UP_MS);
  const before = await readLateness(side.server);
  const { cpu, inPlay, errors } = await watch(side, MEASURE_MS);
  const counts = (await readLateness(side.server)).map(({ ms, ticks }, at) => ({
    ms,
    ticks: ticks - (before[at]?.ticks ?? 0),
  }));
  await side.stop();
  const lateMs = counts.find(({ ticks }) => ticks >= 0.99 * (counts.at(-1)?.ticks ?? NaN))?.ms ?? NaN;
  return { lateMs, cpu, holds: lateMs <= MOST_LATE_MS && inPlay >= 0.9 && errors === 0 };
}

/** Raises the number of rooms, on a new server each time, until the ticks come late. */
export async function measureCapacity(scale: number): Promise<Figure[]> {
  const figures: Figure[] = [];
  let most = 0;
  for (const step of ROOM_COUNTS) {
    const rooms = Math.ceil(scale * step);
    const { lateMs, cpu, holds } = await tryRooms(rooms);
    figures.push(
      { what: `${rooms} rooms: tick lateness p99, at most`, value: lateMs, unit: 'ms' },
      { what: `${rooms} rooms: CPU`, value: 100 * cpu, unit: '% of a core' },
    );
    if (!holds) break;
    most = rooms;
  }
  return [
    ...figures,
    { what: `Most rooms with p99 under ${MOST_LATE_MS} ms`, value: most, unit: '', least: TARGET_ROOMS },
  ];
}

export async function measureThrows(scale: number): Promise<Figure[]> {
  const server = await MeasuredServer.startFairground();
  const players = Math.ceil(scale * 1000);
  const generator = new LoadGenerator(planFor(server, { games: ['rps'], players, rate: FLAT_OUT }));
  await generator.start();
  await sleep(WARM_UP_MS / 2);
  const from = await server.read();
  const { counts, timings, errors } = generator.beginMeasuring();
  await sleep(MEASURE_MS);
  const to = await server.read();
  const [throws, acks] = [counts.actions, timings.actionAck.read()];
  await generator.stop();
  await server.stop();
  const label = `RPS, ${players} clients`;
  return [
    {
      what: `${label}: stored throws`,
      value: (1000 * throws) / (to.atMs - from.atMs),
      unit: 'a second',
      least: 4000,
    },
    { what: `${label}: CPU a throw`, value: (1000 * (to.cpuMs - from.cpuMs)) / throws, unit: 'µs' },
    { what: `${label}: ack, median`, value: acks?.p50 ?? NaN, unit: 'ms' },
    { what: `${label}: ack, p99`, value: acks?.p99 ?? NaN, unit: 'ms' },
    { what: `${label}: memory`, value: to.rss / MEGABYTE, unit: 'MB' },
    { what: `${label}: kinds of error`, value: errors.size, unit: '', target: 0 },
  ];
}

/** The CPU that a load takes, and the memory that it adds to an idle server. */
async function costOf(load: Load): Promise<{ cpu: number; rss: number; heap: number }> {
  const server = await MeasuredServer.startFairground();
  const idle = await server.read(true);
  const side = await startOurs(load, server);
  await sleep(WARM_UP_MS);
  const { cpu, rss, inPlay } = await watch(side, MEASURE_MS);
  const { heap } = await server.read(true);
  await side.stop();
  return { cpu: cpu / inPlay, rss: rss - idle.rss, heap: heap - idle.heap };
}

/** A load and ten times as much, on two servers at once. */
export async function measureScaling(scale: number): Promise<Figure[]> {
  const [rooms, crowd] = [Math.ceil(scale * 40), Math.ceil(scale * 200)];
  const cases: [string, (times: number) => Load][] = [
    [`${rooms} to ${10 * rooms} rooms`, (times) => ({ players: times * rooms, spectators: 0 })],
    [`${crowd} to ${10 * crowd} spectators`, (times) => ({ players: 1, spectators: times * crowd })],
  ];
  const figures: Figure[] = [];
  for (const [label, loadOf] of cases) {
    const [small, large] = await Promise.all([costOf(loadOf(1)), costOf(loadOf(10))]);
    const growth = (what: string, field: keyof typeof small, scale: number, unit: string): Figure => {
      const [from, to] = [small, large].map((cost) => (scale * cost[field]).toFixed(1));
      return {
        what: `${label}: ${what} (${from} to ${to} ${unit})`,
        value: large[field] / small[field],
        unit: 'x',
        target: 11,
      };
    };
    figures.push(
      growth('CPU', 'cpu', 100, '% of a core'),
      growth('added memory', 'rss', 1 / MEGABYTE, 'MB'),
      growth('added live heap', 'heap', 1 / MEGABYTE, 'MB'),
    );
  }
  return figures;
}
