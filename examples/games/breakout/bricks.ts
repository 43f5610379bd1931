import { emitEvent } from 'fairground/game';
import { dropHiddenPower } from './capsules.ts';
import { BOMB, BRICK_POINTS, EMPTY, STEEL } from './constants.ts';
import { cellAt, cellsAround, centreOf } from './grid.ts';
import type { State } from './state.ts';

/** Colours matter only to the view, so every plain brick becomes a 1. */
export function bricksOf(layout: string): string {
  return layout.replace(/[a-z]/g, '1');
}

export function isCleared(state: State): boolean {
  return !/[^.#]/.test(state.bricks);
}

/** The cell at this point, if it holds a brick. */
export function brickAt(state: State, x: number, y: number): number | undefined {
  const cell = cellAt(x, y);
  return cell === undefined || state.bricks[cell] === EMPTY ? undefined : cell;
}

function setBrick(state: State, cell: number, brick: string): void {
  state.bricks = state.bricks.slice(0, cell) + brick + state.bricks.slice(cell + 1);
  state.damageTick = state.tick;
}

function breakBrick(state: State, cell: number, seat: number, points: number): void {
  const brick = state.bricks[cell];
  if (brick === EMPTY || brick === STEEL) return;
  setBrick(state, cell, EMPTY);
  state.players[seat].score += points;
  emitEvent(state.events, state.tick, brick === BOMB ? 'blast' : 'break', centreOf(cell), {
    seat,
    value: points,
  });
  dropHiddenPower(state, cell);
  if (brick !== BOMB) return;
  for (const near of cellsAround(cell)) breakBrick(state, near, seat, BRICK_POINTS);
}

/** `points` are for breaking it. A crack is always worth BRICK_POINTS. */
export function hitBrick(
  state: State,
  cell: number,
  seat: number,
  points: number,
): 'steel' | 'cracked' | 'broken' {
  const brick = state.bricks[cell];
  if (brick === STEEL) return 'steel';
  if (brick === BOMB || brick === '1') {
    breakBrick(state, cell, seat, points);
    return 'broken';
  }
  setBrick(state, cell, String(Number(brick) - 1));
  state.players[seat].score += BRICK_POINTS;
  emitEvent(state.events, state.tick, 'crack', centreOf(cell), { seat });
  return 'cracked';
}
