import { z } from 'zod';
import { resultSchema, seatKindSchema } from './record.ts';
import { hashSchema } from './text.ts';

export const visibilitySchema = z.enum(['public', 'unlisted']);
export type Visibility = z.infer<typeof visibilitySchema>;

export const seatSchema = z.object({
  name: z.string(),
  connected: z.boolean(),
  /** Null for the house, and for a rival. */
  playerId: z.string().nullable(),
  kind: seatKindSchema,
  /** Has asked for the next match. */
  ready: z.boolean(),
  /** Gave up the seat, or was away for too long. */
  left: z.boolean(),
  /** In a party match: the number of its colour and shape, from 0. It stays the player's from one match to the next. */
  emblem: z.int().optional(),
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
  /** A room holds a run of matches. Each exists from the moment that its lobby opens. */
  matchId: z.string(),
  /** Rises each time the room is restored. Order snapshots by it and then by `seq`, and drop older ones. */
  epoch: z.int(),
  seq: z.int(),
  /** `waiting` is a lobby or a countdown. Ticks advance only in `playing`. */
  phase: z.enum(['waiting', 'playing', 'paused', 'over']),
  seedHash: hashSchema,
  /** For an installed game: the hash of the package that this match is played with. */
  package: hashSchema.optional(),
  /** The seats that may act now, in a game that says so. */
  toMove: z.array(z.int()).optional(),
  /** By seat. `kind` is `person`, `bot` or `house`, and `ready` has asked for the next match. */
  seats: z.array(seatSchema),
  /** When many come and go, it is updated twice a second. */
  spectators: z.int(),
  /** True while the match waits for players, false in a countdown and after it. */
  lobby: z.boolean(),
  /** A match starts when this many players are seated and connected. The house is not counted. */
  capacity: z.int(),
  /** The fewest with whom it can be started. */
  minPlayers: z.int(),
  /** Latecomers, who will play in the next match. */
  queue: z.array(seatSchema),
  /** The player who has been there longest. Empty in a tournament's room. */
  creatorId: z.string(),
  visibility: visibilitySchema,
  inviteOnly: z.boolean(),
  /** Whether others may watch. */
  spectating: z.boolean(),
  /** The match goes on its players' pages, and may be ranked. In a lobby, whether it would if it started now. */
  counts: z.boolean().optional(),
  /** It changes its players' ratings. */
  rated: z.boolean().optional(),
  /** Some of the match was played with spectating off, so its replay and record are for its players alone. */
  privateReplay: z.boolean().optional(),
  /** The match kept the layout of the one before. */
  restarted: z.boolean().optional(),
  /** `storage` means that the server cannot save. */
  pausedBy: z.enum(['player', 'absence', 'storage', 'organiser']).optional(),
  /** The time that was left when the snapshot was made. `show-up` is a tournament's wait for its players, or the time in which a game is explained. */
  timer: z
    .object({ kind: z.enum(['countdown', 'turn', 'show-up']), remainingMs: z.int(), totalMs: z.int() })
    .optional(),
  tournament: tournamentRefSchema.optional(),
  /** Marks a game night's room. Like a tournament's, it has reserved seats and holds one match. */
  night: z.object({ id: z.string(), round: z.int() }).optional(),
  /** In a night's turn-based round other than a party mode: the time that it had left when the snapshot was made. Absent in a pause. */
  roundLeftMs: z.int().optional(),
  /** The match is in a party mode: it waits for nobody, and can be played from pads. */
  party: z.boolean().optional(),
  /** A quick match has found nobody for a while, and `room:start` can bring in rivals. */
  offersRivals: z.boolean().optional(),
  /** A score attack's match ends at this tick, with the reason `time`. The ticks left are this less `view.tick`. */
  timeLimitTicks: z.int().optional(),
  /** Comes once the match is over. */
  result: resultSchema.optional(),
  /** Comes once the match is over. `seedHash` is its hash. */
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
  private?: unknown;
}

/** A player's seat in the current match. Undefined for a spectator, a latecomer or one who has left. */
export function seatOf({ seats }: Pick<Envelope, 'seats'>, playerId: string | undefined): number | undefined {
  const seat = seats.findIndex((each) => each.playerId === playerId && !each.left);
  return seat < 0 ? undefined : seat;
}

/** Whether the room belongs to a contest, so that its one match cannot be paused, restarted or played again. */
export function isContestRoom({ tournament, night }: Pick<Envelope, 'tournament' | 'night'>): boolean {
  return tournament !== undefined || night !== undefined;
}
