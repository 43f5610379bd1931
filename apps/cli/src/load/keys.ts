import type { Key } from '@fairground/protocol';

/** How often a player decides on its keys. Its keys change about every second time. */
export const DECISION_MS = 125;

const HOLD_SHARE = 0.75;
const FIRE_SHARE = 0.3;
const STEERING: readonly Key[][] = [
  [],
  [],
  ['left'],
  ['right'],
  ['up'],
  ['up', 'left'],
  ['up', 'right'],
  ['down'],
];

/** Steers and fires blindly, at about a person's pace. Gives the keys when they change, and the same for the same seed. */
export function createKeyPresser(seed: number): () => Key[] | undefined {
  let state = Math.imul(seed + 1, 0x9e37_79b1);
  const random = (): number => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
  let steering: Key[] = [];
  let held: Key[] = [];
  return () => {
    if (random() >= HOLD_SHARE) steering = STEERING[Math.floor(random() * STEERING.length)] ?? [];
    const keys: Key[] = !held.includes('fire') && random() < FIRE_SHARE ? [...steering, 'fire'] : steering;
    return keys.join() === held.join() ? undefined : (held = keys);
  };
}
