import type { Cabinet } from './cabinet.ts';

/** The registry of cabinets, in the hall's order. */
export const CABINETS: readonly Cabinet[] = [];

export function findCabinet(id: string | undefined): Cabinet | undefined {
  return CABINETS.find((cabinet) => cabinet.id === id?.toLowerCase());
}
