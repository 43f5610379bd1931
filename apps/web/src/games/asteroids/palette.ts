import { INKS, type SceneColor } from '@fairground/games/asteroids/scene/index.ts';
import type { AsteroidsOptions } from '@fairground/games/asteroids/spec.ts';

export const ACCENT = '#7dffc0';
export const SAUCER_INK = INKS.red;
export const FLAME_INK = INKS.orange;

const SEAT_COLORS: SceneColor[] = ['green', 'yellow', 'pink', 'cyan'];

/** The first seat flies a scene's own ship, and the others take what is left. */
export function seatInk({ scene }: AsteroidsOptions, seat: number): string {
  const colors = scene ? [...new Set([scene.ship.color, ...SEAT_COLORS])] : SEAT_COLORS;
  return INKS[colors[seat] ?? 'white'];
}
