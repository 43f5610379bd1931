import type { JsonObject } from '@fairground/protocol';
import type { Rules, Seating } from './rules.ts';

const HOUSE_NAME = 'The house';

export function seatingOf(rules: Rules, options: JsonObject): Seating {
  if (rules.seating) return rules.seating(options);
  const capacity = typeof options.seats === 'number' ? options.seats : 1;
  const hasHouse = capacity === 1 && rules.house?.(options) !== undefined;
  return { capacity, minPlayers: rules.tick ? 1 : capacity, ...(hasHouse && { house: HOUSE_NAME }) };
}
