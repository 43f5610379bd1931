// The one definition of each thing's look. The SVG writer, the scene builder's canvas and the game all draw these.
import { SCREEN, type SceneColor } from './ranges.ts';

export const LOOKS = ['vector', 'painted'] as const;
export type Look = (typeof LOOKS)[number];

/** SVG path data around (0, 0), and how to paint it. Lines have round ends and corners. */
export interface Part {
  path: string;
  fill?: string;
  stroke?: string;
  width?: number;
  opacity?: number;
}

/** Painted in order. */
export type Shape = Part[];

export const INKS: Record<SceneColor, string> = {
  red: '#ff4d5e',
  blue: '#4d9bff',
  green: '#45e879',
  yellow: '#ffe14d',
  orange: '#ff9c3f',
  purple: '#b983ff',
  cyan: '#4debf5',
  pink: '#ff85cf',
  white: '#f4f8ff',
};
export const PHOSPHOR = '#cfe6ff';
export const SPACE = '#03060d';
const OUTLINE = '#0b0d1c';

/** A bright line in two halos. Wide, faint strokes cost far less than a blur, and look alike on a canvas and in SVG. */
export function glowing(path: string, ink: string, fill?: string): Shape {
  return [
    { path, stroke: ink, width: 9, opacity: 0.09 },
    { path, stroke: ink, width: 4.5, opacity: 0.22 },
    { path, stroke: ink, width: 1.8, fill },
  ];
}

type Corner = readonly [x: number, y: number];

function polygon(corners: readonly Corner[]): string {
  return `M${corners.map((corner) => corner.map((value) => value.toFixed(1)).join(' ')).join('L')}Z`;
}

export function circlePath(x: number, y: number, radius: number): string {
  const [left, top, r] = [x - radius, y, radius].map((value) => value.toFixed(1));
  const across = 2 * Number(r);
  return `M${left} ${top}a${r} ${r} 0 1 0 ${across} 0a${r} ${r} 0 1 0 ${-across} 0Z`;
}

/** Numbers from 0 up to 1 that follow from a whole number, so that a rock looks the same to everybody. */
export function scatter(seed: number): () => number {
  let count = Math.imul(seed + 1, 0x2c1b_3c6d);
  return () => {
    count = (count + 0x9e37_79b9) | 0;
    const once = Math.imul(count ^ (count >>> 15), 0x85eb_ca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2_ae35);
    return ((twice ^ (twice >>> 16)) >>> 0) / 2 ** 32;
  };
}

const STARS = 70;

/** Over the whole screen, from its top left. Larger stars are fewer. */
export function starField(seed: number, radius: number, opacity: number): Shape {
  const next = scatter(seed);
  const dots = Array.from({ length: STARS / radius }, () =>
    circlePath(2 + next() * (SCREEN.width - 4), 2 + next() * (SCREEN.height - 4), radius),
  );
  return [{ path: dots.join(''), fill: PHOSPHOR, opacity }];
}

/** An irregular polygon that stays a line's width inside its radius. */
function rockCorners(radius: number, next: () => number): Corner[] {
  const count = Math.min(15, 8 + Math.round(radius / 12));
  const turn = next();
  return Array.from({ length: count }, (_, index) => {
    const isDent = index === 1 || (index % 3 === 1 && next() < 0.6);
    const reach = (radius - 1.1) * (isDent ? 0.54 + 0.16 * next() : 0.9 + 0.1 * next());
    const angle = 2 * Math.PI * (turn + (index + 0.7 * next()) / count);
    return [Math.cos(angle) * reach, Math.sin(angle) * reach];
  });
}

const STONES = ['#a08c7a', '#8d8a9c', '#ab8468', '#7f8d97'];

/** Facets that rise to a flat top, lit from the upper left, with craters on it. */
function paintedRock(radius: number, corners: Corner[], next: () => number): Shape {
  const top = corners.map(([x, y]): Corner => [0.7 * x - 0.05 * radius, 0.7 * y - 0.06 * radius]);
  const facets = corners.map((corner, index): Part => {
    const after = (index + 1) % corners.length;
    const light = -(corner[0] + corner[1]) / (Math.SQRT2 * radius) + 0.3 * (next() - 0.5);
    const path = polygon(
      [corner, corners[after], top[after], top[index]].filter((point) => point !== undefined),
    );
    return { path, fill: light > 0 ? '#fff4e0' : OUTLINE, opacity: Math.round(Math.abs(light) * 50) / 100 };
  });
  const turn = next();
  const craters = [0.13, 0.09, 0.06].flatMap((size, index): Shape => {
    const angle = 2 * Math.PI * (turn + index / 3);
    const [x, y] = [(Math.cos(angle) * 0.22 - 0.05) * radius, (Math.sin(angle) * 0.22 - 0.06) * radius];
    const r = size * radius;
    return [
      { path: circlePath(x, y, r), fill: OUTLINE, opacity: 0.38 },
      { path: circlePath(x + r / 5, y + r / 5, 0.72 * r), fill: '#fff4e0', opacity: 0.16 },
    ];
  });
  const path = polygon(corners);
  const fill = STONES[Math.floor(next() * STONES.length)];
  return [{ path, fill }, ...facets, ...craters, { path, stroke: OUTLINE, width: 2 }];
}

export function rockShape(seed: number, radius: number, look: Look): Shape {
  const next = scatter(seed);
  const corners = rockCorners(radius, next);
  return look === 'vector' ? glowing(polygon(corners), PHOSPHOR) : paintedRock(radius, corners, next);
}

/** One for each seat, so that colour is not all that tells ships apart. They point along the x axis. */
const HULLS = [
  'M18 0L-13 11L-8 0L-13 -11Z',
  'M18 0L4 4L-2 13L-12 13L-8 0L-12 -13L-2 -13L4 -4Z',
  'M18 0L0 5L8 12L-10 10L-8 0L-10 -10L8 -12L0 -5Z',
  'M18 0L-2 12L-12 5L-8 0L-12 -5L-2 -12ZM7 0L-1 4L-1 -4Z',
] as const;

export function shipShape(ink: string, look: Look, seat: number = 0): Shape {
  const hull = HULLS[seat] ?? HULLS[0];
  if (look === 'vector') return glowing(hull, ink, SPACE);
  return [
    { path: 'M-8 4L-18 0L-8 -4Z', fill: '#ffb13d' },
    { path: hull, fill: ink, stroke: OUTLINE, width: 1.5 },
    { path: 'M18 0L-13 11L-8 0Z', fill: OUTLINE, opacity: 0.25 },
    { path: 'M11 0Q3 4 -9 2.5L-9 -2.5Q3 -4 11 0Z', fill: '#eef2fb', stroke: OUTLINE, width: 1 },
    { path: 'M7 0Q2 3 -2 0Q2 -3 7 0Z', fill: '#1d4f91' },
  ];
}

const SAUCER = {
  dome: 'M-11 -6Q-9 -17 0 -17Q9 -17 11 -6Z',
  hull: 'M-28 3L-13 -6L13 -6L28 3L14 12L-14 12Z',
  rim: 'M-28 3L28 3',
  belly: 'M-28 3L28 3L14 12L-14 12Z',
  lamps: [-12, 0, 12].map((x) => circlePath(x, -1.5, 1.5)).join(''),
};
export const SAUCER_HALF_WIDTH = 28;

export function saucerShape(ink: string, look: Look): Shape {
  const { dome, hull, rim, belly, lamps } = SAUCER;
  if (look === 'vector') return [...glowing(dome + hull + rim, ink, SPACE), { path: lamps, fill: ink }];
  return [
    { path: 'M-9 12L9 12L14 25L-14 25Z', fill: ink, opacity: 0.22 },
    { path: dome, fill: '#bdf0ff', stroke: OUTLINE, width: 1.5 },
    { path: circlePath(0, -9, 4.5), fill: '#3fae55' },
    { path: circlePath(-1.8, -10, 1) + circlePath(1.8, -10, 1), fill: OUTLINE },
    { path: hull, fill: ink, stroke: OUTLINE, width: 1.5 },
    { path: belly, fill: OUTLINE, opacity: 0.35 },
    { path: lamps, fill: '#fffbe0' },
  ];
}
