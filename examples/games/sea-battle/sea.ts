// The sea and its ships, as both the rules and the view know them.

export const SEA_SIZE = 10;
export const SHIP_LENGTHS = [5, 4, 3, 3, 2];
export const SEATS = [0, 1];

export interface Cell {
  x: number;
  y: number;
}

/** `x` and `y` are its top left cell. It lies to the right of that if it is `across`, and otherwise below. */
export interface Ship extends Cell {
  length: number;
  across: boolean;
}

/** Row by row, so `indexOf` finds a cell's place in it. */
export const ALL_CELLS: Cell[] = Array.from({ length: SEA_SIZE * SEA_SIZE }, (_, index) => ({
  x: index % SEA_SIZE,
  y: Math.floor(index / SEA_SIZE),
}));

export function indexOf({ x, y }: Cell): number {
  return y * SEA_SIZE + x;
}

export function opponentOf(seat: number): number {
  return 1 - seat;
}

export function isSameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

export function cellsOf({ x, y, length, across }: Ship): Cell[] {
  return Array.from({ length }, (_, step) => (across ? { x: x + step, y } : { x, y: y + step }));
}

function lastCellOf({ x, y, length, across }: Ship): Cell {
  return across ? { x: x + length - 1, y } : { x, y: y + length - 1 };
}

export function covers(ship: Ship, { x, y }: Cell): boolean {
  const last = lastCellOf(ship);
  return x >= ship.x && x <= last.x && y >= ship.y && y <= last.y;
}

export function isInSea(ship: Ship): boolean {
  const last = lastCellOf(ship);
  return ship.x >= 0 && ship.y >= 0 && last.x < SEA_SIZE && last.y < SEA_SIZE;
}

/** Ships may touch, so only a shared cell counts. */
export function overlapsAny(ship: Ship, others: Ship[]): boolean {
  return cellsOf(ship).some((cell) => others.some((other) => covers(other, cell)));
}

export function fleetWithout(fleet: Ship[], ship: number): Ship[] {
  return fleet.filter((_, index) => index !== ship);
}
