// The grid's cells are numbered row by row, from 0 at the top left.
import type { Point } from 'fairground/game';
import { BRICK_HEIGHT, BRICK_WIDTH, COLUMNS, GRID_TOP, LEFT, ROWS } from './constants.ts';

export function cellAt(x: number, y: number): number | undefined {
  const column = Math.floor((x - LEFT) / BRICK_WIDTH);
  const row = Math.floor((y - GRID_TOP) / BRICK_HEIGHT);
  if (column < 0 || column >= COLUMNS || row < 0 || row >= ROWS) return undefined;
  return row * COLUMNS + column;
}

export function centreOf(cell: number): Point {
  return {
    x: LEFT + ((cell % COLUMNS) + 0.5) * BRICK_WIDTH,
    y: GRID_TOP + (Math.floor(cell / COLUMNS) + 0.5) * BRICK_HEIGHT,
  };
}

/** The cell itself, and up to eight that touch it. */
export function cellsAround(cell: number): number[] {
  const { x, y } = centreOf(cell);
  const steps = [-1, 0, 1];
  return steps
    .flatMap((down) => steps.map((across) => cellAt(x + across * BRICK_WIDTH, y + down * BRICK_HEIGHT)))
    .filter((near) => near !== undefined);
}
