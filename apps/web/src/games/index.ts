import { asteroidsCabinet } from './asteroids/cabinet.ts';
import type { Cabinet } from './cabinet.ts';
import { disksCabinet } from './disks/cabinet.ts';
import { dragonCabinet } from './dragon/cabinet.ts';
import { rpsCabinet } from './rps/cabinet.ts';
import { vendingCabinet } from './vending/cabinet.ts';

/** The registry of cabinets, in the hall's order. */
export const CABINETS: readonly Cabinet[] = [
  rpsCabinet,
  vendingCabinet,
  disksCabinet,
  asteroidsCabinet,
  dragonCabinet,
];

export function findCabinet(id: string | undefined): Cabinet | undefined {
  return CABINETS.find((cabinet) => cabinet.id === id?.toLowerCase());
}
