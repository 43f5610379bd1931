import { z } from 'zod';
import { anyGameSchema } from '../catalog.ts';
import type { GameSpec, RoundSpec } from '../game-spec.ts';
import { LIMITS } from '../limits.ts';
import { jsonObjectSchema } from '../record.ts';
import { wordSchema } from '../text.ts';
import { contestHeadSchema, NEW_CONTEST } from './contest.ts';

/** The length of a round that is not a party mode, unless its host says otherwise. */
export const ROUND_SECONDS = 90;
/** The longest round, and the usual length of one in which players take turns against each other: it ends when all its matches have. */
export const LONG_ROUND_SECONDS = 600;

export const newRoundSchema = z.strictObject({
  game: anyGameSchema,
  options: jsonObjectSchema.default({}),
  /** By default a party mode has its own length, turn-based matches between players get 600 seconds, and any other round 90. */
  seconds: z.int().min(1).max(LONG_ROUND_SECONDS).optional(),
});

/** The body of `POST /api/v1/nights`. */
export const newNightSchema = z.strictObject({
  ...NEW_CONTEST,
  /** By default, each party mode twice. */
  rounds: z.array(newRoundSchema).min(1, 'must have at least one round').max(LIMITS.nightRounds).optional(),
  /** `auto` begins a round `breakSeconds` after the last one ends. `manual` waits for the `next` command. */
  advance: wordSchema(['auto', 'manual']).default('auto'),
  breakSeconds: z.int().min(0).max(3600).default(15),
  /** How long each round is explained, while its players take their seats. */
  introSeconds: z.int().min(1).max(120).default(10),
});
export type NewNight = z.input<typeof newNightSchema>;

/**
 * What the host can do, with `POST /api/v1/nights/ID/COMMAND`. `next` ends a break. `hurry` ends the round in
 * hand as it stands. `skip` drops the round in hand, or in a break the next one. `repeat` plays the latest
 * round once more, also just after the end. `finish` goes to the podium now.
 */
export const NIGHT_COMMANDS = [
  'start',
  'pause',
  'resume',
  'next',
  'hurry',
  'skip',
  'repeat',
  'finish',
  'cancel',
] as const;
export type NightCommand = (typeof NIGHT_COMMANDS)[number];

const nightEntrantSchema = z.object({
  playerId: z.string(),
  name: z.string(),
  bot: z.boolean(),
  /** The number of their colour and shape. */
  emblem: z.int(),
  /** One who has withdrawn keeps their points, and can enter again. */
  status: z.enum(['in', 'withdrawn']),
  /** Did not come to their last round. */
  absent: z.boolean(),
  /** Equals share a rank. Null until they have points. */
  rank: z.int().nullable(),
  points: z.int(),
});
export type NightEntrant = z.infer<typeof nightEntrantSchema>;

const roundResultSchema = z.object({
  playerId: z.string(),
  /** Both are null for one who was there, but for whom there was no seat. */
  score: z.number().nullable(),
  place: z.int().nullable(),
  /** The last place gets 1, and each place above it one more. One who had no seat gets the middle place's. */
  points: z.int(),
});
export type RoundResult = z.infer<typeof roundResultSchema>;

export const nightRoundSchema = z.object({
  number: z.int(),
  game: z.string(),
  options: jsonObjectSchema,
  seconds: z.int().nullable(),
  /** Everybody is in one match. In any other round they are split into as many matches as it takes. */
  party: z.boolean(),
  status: z.enum(['scheduled', 'playing', 'done', 'skipped']),
  matches: z.array(
    z.object({
      players: z.array(z.string()),
      /** The room to join or watch, until the match is over. Null for the moment that it takes to open. */
      roomId: z.string().nullable(),
      matchId: z.string().nullable(),
      replayable: z.boolean(),
    }),
  ),
  /** Best first. While a round other than a party mode is played they are live, and count for nothing yet. */
  results: z.array(roundResultSchema),
});
export type NightRound = z.infer<typeof nightRoundSchema>;

/** All of a game night. After the first, a `night` event leaves out the rounds that have not changed. */
export const nightSchema = contestHeadSchema.extend({
  settings: z.object({ advance: z.enum(['auto', 'manual']), breakSeconds: z.int(), introSeconds: z.int() }),
  /** The standings, best first, and then in order of entry. */
  entrants: z.array(nightEntrantSchema),
  /** The players who were removed, and so cannot enter again. */
  removedIds: z.array(z.string()),
  /** Those past `roundCount` in an earlier event have been dropped. */
  rounds: z.array(nightRoundSchema),
  roundCount: z.int(),
  /** The current round is over. The next round follows, or after the last, the podium. */
  betweenRounds: z.boolean(),
  /** When that happens by itself, by the server's clock. */
  nextRoundAt: z.iso.datetime().nullable(),
  winners: z.array(z.string()),
});
export type Night = z.infer<typeof nightSchema>;

/** A group's players over all its finished nights, best first. */
export const nightTableSchema = z.object({
  players: z.array(
    z.object({
      playerId: z.string(),
      name: z.string(),
      rank: z.int(),
      points: z.int(),
      nights: z.int(),
      wins: z.int(),
    }),
  ),
});
export type NightTable = z.infer<typeof nightTableSchema>;

/** The room that is open for this player now, if there is one. */
export function nightRoomOf({ rounds, round }: Night, playerId: string | undefined): string | undefined {
  const own = rounds[round - 1]?.matches.find(({ players }) => players.some((id) => id === playerId));
  return own?.roomId ?? undefined;
}

export type RoundChoice = RoundSpec & { game: string };

/** The ways to play these games in a night, with the party modes first. */
export function roundChoices(specs: readonly GameSpec[]): RoundChoice[] {
  return specs
    .flatMap(({ id: game, title, rounds }) =>
      (rounds ?? [{ title, options: {} }]).map((round): RoundChoice => ({ ...round, game })),
    )
    .sort((a, b) => Number(b.party ?? false) - Number(a.party ?? false));
}

/** Each party mode twice. It begins with a real-time one, and those without ticks are a rest after it. */
export function defaultRounds(specs: readonly GameSpec[]): RoundChoice[] {
  const partyModes = (isRealtime: boolean): RoundChoice[] =>
    roundChoices(specs.filter(({ tables }) => isRealtime === (tables !== undefined))).filter(
      ({ party }) => party,
    );
  const realtime = partyModes(true);
  const once = [...realtime.slice(0, 1), ...partyModes(false), ...realtime.slice(1)];
  return [...once, ...once].slice(0, LIMITS.nightRounds);
}
