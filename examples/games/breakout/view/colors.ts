import type { Power } from '../constants.ts';
import { LEVELS } from '../levels.ts';

export const NIGHT = '#0d0722';
export const WHITE = '#ffffff';
export const VIOLET = '#c9a0ff';
export const GOLD = '#ffd166';
export const RED = '#ff4d6d';
export const SEAT_COLORS = ['#6fe3ff', '#ff7ab0'];

/** By the character in a level's layout. */
const BRICK_COLORS: Record<string, string> = {
  r: RED,
  o: '#ff9a3d',
  y: '#ffe04d',
  g: '#4df0a0',
  c: '#45cfff',
  v: '#a070ff',
  p: '#ff6fd0',
  w: '#e4dcff',
  '2': '#6f8cff',
  '3': '#f5b53d',
  '*': '#ff6a3d',
  '#': '#737994',
};

export function brickColor(level: number, cell: number): string {
  return BRICK_COLORS[LEVELS[level - 1].layout[cell]] ?? WHITE;
}

export const POWER_STYLES: Record<Power, { letter: string; name: string; color: string }> = {
  wide: { letter: 'W', name: 'Wide', color: '#4df0a0' },
  slow: { letter: 'S', name: 'Slow', color: '#8fc7ff' },
  laser: { letter: 'L', name: 'Laser', color: '#ff9a3d' },
  multiball: { letter: 'M', name: 'Multiball', color: '#ffe04d' },
  life: { letter: '♥', name: 'Extra life', color: '#ff8fb8' },
};

/** `color` is #rrggbb, and `opacity` runs from 0 to 1. */
export function faded(color: string, opacity: number): string {
  return (
    color +
    Math.round(opacity * 255)
      .toString(16)
      .padStart(2, '0')
  );
}
