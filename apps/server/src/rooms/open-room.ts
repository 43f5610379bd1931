import type { Game } from '@fairground/engine';
import type { Reply, RoomSummary } from '@fairground/protocol';
import type { Command } from './command.ts';
import type { RoomData } from './store.ts';

/** What a room takes of the server. */
export interface RoomCost {
  /** An estimate of its memory. */
  bytes: number;
  /** It is real-time, and runs or could begin to at any moment. */
  mayTick: boolean;
}

/** A room with its match and its timers, as measured, and an estimate for one with a full arena. */
const ROOM_BYTES = { usual: 40_000, party: 200_000 };

/** What a new room costs. */
export function costOf(game: Game, houseBytes: number = 0): RoomCost {
  return { bytes: ROOM_BYTES[game.party ? 'party' : 'usual'] + houseBytes, mayTick: game.realtime };
}

/** A room that has not closed, whether it is in memory or not. */
export interface OpenRoom {
  readonly data: RoomData;
  /** The network address that opened it, or last took it into use. It is not stored. */
  address: string | undefined;
  /** All its members have many rooms in use, so it is the first to slow down on a server that cannot keep up. */
  isHeavy: boolean;
  readonly cost: RoomCost;
  /** Nobody plays, watches or waits in it, so it may be unloaded. */
  readonly isUnattended: boolean;
  readonly isMatchOver: boolean;
  /** Undefined for a room that is in no list. It is much quicker to read than `summary`. */
  readonly listing: 'occupied' | 'empty' | undefined;
  readonly summary: RoomSummary | undefined;
  dispatch(command: Command): Promise<Reply>;
}

export function isMember({ data }: OpenRoom, playerId: string | undefined): boolean {
  return data.members.some((member) => member.playerId === playerId);
}

/** What a room has only in memory, and must have again when it is loaded. */
export interface Carried {
  dueTimes: ReadonlyMap<string, number>;
  lastActive: { at: number; elapsed: number };
  arrived: string[];
}

export type RoomFacts = Pick<OpenRoom, 'data' | 'cost' | 'address' | 'summary'>;

/** An unattended room whose match is only on disk. It is also what a room is after a restart, until it has been read. */
export class UnloadedRoom implements OpenRoom {
  readonly data: RoomData;
  readonly summary: RoomSummary | undefined;
  readonly isMatchOver = false;
  isHeavy = false;
  address: string | undefined;
  /** What it will take once it is loaded. */
  readonly cost: RoomCost;
  readonly isUnattended = true;
  /** Resolves once all of it is stored. */
  stored: Promise<unknown> = Promise.resolve();
  cancelTimer: (() => void) | undefined;

  constructor(
    was: RoomFacts,
    readonly dispatch: OpenRoom['dispatch'],
    readonly carried?: Carried,
  ) {
    this.data = was.data;
    this.summary = was.summary;
    this.address = was.address;
    this.cost = { bytes: was.cost.bytes, mayTick: false };
  }

  get listing(): OpenRoom['listing'] {
    return this.summary && 'empty';
  }
}
