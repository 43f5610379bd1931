import { CATALOG } from '@fairground/games/catalog.ts';
import { setTimeout as sleep } from 'node:timers/promises';
import { LoadGenerator, upTo } from '../../apps/cli/src/load/generator.ts';
import { median, type Figure } from '../realtime/figures.ts';
import { MeasuredServer, type Reading } from './measured.ts';
import { MEGABYTE, planFor } from './side.ts';
import { stall } from './stalled-reader.ts';

const SOAK_MS = 20 * 60_000;
/** Each wave of visitors stays this long, and the memory is read after it has gone. */
const WAVE_MS = 10_000;
const STALL_MS = 60_000;
const STALLED_READERS = 3;

/** Regulars play throughout, while waves of players and spectators come and go, and some readers stall. */
export async function soak(scale: number): Promise<Figure[]> {
  const server = await MeasuredServer.startFairground();
  const size = (count: number): number => Math.ceil(scale * count);
  const regulars = new LoadGenerator(
    planFor(server, { games: ['disks', 'asteroids', 'dragon'], players: size(40), spectators: size(80) }),
  );
  await regulars.start();
  const endsAt = performance.now() + SOAK_MS;
  const stalling = upTo(STALLED_READERS).map(async () => {
    while (performance.now() < endsAt) await stall(server.url, regulars.roomIds.slice(0, 20), STALL_MS);
  });

  const readings: Reading[] = [];
  const wave = { games: CATALOG.ids, players: size(40), spectators: size(80), seats: 2 };
  let errors = 0;
  while (performance.now() < endsAt) {
    const visitors = new LoadGenerator(planFor(server, wave));
    await visitors.start();
    await sleep(WAVE_MS);
    errors += visitors.stats.errors.size;
    await visitors.stop();
    const reading = await server.read(true);
    readings.push(reading);
    const [heap, rss] = [reading.heap, reading.rss].map((bytes) => (bytes / MEGABYTE).toFixed(1));
    console.error(`Soak, ${(reading.atMs / 60_000).toFixed(1)} min: live heap ${heap} MB, memory ${rss} MB`);
  }
  await Promise.all(stalling);
  errors += regulars.stats.errors.size;
  await regulars.stop();
  await server.stop();

  // The first quarter is left out, since caches and compiled code are still growing.
  const quarter = Math.floor(readings.length / 4);
  const growth = (what: string, field: 'heap' | 'rss'): Figure => {
    const [early = NaN, late = NaN] = [readings.slice(quarter, 2 * quarter), readings.slice(-quarter)].map(
      (part) => median(part.map((reading) => reading[field])) / MEGABYTE,
    );
    const range = `${early.toFixed(1)} to ${late.toFixed(1)} MB`;
    return {
      what: `Soak: ${what}, last quarter over second (${range})`,
      value: late / early,
      unit: 'x',
      target: 1.05,
    };
  };
  return [
    growth('live heap', 'heap'),
    growth('memory', 'rss'),
    {
      what: 'Soak: clients that came and went',
      value: readings.length * (wave.players + wave.spectators),
      unit: '',
    },
    { what: 'Soak: errors', value: errors, unit: '', target: 0 },
  ];
}
