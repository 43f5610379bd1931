import { z } from 'zod';
import { asteroidsSpec } from './asteroids.ts';
import type { Board } from '../game-spec.ts';
import { disksSpec } from './disks.ts';
import { dragonSpec } from './dragon.ts';
import { rpsSpec } from './rps.ts';
import { vendingSpec } from './vending.ts';

export * from './asteroids.ts';
export * from './disks.ts';
export * from './dragon.ts';
export * from './rps.ts';
export * from './vending.ts';

/** The registry of schemas, in the hall's order. */
export const GAME_SPECS = [rpsSpec, vendingSpec, disksSpec, asteroidsSpec, dragonSpec] as const;

type AnySpec = (typeof GAME_SPECS)[number];
export type GameId = AnySpec['id'];
type SpecOf<Id extends GameId> = Extract<AnySpec, { id: Id }>;

export type OptionsOf<Id extends GameId> = z.input<SpecOf<Id>['options']>;
export type ActionOf<Id extends GameId = GameId> = z.output<SpecOf<Id>['action']>;

const [first, ...others] = GAME_SPECS;

export const gameIdSchema = z.enum(GAME_SPECS.map((spec) => spec.id));

export const snapshotSchema = z.discriminatedUnion('game', [
  first.snapshot,
  ...others.map((spec: AnySpec) => spec.snapshot),
]);

/** Narrow it with `snapshot.game === 'rps'`. */
export type Snapshot = z.infer<typeof snapshotSchema>;
export type SnapshotOf<Id extends GameId> = Extract<Snapshot, { game: Id }>;

export function boardsOf(game: string): readonly Board[] {
  const spec: { id: string; boards?: readonly Board[] } | undefined = GAME_SPECS.find(
    ({ id }) => id === game,
  );
  return spec?.boards ?? [];
}
