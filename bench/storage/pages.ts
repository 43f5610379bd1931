import { Api } from '@fairground/sdk';
import { ArcadeProcess } from '../../tests/support/arcade-process.ts';
import { must } from '../../tests/support/must.ts';
import { percentile, type Figure } from '../realtime/figures.ts';
import { fill, MATCHES_PER_PLAYER, REGULAR } from './fill.ts';

const WARM_UP = 100;
const REQUESTS = 400;
const TARGET_MS = 50;
const TARGET_RATIO = 2;

interface Subject {
  arcade: ArcadeProcess;
  /** Spread over the whole board. */
  playerAt(turn: number): string;
  deepCursor: string;
}

const PAGES: Record<string, (subject: Subject, turn: number) => string> = {
  'Leaderboard, top': () => 'leaderboards/disks',
  'Leaderboard, a page deep down': ({ deepCursor }) => `leaderboards/disks?cursor=${deepCursor}`,
  'Leaderboard, around a player': (subject, turn) => `leaderboards/disks?around=${subject.playerAt(turn)}`,
  "A player's bests": (subject, turn) => `players/${subject.playerAt(turn)}`,
  "The busiest player's history": () => `players/${REGULAR}/matches`,
};

async function timeOf(url: string): Promise<number> {
  const startMs = performance.now();
  const response = await fetch(url);
  await response.arrayBuffer();
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return performance.now() - startMs;
}

async function prepare(arcade: ArcadeProcess, matches: number): Promise<Subject> {
  await fill(arcade, matches);
  const playerAt = (turn: number): string => `p${1 + ((turn * 7919) % (matches / MATCHES_PER_PLAYER - 1))}`;
  const { nextCursor } = must(await new Api(arcade.url).leaderboard('disks', { around: playerAt(1) })).value;
  return { arcade, playerAt, deepCursor: nextCursor ?? '' };
}

/** Both servers run at once and are asked in turn, so that they meet the same noise. */
export async function measurePages(first: ArcadeProcess): Promise<Figure[]> {
  const second = await ArcadeProcess.start();
  try {
    const subjects = [await prepare(first, 100_000), await prepare(second, 1_000_000)];
    const figures: Figure[] = [];
    for (const [page, pathOf] of Object.entries(PAGES)) {
      const times = subjects.map((): number[] => []);
      for (let turn = 0; turn < WARM_UP + REQUESTS; turn++) {
        for (const [index, subject] of subjects.entries()) {
          times[index]?.push(await timeOf(`${subject.arcade.url}api/v1/${pathOf(subject, turn)}`));
        }
      }
      const [small = NaN, large = NaN] = times.map((all) => percentile(all.slice(WARM_UP), 0.5));
      figures.push(
        { what: `${page}: 100,000 matches`, value: small, unit: 'ms' },
        { what: `${page}: 1,000,000 matches`, value: large, unit: 'ms', target: TARGET_MS },
        { what: `${page}: ratio`, value: large / small, unit: 'times', target: TARGET_RATIO },
      );
    }
    return figures;
  } finally {
    await second.dispose();
  }
}
