// Where a ship goes when a player moves or turns it: always somewhere legal, so placing is never refused.
import { ALL_CELLS, fleetWithout, isInSea, overlapsAny, type Cell, type Ship } from '../sea.ts';

function nearestLegal(fleet: Ship[], ship: number, wanted: Ship): Ship {
  const others = fleetWithout(fleet, ship);
  const distance = ({ x, y }: Cell): number => Math.hypot(x - wanted.x, y - wanted.y);
  const legal = ALL_CELLS.map((cell) => ({ ...wanted, ...cell })).filter(
    (position) => isInSea(position) && !overlapsAny(position, others),
  );
  return legal.reduce((best, position) => (distance(position) < distance(best) ? position : best));
}

function stepsToMiddle(length: number): number {
  return Math.floor((length - 1) / 2);
}

export function middleOf({ x, y, length, across }: Ship): Cell {
  return across ? { x: x + stepsToMiddle(length), y } : { x, y: y + stepsToMiddle(length) };
}

export function centredOn(fleet: Ship[], ship: number, { x, y }: Cell, across: boolean): Ship {
  const { length } = fleet[ship];
  const corner = across ? { x: x - stepsToMiddle(length), y } : { x, y: y - stepsToMiddle(length) };
  return nearestLegal(fleet, ship, { ...corner, length, across });
}

export function turned(fleet: Ship[], ship: number): Ship {
  return centredOn(fleet, ship, middleOf(fleet[ship]), !fleet[ship].across);
}

export function dragged(fleet: Ship[], ship: number, from: Cell, to: Cell): Ship {
  const { x, y, length, across } = fleet[ship];
  return nearestLegal(fleet, ship, { x: x + to.x - from.x, y: y + to.y - from.y, length, across });
}
