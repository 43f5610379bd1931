import type { Checkpoint, FrameChunk, Ranking, RatedDuel, RecordingEnd } from '@fairground/engine';
import {
  jsonObjectSchema,
  seatKindSchema,
  visibilitySchema,
  type ActAck,
  type JsonObject,
  type LogEntry,
  type MatchHeader,
  type MatchResult,
} from '@fairground/protocol';
import { z } from 'zod';

const occupantSchema = z.object({
  playerId: z.string().nullable(),
  name: z.string(),
  kind: seatKindSchema,
  /** In a party room. */
  emblem: z.int().optional(),
});
export type Occupant = z.infer<typeof occupantSchema>;

const memberSchema = occupantSchema.extend({
  playerId: z.string(),
  /** Null for a latecomer. */
  seat: z.int().nullable(),
  ready: z.boolean(),
  /** The seat was given a name that is not its player's. */
  hasOwnName: z.boolean().optional(),
  /** The player joined with a pad. */
  pad: z.boolean().optional(),
});
export type Member = z.infer<typeof memberSchema>;

const termsSchema = z.object({
  /** The match goes on its players' pages, and on a leaderboard if its game ranks it. */
  counts: z.boolean(),
  rated: z.boolean(),
  /** Anybody may open its replay and its record. */
  watchable: z.boolean(),
});
export type Terms = z.infer<typeof termsSchema>;

/** All that a room must remember beside its match. */
export const roomDataSchema = z.object({
  id: z.string(),
  game: z.string(),
  /** For an installed game: the package that all its matches get. Without it, each gets the newest. */
  package: z.string().optional(),
  options: jsonObjectSchema,
  visibility: visibilitySchema,
  /** `tournament` is for every kind of contest. */
  origin: z.enum(['created', 'quick', 'line', 'tournament']),
  invite: z.string().nullable(),
  spectating: z.boolean(),
  createdAt: z.number(),
  /** In order of arrival. The first has the creator's rights. */
  members: z.array(memberSchema),
  /** Who has, or had, each player's seat in the current match. */
  lineup: z.array(occupantSchema),
  removed: z.array(z.string()),
  pausedByPlayer: z.boolean(),
  /** Whether the next match keeps this one's layout, and whether this one kept the last's. */
  keepLayout: z.boolean(),
  restarted: z.boolean(),
  matchId: z.string(),
  matchBeganAt: z.number(),
  /** Set once the current match has started. */
  terms: termsSchema.optional(),
  /** Set for a contest's room. It is the policy's own data. */
  fixture: jsonObjectSchema.optional(),
});
export type RoomData = z.infer<typeof roomDataSchema>;

/** Undefined for a row that is damaged. */
export function readRoomData(json: string): RoomData | undefined {
  try {
    return roomDataSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

export interface AcceptedAction {
  playerId: string;
  /** Counts the player's accepted actions in the room. */
  serial: number;
  actionId: string;
  ack: ActAck;
}

export type Write =
  | { type: 'room'; id: string; epoch: number; json: string }
  | { type: 'roomClosed'; id: string }
  | { type: 'accepted'; roomId: string; action: AcceptedAction }
  | {
      type: 'match';
      header: MatchHeader;
      seed: string;
      room: Pick<RoomData, 'id' | 'visibility' | 'spectating'> & { origin: RoomData['origin'] | 'challenge' };
      at: number;
    }
  | { type: 'seats'; matchId: string; seats: Occupant[] }
  | { type: 'entry'; matchId: string; position: number; entry: LogEntry }
  | { type: 'checkpoint'; matchId: string; json: string }
  | { type: 'frames'; matchId: string; chunk: FrameChunk }
  | { type: 'archived'; matchId: string }
  | { type: 'watchable'; matchId: string; watchable: boolean }
  | ({ type: 'listed' } & Listing)
  /** What a contest's policy has to store. The contest gives it its meaning. */
  | { type: 'policy'; matchId: string; report: JsonObject }
  | {
      type: 'matchEnded';
      matchId: string;
      result: MatchResult;
      logHash: string;
      stateHash: string;
      at: number;
    };

/** A finished match that anyone may find: on its players' pages, on the TV, and if it is ranked, on a leaderboard. */
export interface Listing {
  matchId: string;
  game: string;
  seats: Occupant[];
  ranking: Ranking | undefined;
  rated: RatedDuel | undefined;
  durationMs: number;
  at: number;
  day: string;
  week: string;
}

export interface StoredMatch {
  header: MatchHeader;
  seed: string;
  checkpoint: Checkpoint | undefined;
  /** The entries after the checkpoint. */
  log: LogEntry[];
  result: MatchResult | undefined;
  recorded: RecordingEnd | undefined;
}

export interface StoredRoom {
  data: RoomData;
  epoch: number;
  match: StoredMatch;
  /** Oldest first. */
  accepted: AcceptedAction[];
}

export interface StoredRoomData {
  id: string;
  /** Undefined if it is damaged. */
  data: RoomData | undefined;
}

/** A server's right to run rooms. One that has lapsed never comes back. */
export interface Lease {
  /** Stored with each of its rooms. Null for a single server. */
  readonly owner: string | null;
  holds(): boolean;
}

/** Whose writes a commit holds. It fails if the room has been claimed since, so a frozen server changes nothing. */
export interface Fence {
  roomId: string;
  epoch: number;
  /** For a room's first commit. */
  isNew: boolean;
  owner: string | null;
}

/** What rooms need from storage. */
export interface RoomStore {
  /** All or nothing, and on disk when it resolves. After a rejection the outcome is unknown. */
  commit(writes: Write[], fence: Fence): Promise<void>;
  openRooms(): Promise<StoredRoomData[]>;
  /**
   * Raises the room's epoch and reads it. In a cluster, the room must be the owner's already, or still at the epoch at
   * which it was seen orphaned. Undefined if it is neither, or has closed.
   */
  claim(roomId: string, owner: string | null, orphanedAt?: number): Promise<StoredRoom | undefined>;
}
