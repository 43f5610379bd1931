import { distance, distanceToWall } from '@fairground/engine';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startLevel } from './level.ts';
import { BOX, HEIGHT, WIDTH, type DisksState } from './state.ts';
import { start } from '../testing/field.ts';
import { atLevel } from './tuning.ts';

const CELL = 8;
const COLUMNS = WIDTH / CELL;

/** Floods a grid from the ship, through the places where it fits without touching a wall or a hazard. */
function unreachableGoals({ ships: [ship], pieces, walls }: DisksState) {
  const hazards = pieces.filter(({ kind }) => kind === 'hazard');
  const cellAt = ({ x, y }: { x: number; y: number }) =>
    Math.round(y / CELL) * COLUMNS + Math.round(x / CELL);
  const reached = new Set([cellAt(ship)]);
  const fits = (x: number, y: number) =>
    Math.min(x, y, WIDTH - x, HEIGHT - y) >= ship.radius &&
    walls.every((wall) => distanceToWall({ x, y }, wall) > ship.radius) &&
    hazards.every((hazard) => distance({ x, y }, hazard) > ship.radius + hazard.radius);
  for (const cell of reached) {
    for (const next of [cell - 1, cell + 1, cell - COLUMNS, cell + COLUMNS]) {
      if (!reached.has(next) && fits((next % COLUMNS) * CELL, Math.floor(next / COLUMNS) * CELL))
        reached.add(next);
    }
  }
  return pieces.filter((piece) => piece.kind === 'goal' && !reached.has(cellAt(piece)));
}

const between = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));
const ships = fc.record({
  x: between(24, 1000),
  y: between(24, 744),
  vx: between(-500, 500),
  vy: between(-500, 500),
});

test.each(['classic', 'arcade'] as const)(
  'in %s, no seed places anything on a ship or out of reach',
  (mode) => {
    const crews = fc.array(ships, { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(fc.string(), between(1, 20), crews, (seed, level, crew) => {
        const { state } = start({ mode, seats: crew.length }, seed);
        crew.forEach((place, seat) => Object.assign(state.ships[seat], place));
        state.level = level - 1;
        startLevel(state);

        const { pieces, walls, tuning } = state;
        const fromShips = state.ships.flatMap((ship) =>
          [
            ...pieces.map((piece) => distance(ship, piece) - piece.radius),
            ...walls.map((wall) => distanceToWall(ship, wall)),
          ].map((gap) => gap - ship.radius),
        );
        const fromWalls = pieces.flatMap((piece) =>
          [...BOX, ...walls].map((wall) => distanceToWall(piece, wall) - piece.radius),
        );
        expect(Math.min(...fromShips)).toBeGreaterThanOrEqual(80);
        expect(Math.min(...fromWalls)).toBeGreaterThan(0);
        expect(pieces.filter(({ kind }) => kind === 'goal')).toHaveLength(
          Math.floor(atLevel(tuning.goals, level)),
        );
        expect(unreachableGoals(state)).toEqual([]);
      }),
      { seed: 1, numRuns: 150 },
    );
  },
);
