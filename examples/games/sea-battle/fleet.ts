import { randomInt, refuse, type Outcome, type Stream } from 'fairground/game';
import { fleetWithout, isInSea, overlapsAny, SEA_SIZE, SHIP_LENGTHS, type Ship } from './sea.ts';

export function randomFleet(stream: Stream): Ship[] {
  const fleet: Ship[] = [];
  while (fleet.length < SHIP_LENGTHS.length) {
    const ship = {
      x: randomInt(stream, SEA_SIZE),
      y: randomInt(stream, SEA_SIZE),
      length: SHIP_LENGTHS[fleet.length],
      across: randomInt(stream, 2) === 0,
    };
    if (isInSea(ship) && !overlapsAny(ship, fleet)) fleet.push(ship);
  }
  return fleet;
}

export function moveShip(fleet: Ship[], ship: number, { x, y, across }: Omit<Ship, 'length'>): Outcome {
  const moved = { x, y, length: fleet[ship].length, across };
  if (!isInSea(moved)) return refuse('invalid_action', 'The whole ship must be in the sea.');
  if (overlapsAny(moved, fleetWithout(fleet, ship)))
    return refuse('invalid_action', 'Another ship is in the way.');
  fleet[ship] = moved;
  return { ok: true };
}
