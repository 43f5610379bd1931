import { z } from 'zod';
import type { Board, GameSpec, Snapshot } from './game-spec.ts';
import { wordSchema, type WordSchema } from './text.ts';

/** A request's `game`, before a server narrows it to a catalog's `idSchema`. */
export const anyGameSchema: z.ZodType<string, string> = z.string();

/** The games that an arcade offers. Each program is handed one, and knows no game but through it. */
export class Catalog<Spec extends GameSpec = GameSpec> {
  readonly ids: Spec['id'][];
  readonly idSchema: WordSchema<Spec['id']>;
  readonly snapshotSchema: z.ZodType<Snapshot<Spec>>;

  /** In the order in which pages list them. */
  constructor(readonly specs: readonly [Spec, ...Spec[]]) {
    const [first, ...others] = specs;
    this.ids = specs.map(({ id }) => id);
    this.idSchema = wordSchema(this.ids);
    this.snapshotSchema = z.discriminatedUnion<[Spec['snapshot'], ...Spec['snapshot'][]], 'game'>('game', [
      first.snapshot,
      ...others.map(({ snapshot }) => snapshot),
    ]);
  }

  /** Undefined for a game that is not here, such as one that a newer server names. */
  find(game: string): GameSpec | undefined {
    return this.specs.find(({ id }) => id === game);
  }

  boardsOf(game: string): readonly Board[] {
    return this.find(game)?.boards ?? [];
  }
}
