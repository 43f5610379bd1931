import { hypot, TICKS_PER_SECOND, type Disk, type Point, type Wall } from 'fairground/game';
import { isRock, rockFaces, unpackCavern, type CavernGrid, type CavernMap } from '../map.ts';

export const TICK_SECONDS = 1 / TICKS_PER_SECOND;
export const UNREACHED = 0xffff;

/** Kept beside the state, which holds only the packed map. */
const grids = new WeakMap<CavernMap, CavernGrid>();

export function gridOf(map: CavernMap): CavernGrid {
  const grid = grids.get(map) ?? unpackCavern(map);
  grids.set(map, grid);
  return grid;
}

export function cellAt({ columns, cell }: CavernGrid, { x, y }: Point): number {
  return Math.floor(y / cell) * columns + Math.floor(x / cell);
}

export function centreOf({ columns, cell }: CavernGrid, index: number): Point {
  return { x: ((index % columns) + 0.5) * cell, y: (Math.floor(index / columns) + 0.5) * cell };
}

/** Most squares are all air, and this tells them without allocating. */
function hasFace(grid: CavernGrid, column: number, row: number): boolean {
  const first = isRock(grid, column, row);
  return (
    isRock(grid, column + 1, row) !== first ||
    isRock(grid, column, row + 1) !== first ||
    isRock(grid, column + 1, row + 1) !== first
  );
}

/** The faces that a body could touch within a tick. */
export function facesNear(grid: CavernGrid, { x, y, vx, vy, radius }: Disk): Wall[] {
  const reach = radius + hypot(vx, vy) * TICK_SECONDS;
  const square = (at: number): number => Math.floor(at / grid.cell - 0.5);
  const faces: Wall[] = [];
  for (let row = square(y - reach); row <= square(y + reach); row++) {
    for (let column = square(x - reach); column <= square(x + reach); column++)
      if (hasFace(grid, column, row)) faces.push(...rockFaces(grid, column, row));
  }
  return faces;
}

/** Whether the straight line between two points crosses only cells of air. */
export function isClearBetween(grid: CavernGrid, from: Point, to: Point): boolean {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const steps = Math.ceil((2 * hypot(dx, dy)) / grid.cell);
  for (let step = 1; step < steps; step++) {
    const [x, y] = [from.x + (dx * step) / steps, from.y + (dy * step) / steps];
    if (isRock(grid, Math.floor(x / grid.cell), Math.floor(y / grid.cell))) return false;
  }
  return true;
}

/** For each cell, the steps through air, across and down, to the nearest of these cells. The grid's rim must be rock. */
export function stepsTo({ columns, rock }: CavernGrid, goals: readonly number[]): Uint16Array {
  const steps = new Uint16Array(rock.length).fill(UNREACHED);
  const queue = new Uint16Array(rock.length + goals.length);
  let queued = 0;
  for (const goal of goals) {
    steps[goal] = 0;
    queue[queued++] = goal;
  }
  const visit = (index: number, count: number): void => {
    if (rock[index] !== 0 || steps[index] !== UNREACHED) return;
    steps[index] = count;
    queue[queued++] = index;
  };
  for (let next = 0; next < queued; next++) {
    const index = queue[next] ?? 0;
    const further = (steps[index] ?? 0) + 1;
    visit(index - 1, further);
    visit(index + 1, further);
    visit(index - columns, further);
    visit(index + columns, further);
  }
  return steps;
}

/** The neighbour of a cell with the fewest steps left, cutting no corner of rock. The cell itself if none has fewer. */
export function nextCell({ columns, rock }: CavernGrid, steps: Uint16Array, index: number): number {
  let best = index;
  for (const down of [0, -columns, columns]) {
    for (const across of [0, -1, 1]) {
      const next = index + down + across;
      const isCorner = down !== 0 && across !== 0 && (rock[index + down] === 1 || rock[index + across] === 1);
      if (!isCorner && (steps[next] ?? UNREACHED) < (steps[best] ?? UNREACHED)) best = next;
    }
  }
  return best;
}

/** A copy in which a cell is rock if at least this many of the nine around it are. The rim stays rock. */
export function weathered(grid: CavernGrid, needed: number): CavernGrid {
  const { columns, rows, rock } = grid;
  const next = new Uint8Array(rock.length).fill(1);
  const stack = (index: number): number =>
    (rock[index - columns] ?? 1) + (rock[index] ?? 1) + (rock[index + columns] ?? 1);
  for (let row = 1; row < rows - 1; row++) {
    for (let index = row * columns + 1; index < (row + 1) * columns - 1; index++)
      next[index] = Number(stack(index - 1) + stack(index) + stack(index + 1) >= needed);
  }
  return { ...grid, rock: next };
}

/** The air that has a cell's clearance all round, where a dragon flies without scraping. */
export function openAir(grid: CavernGrid): CavernGrid {
  return weathered(grid, 1);
}
