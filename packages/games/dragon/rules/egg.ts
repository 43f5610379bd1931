import { emitEvent, distance } from 'fairground/game';
import { hurt } from './flight.ts';
import { releaseHatchling } from './hatchling.ts';
import { countEggs, type Dragon, type DragonState, type Egg } from './state.ts';

export const EGG_RADIUS = 22;
/** Where a sound from an unknown place is said to come from. */
const NOWHERE = { x: 0, y: 0 };

export function isRipe(egg: Pick<Egg, 'ripeAt'>, tick: number): boolean {
  return tick >= egg.ripeAt;
}

function hatch(state: DragonState, egg: Egg): void {
  releaseHatchling(state, egg);
  egg.fate = 'hatched';
  if (egg.id === null) emitEvent(state.events, state.tick, 'screech', NOWHERE);
  else emitEvent(state.events, state.tick, 'hatch', egg);
}

function eat(state: DragonState, egg: Egg, dragon: Dragon): void {
  const { tick, events, tuning } = state;
  egg.meal = { tick, seat: dragon.id };
  egg.fate = isRipe(egg, tick) ? 'eaten' : 'poisoned';
  if (egg.fate === 'poisoned') hurt(state, dragon, 'poison', tuning.poisonDamage);
  else emitEvent(events, tick, 'eat', egg, { seat: dragon.id, value: countEggs(state, 'eaten') });
}

export function tendEggs(state: DragonState): void {
  for (const egg of state.eggs) {
    if (egg.fate !== 'waiting') continue;
    if (state.tick >= egg.hatchAt) hatch(state, egg);
    else if (egg.id !== null) {
      if (state.tick === egg.ripeAt) emitEvent(state.events, state.tick, 'ripen', egg);
      const eater = state.dragons.find(
        (dragon) => dragon.life > 0 && distance(dragon, egg) <= dragon.radius + EGG_RADIUS,
      );
      if (eater) eat(state, egg, eater);
    }
  }
}
