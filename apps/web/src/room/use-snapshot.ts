import type { Room } from '@fairground/client';
import {
  isSnapshotOf,
  type Envelope,
  type GameId,
  type JsonObject,
  type Snapshot,
  type SnapshotOf,
} from '@fairground/protocol';
import { useMemo, useSyncExternalStore } from 'react';
import type { Store } from '../arcade/store.ts';

/** The parts of a snapshot that stay put while a match is played. */
export type RoomState = Omit<Envelope, 'seq' | 'timer'> & { game: GameId; options: JsonObject };

/** The room's snapshots, at most one in each `everyMs`. The last always comes. */
function sample(room: Room, everyMs: number): Pick<Store<Snapshot>, 'get' | 'subscribe'> {
  if (everyMs === 0)
    return { get: () => room.snapshot, subscribe: (listener) => room.snapshots.add(listener) };
  let shown = room.snapshot;
  return {
    get: () => shown,
    subscribe(listener) {
      const timer = setInterval(() => {
        shown = room.snapshot;
        listener();
      }, everyMs);
      return () => clearInterval(timer);
    },
  };
}

/** Renders again on every snapshot, which suits a turn-based game, or else only once in each `everyMs`. */
export function useSnapshot<Id extends GameId>(room: Room, game: Id, everyMs: number = 0): SnapshotOf<Id> {
  const { subscribe, get } = useMemo(() => sample(room, everyMs), [room, everyMs]);
  const snapshot = useSyncExternalStore(subscribe, get);
  if (!isSnapshotOf(snapshot, game)) throw new TypeError(`Room ${room.id} does not hold a game of ${game}.`);
  return snapshot;
}

function fingerprint(snapshot: Snapshot): string {
  return JSON.stringify({ ...snapshot, seq: 0, timer: 0, view: 0, stage: 0 });
}

function followState(room: Room): () => RoomState {
  let seen = room.snapshot;
  let state = seen;
  let print = fingerprint(seen);
  return () => {
    if (room.snapshot === seen) return state;
    seen = room.snapshot;
    const next = fingerprint(seen);
    if (next !== print) [state, print] = [seen, next];
    return state;
  };
}

/** Renders again when the seats, the phase or the like change, and not for each frame of a real-time game. */
export function useRoomState(room: Room): RoomState {
  const subscribe = useMemo(() => room.snapshots.add.bind(room.snapshots), [room]);
  const read = useMemo(() => followState(room), [room]);
  return useSyncExternalStore(subscribe, read);
}

export function useStall(room: Room): Room['stall'] {
  const subscribe = useMemo(() => room.stalls.add.bind(room.stalls), [room]);
  return useSyncExternalStore(subscribe, () => room.stall);
}
