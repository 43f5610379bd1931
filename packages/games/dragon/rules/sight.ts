import { emitEvent, distance, hypot } from 'fairground/game';
import type { CavernMap } from '../map.ts';
import { FIRST_ID, type Dragon, type DragonState } from './state.ts';

/** Pixels. A row of sectors has to fit the bits of one frame column. */
export const SECTOR = 160;

export function unexplored({ rows, cell }: CavernMap): number[] {
  return Array.from({ length: Math.ceil((rows * cell) / SECTOR) }, () => 0);
}

/** A sector counts only when the whole of it is in sight, so a charted place holds no egg that is still unfound. */
function chart({ explored, map, tuning }: DragonState, { x, y }: Dragon): void {
  const reach = tuning.sight - SECTOR * Math.SQRT1_2;
  const columns = Math.ceil((map.columns * map.cell) / SECTOR);
  const first = (at: number): number => Math.max(0, Math.floor((at - reach) / SECTOR));
  for (let row = first(y); row < explored.length && row * SECTOR < y + reach; row++) {
    for (let column = first(x); column < columns && column * SECTOR < x + reach; column++) {
      const [known, bit] = [explored[row] ?? 0, 1 << column];
      if ((known & bit) === 0 && hypot((column + 0.5) * SECTOR - x, (row + 0.5) * SECTOR - y) <= reach)
        explored[row] = known | bit;
    }
  }
}

export function lookAround(state: DragonState, dragon: Dragon): void {
  chart(state, dragon);
  for (const egg of state.eggs) {
    if (egg.id !== null || distance(dragon, egg) > state.tuning.sight) continue;
    egg.id = FIRST_ID.egg + state.eggs.filter(({ id }) => id !== null).length;
    if (egg.fate === 'waiting') emitEvent(state.events, state.tick, 'find', egg, { seat: dragon.id });
  }
}
