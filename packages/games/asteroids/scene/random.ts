import { placeRanges, REACH, SCENE_COLORS, type Range, type SceneColor } from './ranges.ts';
import type { Scene } from './schema.ts';

/** Narrower than what is allowed, so that a random scene looks good and plays well. */
const PLEASING = {
  aliens: { min: 1, max: 3 },
  lives: { min: 2, max: 5 },
  scoreTens: { min: 0, max: 999 },
};
/** The largest come first, while there is most room. */
const BELTS: { count: Range; sizes: Range }[] = [
  { count: { min: 1, max: 2 }, sizes: { min: 55, max: 100 } },
  { count: { min: 2, max: 4 }, sizes: { min: 30, max: 55 } },
  { count: { min: 3, max: 6 }, sizes: { min: 10, max: 30 } },
];
/** Pixels kept free around each object, and at the top and bottom for the score and the copyright line. */
const GAP = 24;
const SHIP_GAP = 90;
const TEXT_BAND = 80;
const PLACING_TRIES = 40;

/** `random` gives numbers from 0 up to 1. */
export function randomScene(author: string, random: () => number = Math.random): Scene {
  const pick = ({ min, max }: Range): number => min + Math.floor(random() * (max - min + 1));
  const color = (): SceneColor => SCENE_COLORS[pick({ min: 0, max: SCENE_COLORS.length - 1 })] ?? 'white';
  const taken: { x: number; y: number; room: number }[] = [];

  function place(reach: number, gap: number = GAP): { x: number; y: number } {
    const ranges = placeRanges(reach);
    const rows = { min: ranges.y.min + TEXT_BAND, max: ranges.y.max - TEXT_BAND / 2 };
    for (let tries = 1; ; tries++) {
      const [x, y] = [pick(ranges.x), pick(rows)];
      const isFree = taken.every((other) => Math.hypot(other.x - x, other.y - y) > other.room + reach);
      if (!isFree && tries < PLACING_TRIES) continue;
      taken.push({ x, y, room: reach + gap });
      return { x, y };
    }
  }

  return {
    author,
    score: 10 * pick(PLEASING.scoreTens),
    lives: pick(PLEASING.lives),
    ship: { ...place(REACH.ship, SHIP_GAP), color: color() },
    aliens: Array.from({ length: pick(PLEASING.aliens) }, () => ({ ...place(REACH.alien), color: color() })),
    asteroids: BELTS.flatMap(({ count, sizes }) =>
      Array.from({ length: pick(count) }, () => {
        const size = pick(sizes);
        return { ...place(size), size };
      }),
    ),
  };
}
