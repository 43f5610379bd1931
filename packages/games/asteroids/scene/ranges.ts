import { LIMITS } from 'fairground/game';

/** Both ends are included. */
export interface Range {
  min: number;
  max: number;
}

export const SCREEN = { width: 1024, height: 768 } as const;

/** No part of a ship or an alien is further than this from its centre, in pixels. An asteroid's reach is its size. */
export const REACH = { ship: 20, alien: 30 } as const;

export const SCENE_RANGES = {
  score: { min: 0, max: 999_999 },
  lives: { min: 1, max: 9 },
  size: { min: 10, max: 100 },
  asteroids: { min: 0, max: LIMITS.sceneAsteroids },
  aliens: { min: 1, max: LIMITS.sceneAliens },
} as const satisfies Record<string, Range>;

/** A colour's number is its place here, counted from 1. */
export const SCENE_COLORS = [
  'red',
  'blue',
  'green',
  'yellow',
  'orange',
  'purple',
  'cyan',
  'pink',
  'white',
] as const;
export type SceneColor = (typeof SCENE_COLORS)[number];

export const COLOR_CHOICES = SCENE_COLORS.map((name, index) => `${index + 1} ${name}`).join(', ');

/** The centres that keep an object of this reach wholly on the screen. */
export function placeRanges(reach: number): Record<'x' | 'y', Range> {
  return { x: { min: reach, max: SCREEN.width - reach }, y: { min: reach, max: SCREEN.height - reach } };
}

export function fitsRange(value: unknown, { min, max }: Range): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max;
}

export function describeRange({ min, max }: Range): string {
  return `${min} to ${max}`;
}

export function wholeNumberRule(range: Range): string {
  return `must be a whole number from ${describeRange(range)}`;
}
