import { z } from 'zod';
import { resultSchema, seatKindSchema } from './record.ts';
import { hashSchema } from './text.ts';

export const visibilitySchema = z.enum(['public', 'unlisted']);
export type Visibility = z.infer<typeof visibilitySchema>;

export const seatSchema = z.object({
  name: z.string(),
  connected: z.boolean(),
  /** Null for the house. */
  playerId: z.string().nullable(),
  kind: seatKindSchema,
  /** Has asked for the next match. */
  ready: z.boolean(),
  /** Gave up the seat, or was away for too long. */
  left: z.boolean(),
});
export type Seat = z.infer<typeof seatSchema>;

/** Marks a tournament's room. Its seats are reserved, it holds one match, and nobody has the creator's rights. */
const tournamentRefSchema = z.object({ id: z.string(), round: z.int(), slot: z.int() });

/** A name as plain text, where there is no room for a badge. */
export function markedName({ name, kind }: Pick<Seat, 'name' | 'kind'>): string {
  return kind === 'bot' ? `${name} [bot]` : name;
}

/** The part of a snapshot that is the same for every game. */
export const envelopeSchema = z.object({
  roomId: z.string(),
  matchId: z.string(),
  epoch: z.int(),
  seq: z.int(),
  phase: z.enum(['waiting', 'playing', 'paused', 'over']),
  seedHash: hashSchema,
  seats: z.array(seatSchema),
  spectators: z.int(),
  /** True while the match waits for players, false in a countdown and after it. */
  lobby: z.boolean(),
  /** How many players the room can seat, and how many a match needs. The house is not counted. */
  capacity: z.int(),
  minPlayers: z.int(),
  /** Latecomers, who will play in the next match. */
  queue: z.array(seatSchema),
  /** Empty in a tournament's room. */
  creatorId: z.string(),
  visibility: visibilitySchema,
  inviteOnly: z.boolean(),
  /** Whether others may watch. */
  spectating: z.boolean(),
  /** Whether the match goes on its players' pages and may be ranked, and whether it changes their ratings. */
  counts: z.boolean().optional(),
  rated: z.boolean().optional(),
  /** Some of the match was played with spectating off, so its replay and record are for its players alone. */
  privateReplay: z.boolean().optional(),
  /** The match kept the layout of the one before. */
  restarted: z.boolean().optional(),
  pausedBy: z.enum(['player', 'absence', 'storage', 'organiser']).optional(),
  /** The time that was left when the snapshot was made. `show-up` is a tournament lobby's wait for its players. */
  timer: z
    .object({ kind: z.enum(['countdown', 'turn', 'show-up']), remainingMs: z.int(), totalMs: z.int() })
    .optional(),
  tournament: tournamentRefSchema.optional(),
  /** A score attack's match ends at this tick, with the reason `time`. The ticks left are this less `view.tick`. */
  timeLimitTicks: z.int().optional(),
  /** These two come once the match is over. */
  result: resultSchema.optional(),
  seed: hashSchema.optional(),
});
export type Envelope = z.infer<typeof envelopeSchema>;
export type Phase = Envelope['phase'];

/** A snapshot as the parts that know no game handle it. */
export interface RawSnapshot extends Envelope {
  game: string;
  options: object;
  stage?: unknown;
  view: object;
}

/** A player's seat in the current match. Undefined for a spectator, a latecomer or one who has left. */
export function seatOf({ seats }: Pick<Envelope, 'seats'>, playerId: string | undefined): number | undefined {
  const seat = seats.findIndex((each) => each.playerId === playerId && !each.left);
  return seat < 0 ? undefined : seat;
}
