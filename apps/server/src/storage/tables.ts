import type { Kysely } from 'kysely';

/** Times are milliseconds since 1970, flags are 0 or 1, and JSON is text. */
export interface Tables {
  players: { id: string; name: string; bot: number; created_at: number };
  tokens: { hash: string; player_id: string; created_at: number };
  transfers: { player_id: string; hash: string; expires_at: number };
  /** Open rooms only. */
  rooms: { id: string; epoch: number; data: string };
  /** A ring of slots for each player in an open room. */
  accepted_actions: {
    room_id: string;
    player_id: string;
    slot: number;
    serial: number;
    action_id: string;
    ack: string;
  };
  matches: {
    id: string;
    room_id: string;
    game: string;
    visibility: string;
    origin: string;
    header: string;
    seed: string;
    created_at: number;
    ended_at: number | null;
    result: string | null;
    log_hash: string | null;
    state_hash: string | null;
  };
  match_seats: { match_id: string; seat: number; player_id: string | null; name: string; kind: string };
  log_entries: { match_id: string; position: number; entry: string };
  /** Running matches only. */
  checkpoints: { match_id: string; data: string };
  /** `data` is base64 frames, one a line. */
  frames: {
    match_id: string;
    epoch: number;
    first_seq: number;
    first_tick: number;
    last_tick: number;
    keyframe: number;
    codec: number;
    data: string;
  };
  /** The author is kept apart from the layout, so that a name can be changed or erased. */
  scenes: { id: string; player_id: string; author: string; layout: string; created_at: number };
}

export type Db = Kysely<Tables>;

/** Reads go through a connection of their own, so that a long one holds up no commit. */
export interface Database {
  writer: Db;
  reader: Db;
  close(): Promise<void>;
}
