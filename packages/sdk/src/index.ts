// `fairground/client`, as the published package exports it: the generic client, bound to the built-in games.
import * as client from '@fairground/client';
import * as scenes from '@fairground/games/asteroids/scene/index.ts';
import { CATALOG, type SPECS } from '@fairground/games/catalog.ts';
import * as protocol from '@fairground/protocol';
import type { z } from 'zod';

export {
  Challenges,
  followNight,
  followTournament,
  joinCodeHeader,
  Nights,
  parseServerUrl,
  sheetPath,
  Tournaments,
  type ConnectOptions,
  type Status,
} from '@fairground/client';
export type * from '@fairground/games/asteroids/scene/index.ts';
export type * from '@fairground/games/asteroids/spec.ts';
export { SPECS as GAME_SPECS } from '@fairground/games/catalog.ts';
export type * from '@fairground/games/disks/spec.ts';
export type * from '@fairground/games/dragon/map.ts';
export type * from '@fairground/games/dragon/spec.ts';
export { opensCommitment } from '@fairground/games/rps/commitment.ts';
export type * from '@fairground/games/rps/spec.ts';
export { MOVES } from '@fairground/games/rps/spec.ts';
export type { DrawAudit } from '@fairground/games/vending/audit.ts';
export type * from '@fairground/games/vending/spec.ts';
export { VendingWitness, type EvidenceStore } from '@fairground/games/vending/witness.ts';
export type * from '@fairground/protocol';
export { ERRORS, hasEnded, KEYS, LIMITS, nightRoomOf, PROTOCOL_VERSION, seatOf } from '@fairground/protocol';

type BuiltIn = (typeof SPECS)[number];
type SpecOf<Id extends GameId> = Extract<BuiltIn, { id: Id }>;

export type GameId = BuiltIn['id'];
export type OptionsOf<Id extends GameId> = z.input<SpecOf<Id>['options']>;
export type ActionOf<Id extends GameId = GameId> = z.output<SpecOf<Id>['action']>;
/** Narrow it with `snapshot.game === 'rps'`. */
export type Snapshot = protocol.Snapshot<BuiltIn>;
export type SnapshotOf<Id extends GameId> = Extract<Snapshot, { game: Id }>;
/** A spec with nothing that tells one game's types from another's. */
export type KnownSpec = Omit<protocol.GameSpec, 'snapshot' | 'action'> & {
  id: GameId;
  action: z.ZodType<ActionOf>;
};
export type AdminScene = protocol.AdminScene<scenes.Scene>;

/** For a client of installed games: `new Connection<AnyGame>(...)`. Their views are checked as they come, and have no types. */
export type AnyGame = protocol.GameSpec;

export type Room<Spec extends AnyGame = BuiltIn> = client.Room<Spec>;
export type Moment<Spec extends AnyGame = BuiltIn> = client.Moment<Spec>;
export type LiveTournament = client.LiveTournament<BuiltIn>;
export type ReadyMatch = client.ReadyMatch<BuiltIn>;
export type PlaybackState = client.PlaybackState<Take>;

export const REQUESTS = protocol.requestsFor(CATALOG);
export type RequestPayload<Name extends protocol.RequestName> = protocol.RequestPayload<Name> &
  (Name extends 'room:create' | 'room:quick' ? { game: GameId } : unknown);

export const SERVER_EVENTS = protocol.serverEventsFor(CATALOG);
export type ServerEventName = protocol.ServerEventName | 'snapshot';
export type ServerEvent<Name extends ServerEventName> = z.output<(typeof SERVER_EVENTS)[Name]>;

/** The JSON Schemas of every socket event, and of each game's parts. */
export function eventSchemas(): protocol.EventSchemas {
  return protocol.eventSchemas(CATALOG);
}

/** One player's, or one spectator's, live connection to an arcade. */
export class Connection<Spec extends AnyGame = BuiltIn> extends client.Connection<Spec> {
  constructor(options: client.ConnectOptions) {
    super(options, client.publishedSchemas(CATALOG, new Api(options.url, options.token, options.joinCode)));
  }
}

/** A match's recording, finished or still growing. */
export class Replay<Spec extends AnyGame = BuiltIn> extends client.Replay<Spec> {
  static async open<Spec extends AnyGame = BuiltIn>(
    api: Api,
    matchId: string,
  ): Promise<protocol.Reply<{ replay: Replay<Spec> }>> {
    const index = await api.replayIndex(matchId);
    return index.ok
      ? { ok: true, replay: new Replay<Spec>(api, index.value, client.publishedSchemas(CATALOG, api)) }
      : index;
  }
}

/** Plays a recording against the clock. */
export class Playback extends client.PlaybackBase<BuiltIn, Take> {
  protected createSource(snapshot: Snapshot): Take {
    return new Take(this, snapshot);
  }
}

const NO_LINK: client.RoomLink = {
  online: false,
  ended: true,
  request: () => Promise.resolve(protocol.refuse('not_seated', 'A replay can only be watched.')),
  socket: { emit: () => undefined },
};

/** A recording from one seek to the next, as a room that can only be watched, so that one program can follow either. */
export class Take extends client.Room<BuiltIn> {
  private readonly takeId = protocol.randomId();

  constructor(
    readonly playback: Playback,
    snapshot: Snapshot,
  ) {
    super(NO_LINK, snapshot, () => undefined);
  }

  override get id(): string {
    return this.takeId;
  }
}

/** The HTTP routes. Every answer is parsed, and a failure is a value. */
export class Api extends client.Api {
  /** Stores a scene, which needs a token. */
  createScene(scene: scenes.Scene): client.Answer<{ id: string }> {
    return scenes.storeScene(this, scene);
  }

  scene(id: string): client.Answer<scenes.StoredScene> {
    return scenes.fetchScene(this, id);
  }

  randomScene(author: string): client.Answer<scenes.Scene> {
    return scenes.fetchRandomScene(this, author);
  }

  /** A route for each of the scene's aliens. */
  animateScene(scene: scenes.Scene): client.Answer<scenes.SceneAnimation> {
    return scenes.fetchAnimation(this, scene);
  }
}
