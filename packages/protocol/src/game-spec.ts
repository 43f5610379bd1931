import { z } from 'zod';
import type { Tables } from './frames/table.ts';
import type { Key } from './realtime.ts';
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

export const FORMAT_TITLES: Record<TournamentFormat, string> = {
  'round-robin': 'Round robin',
  knockout: 'Knockout',
  'score-attack': 'Score attack',
};

/** A label and the values on offer, by the name of a setting. */
export type Menus = Partial<Record<string, readonly [label: string, values: readonly (string | number)[]]>>;

/** How a game is played in tournaments. A score attack needs a real-time game for one, and the others a duel. */
export interface TournamentSpec {
  formats: readonly TournamentFormat[];
  /** Options that every match has. */
  fixed: JsonObject;
  /** What a knockout or a round robin has in place of some of those. */
  duel?: JsonObject;
  /** The options that an organiser may choose, with their defaults. */
  people: JsonObject;
  bots: JsonObject;
  /** What the organiser's form offers for each of those. The API takes any value that the options' schema does. */
  menus?: Menus;
}

/** The options that every match of a tournament has. */
export function fixedOptions({ fixed, duel }: TournamentSpec, format: TournamentFormat): JsonObject {
  return format === 'score-attack' ? fixed : { ...fixed, ...duel };
}

/** How a built-in game is played in lockstep, by one bot. */
export interface LockstepSpec {
  /** For a game with no end of its own: how many actions a match has, and the most points that each can lose. */
  length?: { turns: number; lossPerTurn: number };
  /** Options that bring ever stronger opponents. A match's seed picks one. */
  ladder?: readonly JsonObject[];
}

/** A way to play a game as a round of a game night. */
export interface RoundSpec {
  title: string;
  options: JsonObject;
  /** It is a party mode, and so is in a night's default list. */
  party?: boolean;
}

export const DEFAULT_ACCENT = '#6fe3ff';

/** A button on a game's page, which opens a room. */
export interface ModeSpec {
  title: string;
  detail: string;
  options?: JsonObject;
  /** The other seats are held for those who get the invite link. */
  inviteOnly?: boolean;
  /** Joins somebody who is waiting with the same options, or else waits for somebody. */
  quickMatch?: boolean;
}

export interface HowToPlay {
  aim: string;
  controls: readonly { keys: readonly string[]; does: string }[];
}

interface SpecParts {
  id: string;
  title: string;
  /** One line, for the game's cabinet in the hall. */
  tagline?: string;
  /** Such as `#6fe3ff`, bright enough to carry dark text. It is `var(--accent)` in the game's view. */
  accent?: string;
  howToPlay?: HowToPlay;
  /** By default, one for each number of seats that the options allow. */
  modes?: readonly ModeSpec[];
  /** Real-time games only: the keys that it uses, each with its label on a touch screen. By default, all six. */
  keys?: Partial<Record<Key, string>>;
  /** `{}` must be valid. `seats` is the number of players. By default there are none. */
  options: z.ZodType<JsonObject, JsonObject>;
  /** Options that only the server may set, from its storage, each with the option that holds the id to look up. */
  storedOptions?: Record<string, string>;
  /** Left out by a game that is played with keys alone. */
  action: z.ZodType<JsonObject & { type: string }>;
  /** Turn-based games only: actions that a lone player can repeat in this order, as a load test does. */
  drill?: readonly JsonObject[];
  /** Its actions can carry text that a player typed, which then stays in the record and the replay. */
  hasFreeText?: boolean;
  /** What players and spectators see of the state. */
  view: z.ZodType<object>;
  /** What only one seat's player sees, such as a hand of cards. By default there is nothing. */
  private: z.ZodType;
  /** What everybody sees that rarely changes, such as a level's walls. By default there is none. */
  stage: z.ZodType;
  /** The first is the default. */
  boards?: readonly Board[];
  /** Real-time games only: the lists in the view that compact frames send as deltas. */
  tables?: Tables;
  tournaments?: TournamentSpec;
  lockstep?: LockstepSpec;
  /** What a game night's form offers. By default it is the game with no options. The API takes any options. */
  rounds?: readonly RoundSpec[];
}

const DEFAULTS = { options: z.strictObject({}), action: z.never(), stage: z.never(), private: z.never() };
type Defaults = typeof DEFAULTS;
type GivenParts = Omit<SpecParts, keyof Defaults> & Partial<Pick<SpecParts, keyof Defaults>>;

type SnapshotSchema<Parts extends GivenParts> = z.ZodObject<
  typeof envelopeSchema.shape & {
    game: z.ZodLiteral<Parts['id']>;
    options: Part<Parts, 'options'>;
    view: Parts['view'];
    stage: z.ZodOptional<Part<Parts, 'stage'>>;
    private: z.ZodOptional<Part<Parts, 'private'>>;
  }
>;
type Part<Parts, Name extends keyof Defaults> =
  Parts extends Record<Name, infer Given extends z.ZodType> ? Given : Defaults[Name];

/** All that the server and its clients both know about a game. */
export type GameSpec<Parts extends GivenParts = SpecParts> = Parts &
  Omit<Defaults, keyof Parts> & { snapshot: SnapshotSchema<Parts> };

export function defineSpec<const Parts extends GivenParts>(parts: Parts): GameSpec<Parts>;
export function defineSpec(parts: GivenParts): GameSpec {
  const spec = { ...DEFAULTS, ...parts };
  const { id, options, view, stage } = spec;
  const snapshot = envelopeSchema.extend({
    game: z.literal(id),
    options,
    view,
    stage: z.optional(stage),
    private: z.optional(spec.private),
  });
  return { ...spec, snapshot };
}

/** What a room sends its viewers. `Snapshot<typeof spec>` has that game's options, view and stage. */
export type Snapshot<Spec extends GameSpec = GameSpec> = z.output<Spec['snapshot']>;
export type Options<Spec extends GameSpec> = z.output<Spec['options']>;
export type Action<Spec extends GameSpec = GameSpec> = z.output<Spec['action']>;

/** A client has already parsed the snapshot with its game's schema, so the id is enough to tell. */
export function isSnapshotOf<Spec extends GameSpec>(
  snapshot: { game: string } | undefined,
  spec: Spec,
): snapshot is Snapshot<Spec> {
  return snapshot?.game === spec.id;
}
