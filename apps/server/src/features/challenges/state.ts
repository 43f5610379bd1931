// A challenge is stored as any contest is. Its `nextRoundAt` is its last deadline, and an entry's `points` its best attempt's score.
import { rungOf } from '@fairground/engine';
import { hashText, jsonObjectSchema, type GameSpec } from '@fairground/protocol';
import { z } from 'zod';
import type { StoredKind } from '../contests/kind.ts';
import type { ContestState } from '../contests/state.ts';
import type { Contests } from '../contests/store.ts';

const fieldsSchema = z.object({
  format: z.literal('challenge'),
  settings: z.object({
    /** As the organiser gave them, so that a ladder of opponents can fill in the rest. */
    options: jsonObjectSchema,
    /** One for each match. They are a secret until the last deadline. */
    seeds: z.array(z.string()),
    attempts: z.int(),
    playSeconds: z.int().nullable(),
    /** What a match counts for if the bot fails it, or never plays it. */
    lostScore: z.number(),
    closesAt: z.number(),
    /** Later deadlines, by entrant. */
    extensions: z.record(z.string(), z.number()),
    /** Null until they have been played. */
    baselines: z.array(z.object({ name: z.string(), score: z.number() })).nullable(),
  }),
});
export type ChallengeFields = z.infer<typeof fieldsSchema>;
export type ChallengeState = ContestState<ChallengeFields>;

interface Line {
  playerId: string;
  name: string;
  /** Null for a player who is banned or erased. */
  rank: number | null;
  points: number;
}

export interface RankedChallenge {
  state: ChallengeState;
  /** The best first. */
  entrants: Line[];
}

type Kind = StoredKind<ChallengeFields, RankedChallenge>;
export type Challenges = Contests<ChallengeFields, RankedChallenge, Kind>;

/** They go up the game's ladder of opponents in order, so each rung is met about as often. */
export function drawSeeds(spec: GameSpec, secret: string, count: number): string[] {
  const seeds: string[] = [];
  for (let tries = 0; seeds.length < count; tries++) {
    const seed = hashText(`${secret} ${tries}`);
    if (rungOf(spec, seed) === rungOf(spec, seeds.length + 1)) seeds.push(seed);
  }
  return seeds;
}

export function deadlineOf({ settings: { closesAt, extensions } }: ChallengeState, playerId: string): number {
  return Math.max(closesAt, Object.hasOwn(extensions, playerId) ? (extensions[playerId] ?? 0) : 0);
}

/** An attempt's score, from those of the matches that it has played. */
export function meanScore(
  { seeds, lostScore }: ChallengeFields['settings'],
  scores: readonly number[],
): number {
  const total = scores.reduce((sum, score) => sum + score, lostScore * (seeds.length - scores.length));
  return total / seeds.length;
}

export function rank(state: ChallengeState): RankedChallenge {
  const sorted = state.entries.toSorted((a, b) => (b.points ?? 0) - (a.points ?? 0));
  const scores = sorted.flatMap(({ gone, points }) => (gone ? [] : (points ?? 0)));
  const entrants = sorted.map(({ playerId, name, gone, points }) => ({
    playerId,
    name,
    rank: gone ? null : scores.indexOf(points ?? 0) + 1,
    points: points ?? 0,
  }));
  return { state, entrants };
}

export const CHALLENGE: Kind = {
  name: 'challenge',
  formats: ['challenge'],
  ownSchema: fieldsSchema,
  notFound: 'challenge_not_found',
  advance(state) {
    // A ban that has been lifted must not cost a term's work.
    for (const entry of state.entries) entry.status = 'in';
    state.nextRoundAt = Math.max(state.settings.closesAt, ...Object.values(state.settings.extensions));
  },
  describe: rank,
};
