import { z } from 'zod';
import { TOURNAMENT_FORMATS } from '../game-spec.ts';
import { jsonObjectSchema } from '../record.ts';
import { contestHeadSchema } from './contest.ts';

/** A round robin's points. A bye is worth none, since everybody gets one. */
export const POINTS = { win: 3, draw: 1 } as const;

/** People and bots never meet in a tournament. Its organiser can be either. */
export const TOURNAMENT_PLAYERS = ['people', 'bots'] as const;

/** What the organiser chose, with the defaults filled in. It never changes. */
export const tournamentSettingsSchema = z.object({
  /** The game's options for every match. RPS: `wins` for people, `throws` for bots, and `turnSeconds`. */
  options: jsonObjectSchema,
  /** `auto` begins a round `breakSeconds` after the last one ends. `manual` waits for the `next` command. */
  advance: z.enum(['auto', 'manual']),
  breakSeconds: z.int(),
  /** How long a match waits for an entrant, who then forfeits it. */
  showUpSeconds: z.int(),
  /** The longest that a real-time match lasts. Null for a game without ticks. */
  playSeconds: z.int().nullable(),
});
export type TournamentSettings = z.infer<typeof tournamentSettingsSchema>;

/** A tournament's line in a list. Its page is `/tournaments/ID`. */
export const tournamentSummarySchema = contestHeadSchema.extend({
  game: z.string(),
  format: z.enum(TOURNAMENT_FORMATS),
  players: z.enum(TOURNAMENT_PLAYERS),
  settings: tournamentSettingsSchema,
});
export type TournamentSummary = z.infer<typeof tournamentSummarySchema>;

/** An entrant, with their line in the standings. */
export const entrantSchema = z.object({
  playerId: z.string(),
  name: z.string(),
  /** `eliminated` is for a knockout. One who withdraws or is removed before the start is not listed at all. */
  status: z.enum(['in', 'eliminated', 'withdrawn', 'removed']),
  /** Forfeited their last match, so the next waits for them only briefly. Playing, or entering again, clears it. */
  absent: z.boolean(),
  /** Their place in the draw, from 1, which is made by lot at the start. */
  seed: z.int().nullable(),
  /** Has taken a seat in at least one match. */
  seated: z.boolean().optional(),
  /**
   * Equals share a rank. Null before the start, once withdrawn or removed, for one who never took a seat, and for all
   * in a score attack that ended with nothing scored.
   */
  rank: z.int().nullable(),
  /** Matches decided, forfeits included and byes not. */
  played: z.int(),
  wins: z.int(),
  draws: z.int(),
  losses: z.int(),
  /** How many of their matches they forfeited. */
  forfeits: z.int(),
  /** A round robin's `POINTS`, the rounds got through in a knockout, or a score attack's score (live as it runs). */
  points: z.number(),
  /** The game's own score (in RPS, throws won and lost), over the duels that were played out. */
  scoreFor: z.number(),
  scoreAgainst: z.number(),
  /** In a score attack of a game that ranks by time too: the lower wins between equal scores. */
  timeMs: z.number().nullable(),
});
export type Entrant = z.infer<typeof entrantSchema>;

/** One match of a pairing. `replayable` is false if it never began, or once its replay is cleared away. */
const pairedMatchSchema = z.object({
  matchId: z.string().nullable(),
  /** In the order of the pairing's `players`, and up to a second old while it runs. Empty until it begins. */
  scores: z.array(z.number()),
  replayable: z.boolean(),
});

/** A duel, a bye, or one entrant's run in a score attack. */
export const pairingSchema = pairedMatchSchema.extend({
  /** Its place in the round, from 0. In a knockout, the winners of slots 2n and 2n + 1 meet in the next round's slot n. */
  slot: z.int(),
  /** Player ids by seat: two, or one in a score attack. Null is nobody (a bye), or while `scheduled`, not yet known. */
  players: z.array(z.string().nullable()),
  /** `waiting` is for its players to take their seats. A cancelled tournament's undecided pairings are `scheduled`. */
  status: z.enum(['scheduled', 'waiting', 'playing', 'done']),
  /** The room to join or watch, while `waiting` or `playing`. Null for the moment that it takes to open. */
  roomId: z.string().nullable(),
  /** The players who are in that room now. */
  present: z.array(z.string()),
  /** Once `done`. `seed` is a knockout tie that its deciders did not break, so the better seed went through. */
  outcome: z.enum(['played', 'draw', 'forfeit', 'bye', 'seed']).nullable(),
  /** Null for a draw, a double forfeit, a round robin's bye and a score attack's run. */
  winner: z.string().nullable(),
  /** The players who did not come, left, stalled, withdrew or were removed. */
  forfeited: z.array(z.string()),
  /** In a knockout, the drawn matches before this one, which is then a decider. */
  drawn: z.array(pairedMatchSchema),
});
export type Pairing = z.infer<typeof pairingSchema>;

export const roundSchema = z.object({ number: z.int(), pairings: z.array(pairingSchema) });
export type Round = z.infer<typeof roundSchema>;

/**
 * All of a tournament. The `tournament` event has this shape too, but after the first it leaves out the rounds that
 * have not changed. The SDK's `followTournament` puts them back.
 */
export const tournamentSchema = tournamentSummarySchema.extend({
  /** For an installed game: the package that every match gets, even once the game is updated or removed. */
  package: z.string().optional(),
  /** The standings, best first. Before the start, the order of entry. */
  entrants: z.array(entrantSchema),
  /** The players who were removed, and so cannot enter again. */
  removedIds: z.array(z.string()).optional(),
  /** Empty before the start, and then every round, those to come included. A score attack has one. */
  rounds: z.array(roundSchema),
  /** The current round is over and another is to come, so the organiser may call it. */
  betweenRounds: z.boolean(),
  /** When the next round begins by itself, by the server's clock. */
  nextRoundAt: z.iso.datetime().nullable(),
  /** Once finished: one player id, several after a tie, or none if nobody played to the end or scored. */
  winners: z.array(z.string()),
});
export type Tournament = z.infer<typeof tournamentSchema>;

export const tournamentPageSchema = z.object({
  tournaments: z.array(tournamentSummarySchema),
  nextCursor: z.string().nullable(),
});
export type TournamentPage = z.infer<typeof tournamentPageSchema>;

/** The pairing whose room is open for this player now, if there is one. */
export function readyMatchOf(
  { rounds, round }: Tournament,
  playerId: string | undefined,
): (Pairing & { roomId: string }) | undefined {
  const pairing = rounds[round - 1]?.pairings.find(({ players }) => players.some((id) => id === playerId));
  return pairing?.roomId ? { ...pairing, roomId: pairing.roomId } : undefined;
}
