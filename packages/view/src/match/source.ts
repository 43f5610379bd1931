import type { Playback, PlaybackState, Room } from '@fairground/client';
import type { ActAck, Envelope, Notice, Refusal, Snapshot } from '@fairground/protocol';
import { useCallback, useMemo, useSyncExternalStore } from 'react';
import type { Store } from '../common/store.ts';

interface Subscribable<Value> {
  /** Returns the function that unsubscribes. */
  add(listener: (value: Value) => void): () => void;
}

/** As much of a replay's playback as a picture needs, to move smoothly between snapshots. */
export interface ReplayClock extends Pick<Playback, 'around'> {
  readonly state: Pick<PlaybackState<unknown>, 'take' | 'atMs' | 'speed' | 'paused' | 'halt'>;
}

/** What a view shows: a live room or a replay. Its snapshots only ever move forward. */
export interface SnapshotSource<S = Snapshot> {
  /** The latest. */
  readonly snapshot: S;
  readonly snapshots: Subscribable<S>;
  /** A live room's: whether it has closed, and the news that it or a seat in it was lost. */
  readonly closed?: boolean;
  readonly notices?: Subscribable<Notice>;
  /** A replay's. */
  readonly playback?: ReplayClock;
}

/** What a seated player can do. */
export interface Controls<Action = never> extends Pick<
  Room,
  'input' | 'pause' | 'rematch' | 'remove' | 'leave'
> {
  seat: number;
  /** Resolves once the action is stored. */
  act(action: Action): Promise<ActAck | Refusal>;
  /** Does what the Close button does: asks first if anything is at stake, leaves, and shows the summary. */
  close: () => void;
}

/** The parts of a snapshot that stay put while a match is played. */
export type RoomState<S = Snapshot> = Omit<S, 'seq' | 'timer' | 'view' | 'stage'>;

/** A source's snapshots, at most one in each `everyMs`. The last always comes. */
function sample<S>(source: SnapshotSource<S>, everyMs: number): Pick<Store<S>, 'get' | 'subscribe'> {
  if (everyMs === 0)
    return { get: () => source.snapshot, subscribe: (listener) => source.snapshots.add(listener) };
  let shown = source.snapshot;
  return {
    get: () => shown,
    subscribe(listener) {
      const timer = setInterval(() => {
        shown = source.snapshot;
        listener();
      }, everyMs);
      return () => clearInterval(timer);
    },
  };
}

/** Renders again on every snapshot, which suits a turn-based game, or else only once in each `everyMs`. */
export function useSnapshot<S>(source: SnapshotSource<S>, everyMs: number = 0): S {
  const { subscribe, get } = useMemo(() => sample(source, everyMs), [source, everyMs]);
  return useSyncExternalStore(subscribe, get);
}

/** Renders again only when what `read` gives has changed. It is called on each of the `changes`. */
export function useSelected<Value>(changes: Subscribable<unknown> | undefined, read: () => Value): Value {
  const subscribe = useCallback((listener: () => void) => changes?.add(listener) ?? (() => {}), [changes]);
  return useSyncExternalStore(subscribe, read);
}

function fingerprint(snapshot: Envelope): string {
  return JSON.stringify({ ...snapshot, seq: 0, timer: 0, view: 0, stage: 0 });
}

function followState<S extends Envelope>(source: SnapshotSource<S>): () => S {
  let seen = source.snapshot;
  let state = seen;
  let print = fingerprint(seen);
  return () => {
    if (source.snapshot === seen) return state;
    seen = source.snapshot;
    const next = fingerprint(seen);
    if (next !== print) [state, print] = [seen, next];
    return state;
  };
}

/** Renders again when the seats, the phase or the like change, and not for each frame of a real-time game. */
export function useRoomState<S extends Envelope>(source: SnapshotSource<S>): RoomState<S> {
  const read = useMemo(() => followState(source), [source]);
  return useSelected(source.snapshots, read);
}
