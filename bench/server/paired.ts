import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, type Figure } from '../realtime/figures.ts';
import { startRival } from './rival.ts';
import { MEGABYTE, startOurs, watch, type Load, type Window } from './side.ts';

/** The countdown, and time for the compilers and the heaps to settle. */
export const WARM_UP_MS = 13_000;
const WINDOW_MS = 4000;
const WINDOWS = 5;
/** A window counts only if both sides played for this much of it. A rematch's countdown would make a server look idle. */
const LEAST_IN_PLAY = 0.9;
const LEAST_PACE = 59;

interface Pair {
  ours: Window;
  rival: Window;
  entities: number;
}

function describe({ cpu, rss, bytes, inPlay }: Window): string {
  const [core, play] = [cpu, inPlay].map((share) => (100 * share).toFixed(1));
  return `${core}% of a core, ${(rss / MEGABYTE).toFixed()} MB, ${bytes.toFixed()} B/s, ${play}% in play`;
}

/** Starts both servers afresh, and measures them in the same seconds. */
async function runPair(load: Load): Promise<Pair[]> {
  const [ours, rival] = await Promise.all([startOurs(load), startRival(load)]);
  await sleep(WARM_UP_MS);
  const pairs: Pair[] = [];
  for (let left = WINDOWS; left > 0; left--) {
    const windows = await Promise.all([watch(ours, WINDOW_MS), watch(rival, WINDOW_MS)]);
    console.error(`Fairground: ${describe(windows[0])}. Colyseus: ${describe(windows[1])}.`);
    pairs.push({ ours: windows[0], rival: windows[1], entities: rival.entities() });
  }
  await Promise.all([ours.stop(), rival.stop()]);
  return pairs;
}

export async function compare(
  label: string,
  load: Load,
  runs: number,
  targets: Partial<Record<'cpu' | 'rss' | 'bytes', number>>,
): Promise<Figure[]> {
  const all: Pair[] = [];
  const before = performance.eventLoopUtilization();
  for (let left = runs; left > 0; left--) all.push(...(await runPair(load)));
  const ownLoad = performance.eventLoopUtilization(before).utilization;
  const pairs = all.filter(({ ours, rival }) => Math.min(ours.inPlay, rival.inPlay) >= LEAST_IN_PLAY);

  const both = (what: string, field: keyof Window, unit: string, scale: number, least?: number): Figure[] =>
    (['ours', 'rival'] as const).map((side) => ({
      what: `${what}, ${side === 'ours' ? 'Fairground' : 'Colyseus'}`,
      value: scale * median(pairs.map((pair) => pair[side][field])),
      unit,
      least,
    }));
  const ratio = (what: string, field: keyof typeof targets, unit: string, scale: number): Figure[] => {
    const ratios = pairs.map(({ ours, rival }) => ours[field] / rival[field]);
    const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
    const figure = {
      what: `${what}, ratio (${range})`,
      value: median(ratios),
      unit: 'x',
      target: targets[field],
    };
    return [figure, ...both(what, field, unit, scale)];
  };
  const figures: Figure[] = [
    ...ratio('CPU', 'cpu', '% of a core', 100),
    ...ratio('memory', 'rss', 'MB', 1 / MEGABYTE),
    ...ratio('bytes a client', 'bytes', 'B/s', 1),
    ...both('ticks in play', 'pace', 'a second', 1, LEAST_PACE),
    ...both('frames a client', 'frames', 'a second', 1),
    ...both('time in play', 'inPlay', '%', 100),
    {
      what: `windows with both in play, of ${all.length}`,
      value: pairs.length,
      unit: '',
      least: all.length / 2,
    },
    {
      what: 'errors and resyncs',
      value: all.reduce((sum, { ours }) => sum + ours.errors, 0),
      unit: '',
      target: 0,
    },
    { what: 'entities a room', value: median(all.map(({ entities }) => entities)), unit: '' },
    { what: 'load generator busy', value: 100 * ownLoad, unit: '%', target: 90 },
  ];
  return figures.map((figure) => ({ ...figure, what: `${label}: ${figure.what}` }));
}
