import { z } from 'zod';
import type { Tables } from './frames/table.ts';
import type { JsonObject } from './record.ts';
import { envelopeSchema } from './snapshot.ts';

/** One of a game's leaderboards. */
export interface Board {
  mode: string;
  title: string;
  /** What it ranks by, in a few words. */
  rankedBy: string;
  /** Whether it also has a list for matches of several players. */
  coop: boolean;
  /** It lists ratings from duels, not best scores. */
  rated?: boolean;
}

export const TOURNAMENT_FORMATS = ['round-robin', 'knockout', 'score-attack'] as const;
export type TournamentFormat = (typeof TOURNAMENT_FORMATS)[number];

/** A label and the values on offer, by the name of a setting. */
export type Menus = Partial<Record<string, readonly [label: string, values: readonly (string | number)[]]>>;

/** How a game is played in tournaments. A score attack needs a real-time game for one, and the others a duel. */
export interface TournamentSpec {
  formats: readonly TournamentFormat[];
  /** Options that every match has. */
  fixed: JsonObject;
  /** The options that an organiser may choose, with their defaults. */
  people: JsonObject;
  bots: JsonObject;
  /** What the organiser's form offers for each of those. The API takes any value that the options' schema does. */
  menus?: Menus;
}

interface SpecParts {
  id: string;
  title: string;
  /** `{}` must start a match for one player. */
  options: z.ZodType<object>;
  /** Options that only the server may set, from its storage, each with the option that holds the id to look up. */
  storedOptions?: Record<string, string>;
  /** `z.never()` if the game has only keys. */
  action: z.ZodType<{ type: string }>;
  /** Turn-based games only: actions that a lone player can repeat in this order, as a load test does. */
  drill?: readonly JsonObject[];
  /** Its actions can carry text that a player typed, which then stays in the record and the replay. */
  hasFreeText?: boolean;
  view: z.ZodType<object>;
  /** `z.never()` if the game has no stage. */
  stage: z.ZodType;
  /** The first is the default. */
  boards?: readonly Board[];
  /** Real-time games only: the lists in the view that compact frames send as deltas. */
  tables?: Tables;
  tournaments?: TournamentSpec;
}

type SnapshotSchema<Parts extends SpecParts> = z.ZodObject<
  typeof envelopeSchema.shape & {
    game: z.ZodLiteral<Parts['id']>;
    options: Parts['options'];
    view: Parts['view'];
    stage: z.ZodOptional<Parts['stage']>;
  }
>;

/** All that the server and its clients both know about a game. */
export type GameSpec<Parts extends SpecParts = SpecParts> = Parts & { snapshot: SnapshotSchema<Parts> };

export function defineSpec<const Parts extends SpecParts>(parts: Parts): GameSpec<Parts> {
  const snapshot: SnapshotSchema<Parts> = z.object({
    ...envelopeSchema.shape,
    game: z.literal<Parts['id']>(parts.id),
    options: parts.options,
    view: parts.view,
    stage: z.optional<Parts['stage']>(parts.stage),
  });
  return { ...parts, snapshot };
}
