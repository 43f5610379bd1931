import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { JsonObject, Key } from '@fairground/protocol';

/** What a seat does with its turn: hold these keys, act, let the turn timer run out, or nothing. */
export type Play = { keys: Key[] } | { action: JsonObject } | 'timeout' | undefined;

/** Sees only what a client would. `random` is seeded, and gives numbers from 0 up to 1. */
export type Player<View = never, Stage = never> = (turn: {
  view: View;
  stage: Stage;
  seat: number;
  random: () => number;
}) => Play;

/** What a game gives the conformance suite, as `sample` in `<id>/testing/sample.ts`. */
export interface Sample<State = never, View = never, Stage = never> {
  /** A match is played, and a golden record kept, for each. */
  options: JsonObject[];
  /** How long a match lasts at most. In a real-time game a turn is a tenth of a second. */
  turns: number;
  player: Player<View, Stage>;
  /** Text that no view or stage may hold now. The seed is checked anyway. */
  secrets(state: State): string[];
  /** Changes, in a copy of the state, whatever else is secret. The view and the stage must stay as they were. */
  disguise?(state: State): void;
}

export function gameFolder(id: string) {
  return new URL(`../${id}/`, import.meta.url);
}

export async function loadSample(id: string): Promise<Sample> {
  const file = fileURLToPath(new URL('testing/sample.ts', gameFolder(id)));
  if (!existsSync(file)) throw new Error(`The game "${id}" is registered, but ${file} is missing`);
  return (await import(/* @vite-ignore */ file)).sample;
}
