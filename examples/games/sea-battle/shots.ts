import { refuse, type Outcome } from 'fairground/game';
import type { PublicSea, Sea, Shot } from './schemas.ts';
import { ALL_CELLS, covers, indexOf, isSameCell, type Cell, type Ship } from './sea.ts';

function hitsOn(ship: Ship, shots: Shot[]): number {
  return shots.filter((shot) => shot.result !== 'miss' && covers(ship, shot)).length;
}

function resultAt(sea: Sea, cell: Cell): Shot['result'] {
  const ship = sea.fleet.find((each) => covers(each, cell));
  if (!ship) return 'miss';
  return hitsOn(ship, sea.shots) + 1 === ship.length ? 'sunk' : 'hit';
}

export function fireAt(sea: Sea, { x, y }: Cell): Outcome {
  if (sea.shots.some((shot) => isSameCell(shot, { x, y })))
    return refuse('invalid_action', 'You have already fired there.');
  const result = resultAt(sea, { x, y });
  sea.shots.push({ x, y, result });
  return { ok: true, shown: { result } };
}

export function untriedCells(shots: Shot[]): Cell[] {
  const tried = new Set(shots.map(indexOf));
  return ALL_CELLS.filter((_, index) => !tried.has(index));
}

export function sunkCount(sea: Sea): number {
  return sea.shots.filter((shot) => shot.result === 'sunk').length;
}

/** All that anybody but its owner may know of a sea. The public view and the house both go through this. */
export function publicSea(sea: Sea, over: boolean): PublicSea {
  const ships = sea.fleet.map((ship, index) => ({
    ship: index,
    x: ship.x,
    y: ship.y,
    length: ship.length,
    across: ship.across,
    sunk: hitsOn(ship, sea.shots) === ship.length,
  }));
  return {
    ready: sea.ready,
    shots: sea.shots.map(({ x, y, result }) => ({ x, y, result })),
    ships: ships.filter((ship) => over || ship.sunk),
  };
}
