import { z } from 'zod';
import { anyGameSchema } from '../catalog.ts';
import { LIMITS } from '../limits.ts';
import { jsonObjectSchema, matchMarkSchema } from '../record.ts';
import { contestHeadSchema, NEW_CONTEST } from './contest.ts';

export const CHALLENGE_DEFAULTS = { matches: 10, attempts: 3, playSeconds: 120 };

const time = z.iso.datetime();

export const deadlineSchema = z.object({
  closesAt: z.iso.datetime({
    offset: true,
    error: 'must be a time with its zone, such as 2030-05-31T16:00:00+02:00',
  }),
});

export const newChallengeSchema = deadlineSchema.extend({
  ...NEW_CONTEST,
  game: anyGameSchema,
  /** The game's options, for one player. */
  options: jsonObjectSchema.default({}),
  matches: z.int().min(1).max(LIMITS.challengeMatches).default(CHALLENGE_DEFAULTS.matches),
  attempts: z.int().min(1).max(LIMITS.challengeAttempts).default(CHALLENGE_DEFAULTS.attempts),
  /** The game time after which a real-time match ends. */
  playSeconds: z.int().min(1).max(LIMITS.challengeSeconds).default(CHALLENGE_DEFAULTS.playSeconds),
});
export type NewChallenge = z.input<typeof newChallengeSchema>;

/** A bot's owner, or else the bot itself. */
const challengeEntrantSchema = z.object({
  playerId: z.string(),
  name: z.string(),
  /** From 1. Equals share a rank. */
  rank: z.int(),
  /** The mean over the matches of the best attempt, in which a match that was not played counts as lost. */
  score: z.number(),
  /** How many have been begun. */
  attempts: z.int(),
  /** For the leaders, once the challenge is over. */
  bestMatchId: z.string().optional(),
});

export const challengeSchema = contestHeadSchema.omit({ round: true }).extend({
  game: z.string(),
  /** For an installed game: the package that every attempt gets. */
  package: z.string().optional(),
  options: jsonObjectSchema,
  matches: z.int(),
  attempts: z.int(),
  /** Null for a game without ticks. */
  playSeconds: z.int().nullable(),
  closesAt: time,
  /** The best first. */
  entrants: z.array(challengeEntrantSchema),
  /** What some simple bots score on the same seeds. They come a little after the challenge is made. */
  baselines: z.array(z.object({ name: z.string(), score: z.number() })),
  /** Null until every deadline has passed. */
  seeds: z.array(z.string()).nullable(),
});
export type Challenge = z.infer<typeof challengeSchema>;

const attemptSchema = z.object({
  /** From 1. */
  number: z.int(),
  startedAt: time,
  /** Null while it has matches left to play. */
  endedAt: time.nullable(),
  score: z.number(),
  /** `verified` is null until the server has run the match's record again. */
  matches: z.array(matchMarkSchema.extend({ verified: z.boolean().nullable(), hasReplay: z.boolean() })),
});
export type Attempt = z.infer<typeof attemptSchema>;

export const attemptListSchema = z.object({
  /** This entrant's own deadline. */
  closesAt: time,
  /** False once it is too late for them to begin an attempt, or to finish one. */
  isInTime: z.boolean(),
  attempts: z.array(attemptSchema),
});
export type AttemptList = z.infer<typeof attemptListSchema>;

const markSchema = z.object({
  playerId: z.string(),
  name: z.string(),
  /** For a group's member. */
  realName: z.string().nullable(),
  username: z.string().nullable(),
  /** These three are null for one who has handed in nothing. `handedInAt` is when the best attempt began. */
  rank: z.int().nullable(),
  score: z.number().nullable(),
  handedInAt: time.nullable(),
  attempts: z.int(),
  /** Of the best attempt: the matches that were played, and of those, the ones that the bot lost by failing. */
  played: z.int(),
  failed: z.int(),
  /** Every match of the best attempt has been run again, with the same result. */
  verified: z.boolean(),
  closesAt: time,
});
export type Mark = z.infer<typeof markSchema>;

/** For a group, every member has a row. */
export const markListSchema = z.object({ marks: z.array(markSchema) });
