import type { SceneColor } from '../../scene/ranges.ts';
import { INKS } from '../../scene/shapes.ts';
import type { AsteroidsOptions } from '../../spec.ts';

export const ACCENT = '#7dffc0';
export const SAUCER_INK = INKS.red;
export const FLAME_INK = INKS.orange;

const SEAT_COLORS: SceneColor[] = ['green', 'yellow', 'pink', 'cyan'];

/** The first seat flies a scene's own ship, and the others take what is left. */
export function seatInk({ scene }: AsteroidsOptions, seat: number): string {
  const colors = scene ? [...new Set([scene.ship.color, ...SEAT_COLORS])] : SEAT_COLORS;
  return INKS[colors[seat] ?? 'white'];
}
