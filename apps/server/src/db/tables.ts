import type { Listeners, Submission } from '@fairground/protocol';
import type { Kysely } from 'kysely';

/** Times are milliseconds since 1970, flags are 0 or 1, and JSON is text. */
export interface Tables {
  players: {
    id: string;
    name: string;
    bot: number;
    created_at: number;
    standing: Restriction | null;
    /** A random id, shared by the players who signed up from one address in one hour. */
    signup_group: string | null;
    /** For a bot, the person whose key it runs with. */
    owner_id: string | null;
  };
  /** One for each session. */
  tokens: {
    hash: string;
    player_id: string;
    created_at: number;
    device: string | null;
    expires_at: number | null;
  };
  /** A player without one is a guest. It has a username and a password, or single sign-on, or both. */
  logins: {
    player_id: string;
    username: string | null;
    password_hash: string | null;
    /** The issuer, a space, and its id for the person. */
    oidc_subject: string | null;
    organiser: number;
    /** Null until a generated login is first used. */
    signed_in_at: number | null;
  };
  bot_keys: { player_id: string; hash: string; created_at: number };
  groups: { id: string; name: string; created_at: number };
  group_organisers: { group_id: string; player_id: string };
  /** The only table that holds real names. */
  group_members: {
    group_id: string;
    player_id: string;
    real_name: string;
    /** The name as the roster had it, which stays when an organiser corrects the real name. */
    roster_name: string;
    /** A hash of the school's id or e-mail address for the pupil, if the roster had one. */
    roster_id: string | null;
  };
  transfers: { player_id: string; hash: string; expires_at: number };
  /** Open rooms only. In a cluster, the owner is a lease. */
  rooms: { id: string; epoch: number; data: string; owner: string | null };
  /** The leases of a cluster's nodes, by the database's clock. */
  nodes: {
    lease: string;
    node: string;
    started_at: number;
    expires_at: number;
    rooms: number;
    sockets: number;
  };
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
    /** For a challenge's match, which has no room, the challenge's id. */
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
    /** 0 if only its players may see it. */
    watchable: number;
    /** Set for a finished match that anyone may find. */
    listed_ms: number | null;
    /** What the record and the frames take up, once the match is over. */
    record_bytes: number | null;
    frame_bytes: number | null;
    /** One of `PRUNED`. It is set before the rows go, so that nobody reads half of them. */
    pruned: number;
    /** For an installed game. */
    package: string | null;
  };
  /** Each `.fgame` file that anything refers to, by its SHA-256. `free_text` says that players can type into its matches. */
  packages: { hash: string; api: number; manifest: string; free_text: number; stored_at: number };
  /** The files themselves, in base64. */
  package_parts: { hash: string; position: number; data: string };
  /** `failure` is why the server last switched the game off. */
  installed_games: { id: string; package: string; installed_at: number; failure: string | null };
  /** Games that players have handed in. `id` is a secret of the admin's, and `package` is cleared once the admin has answered. */
  submissions: {
    id: string;
    player_id: string;
    game: string;
    title: string;
    package: string | null;
    status: Submission['status'];
    note: string | null;
    created_at: number;
  };
  match_seats: { match_id: string; seat: number; player_id: string | null; name: string; kind: string };
  log_entries: { match_id: string; position: number; entry: string };
  /** Only for the matches that open rooms show. */
  checkpoints: { match_id: string; data: string };
  /** `data` is a line for each frame: its time, a space and its base64. */
  frames: {
    match_id: string;
    position: number;
    opens_segment: number;
    first_ms: number;
    last_ms: number;
    last_tick: number;
    codec: number;
    markers: string | null;
    data: string;
  };
  /** The author is kept apart from the layout, so that a name can be changed or erased. */
  scenes: {
    id: string;
    player_id: string;
    author: string;
    layout: string;
    created_at: number;
    hidden_at: number | null;
  };
  /** Each player's listed matches, with the board and score of a ranked one. */
  history: {
    player_id: string;
    ended_at: number;
    match_id: string;
    seat: number;
    board: string | null;
    score: number | null;
    time_ms: number | null;
  };
  /** The leaderboards: each player's best on each board, in each period. */
  bests: {
    board: string;
    period: string;
    player_id: string;
    /** The score's negative, so that the whole order ascends and one index serves it. */
    minus_score: number;
    /** 0 on a board that has no times. */
    time_ms: number;
    ended_at: number;
    match_id: string;
    seat: number;
    /** Null until the match has been re-run. Then `score/time` as the re-run gave them, or empty if it failed. */
    rerun: string | null;
  };
  /** Contests of every kind. A game night's `format` is `night`, and a challenge's is `challenge`. */
  tournaments: {
    id: string;
    organiser_id: string;
    group_id: string | null;
    title: string;
    game: string;
    format: string;
    players: string;
    visibility: string;
    settings: string;
    layout_seed: string;
    status: string;
    round: number;
    between_rounds: number;
    next_round_at: number | null;
    created_at: number;
    changed_at: number;
    ended_at: number | null;
    /** 1 once its entrants have their final places. */
    placed: number | null;
    /** JSON of the package that each of its installed games had when it was made. */
    packages: string | null;
  };
  /** Names are read from `players`, so that they can be changed or erased. */
  entrants: {
    tournament_id: string;
    player_id: string;
    position: number;
    status: string;
    seed: number | null;
    forgiven: number;
    emblem: number | null;
    /** Both are set when the contest finishes. */
    place: number | null;
    points: number | null;
  };
  /** A contest's matches so far. In a tournament, who plays in each follows from the seeds and the verdicts. */
  bouts: {
    tournament_id: string;
    round: number;
    slot: number;
    attempt: number;
    room_id: string | null;
    match_id: string | null;
    hurried: number;
    progress: string | null;
    verdict: string | null;
    /** In any other contest: JSON of its entrants' positions. */
    positions: string | null;
  };
  /** `player_id` is the entrant: a bot's owner, or else the bot. */
  attempts: {
    challenge_id: string;
    player_id: string;
    number: number;
    started_at: number;
    active_at: number;
    ended_at: number | null;
    /** The mean so far, in which a match that has not been played counts as lost. */
    score: number;
    /** Raised whenever a runner takes it up, so that an earlier runner stores nothing more. */
    epoch: number;
    /** Of the match in hand: how many steps have been played, and JSON of their answers. */
    steps: number;
    answers: string;
  };
  /** An attempt's finished matches. `verified` is null until the record has been run again. */
  attempt_matches: {
    match_id: string;
    challenge_id: string;
    player_id: string;
    number: number;
    position: number;
    score: number;
    failure: string | null;
    verified: number | null;
  };
  /** Each player's Glicko-2 rating on each rated board, and their last duel on it. */
  ratings: {
    player_id: string;
    board: string;
    rating: number;
    deviation: number;
    volatility: number;
    provisional: number;
    wins: number;
    draws: number;
    losses: number;
    /** How many rows it has in `opponents`. */
    opponents: number;
    ended_at: number;
    day: string;
    week: string;
    match_id: string;
  };
  /** Whom each rating has met, and the points that it has gained from each of them, less those lost. */
  opponents: { player_id: string; board: string; opponent_id: string; gained: number };
  /** What each rated duel did to each seat's rating, in whole points. */
  rating_changes: {
    match_id: string;
    seat: number;
    player_id: string;
    old_rating: number;
    new_rating: number;
    provisional: number;
  };
  /** One row. `token` is the generated admin token, and `revision` counts what admins have done. */
  admin_state: {
    id: number;
    token: string | null;
    revision: number;
    boards_since: number | null;
    /** Signs the arcade's cookies. */
    pass_key: string | null;
    /** Those of the `ArcadeSettings` that the host has changed. */
    settings: string | null;
    /** JSON of when and why the latest backup failed, or of null. */
    backup_failure: string | null;
  };
  /** `id` is the revision that the entry made. `player_ids` has spaces between. */
  audit_log: {
    id: number;
    at: number;
    action: string;
    subject: string | null;
    detail: string | null;
    player_ids: string;
    /** Null for the admin. */
    actor_id: string | null;
  };
  /** For each thing that expires, how long the server has run since it began to wait. */
  expiries: { subject: string; waited_ms: number };
  /** How many things of each kind have been deleted to meet its budget. */
  deletions: { kind: string; of_bots: number; of_people: number; last_at: number };
  barred_names: { hash: string; created_at: number };
  /** Rooms that the admin has closed, for their nodes to act on. */
  room_closures: { room_id: string; unseen: number };
}

/** Why a player may not play. */
export type Restriction = 'banned' | 'erased';

export const PRUNED = { nothing: 0, frames: 1, everything: 2 } as const;

export type Db = Kysely<Tables>;

/** An advisory lock that PostgreSQL drops as soon as this process dies, and so tells the other nodes of that. */
export interface ProcessLock {
  readonly key: number;
  /** Fires when its connection fails. The lock is taken again before the next write. */
  readonly losses: Listeners<void>;
}

/** Reads go through a connection of their own, so that a long one holds up no commit. */
export interface Database {
  engine: 'sqlite' | 'postgres';
  writer: Db;
  reader: Db;
  /** For leases: short queries that wait behind no read or commit, and fail soon. On SQLite it is the writer. */
  urgent: Db;
  /** PostgreSQL only. */
  processLock?: ProcessLock;
  /** Rejects with the cause, unless a commit would be stored now. */
  checkWritable(): Promise<void>;
  /** Set for good once SQLite's file is known to be damaged. It says what to do, and names no path. */
  readonly damage?: string;
  /** Puts a failure during start-up into words for the host. */
  explain(error: unknown): Error;
  /** SQLite only: a quicker writer, for a transaction that reads nothing and looks at no statement's result. */
  pipeline?: Db;
  close(): Promise<void>;
}
