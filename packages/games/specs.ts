import { z } from 'zod';
import type { Board, GameSpec } from '../protocol/src/game-spec.ts';
import { asteroidsSpec } from './asteroids/spec.ts';
import { disksSpec } from './disks/spec.ts';
import { dragonSpec } from './dragon/spec.ts';
import { rpsSpec } from './rps/spec.ts';
import { vendingSpec } from './vending/spec.ts';

/** The registry of schemas, in the hall's order. */
export const GAME_SPECS = [rpsSpec, vendingSpec, disksSpec, asteroidsSpec, dragonSpec] as const;

type AnySpec = (typeof GAME_SPECS)[number];
export type GameId = AnySpec['id'];
type SpecOf<Id extends GameId> = Extract<AnySpec, { id: Id }>;

export type OptionsOf<Id extends GameId> = z.input<SpecOf<Id>['options']>;
export type ActionOf<Id extends GameId = GameId> = z.output<SpecOf<Id>['action']>;

const [first, ...others] = GAME_SPECS;

export const GAME_IDS = GAME_SPECS.map(({ id }) => id);

export const FREE_TEXT_GAMES: string[] = GAME_SPECS.flatMap((spec: GameSpec) =>
  spec.hasFreeText ? spec.id : [],
);

export const snapshotSchema = z.discriminatedUnion('game', [
  first.snapshot,
  ...others.map((spec: AnySpec) => spec.snapshot),
]);

/** Narrow it with `snapshot.game === 'rps'`, or with `isSnapshotOf`. */
export type Snapshot = z.infer<typeof snapshotSchema>;
export type SnapshotOf<Id extends GameId> = Extract<Snapshot, { game: Id }>;

export function isSnapshotOf<Id extends GameId>(
  snapshot: Snapshot | undefined,
  game: Id,
): snapshot is SnapshotOf<Id> {
  return snapshot?.game === game;
}

/** A spec as the platform sees it, with nothing that tells one game's types from another's. */
export type KnownSpec = Omit<GameSpec, 'snapshot' | 'action'> & { id: GameId; action: z.ZodType<ActionOf> };

/** Undefined for a game that this release lacks, such as one that a newer server names. */
export function findSpec(game: string): KnownSpec | undefined {
  return GAME_SPECS.find(({ id }) => id === game);
}

export function boardsOf(game: string): readonly Board[] {
  return findSpec(game)?.boards ?? [];
}
