import {
  TICKS_PER_FRAME,
  TICKS_PER_SECOND,
  TICKS_PER_SPARSE_FRAME,
  type Snapshot,
} from '@fairground/protocol';
import { useMemo, useSyncExternalStore } from 'react';
import type { Store } from '../common/store.ts';
import type { SnapshotSource } from './source.ts';

const FRAME_MS = (1000 * TICKS_PER_FRAME) / TICKS_PER_SECOND;

type Ticking = Snapshot & { view: { tick: number } };

/** The latest snapshot's tick, counted on in place of the frames that the server leaves out. */
export function followTick(source: SnapshotSource<Ticking>): Pick<Store<number>, 'get' | 'subscribe'> {
  let known = source.snapshot;
  let tick = known.view.tick;
  const { playback } = source;
  return {
    get: () => tick,
    subscribe(listener) {
      let timer: ReturnType<typeof setInterval> | undefined;
      let counted = 0;
      const countOn = (): void => {
        counted += TICKS_PER_FRAME;
        const next = playback ? Math.round((playback.state.atMs * TICKS_PER_SECOND) / 1000) : counted;
        tick = Math.max(tick, Math.min(next, known.view.tick + TICKS_PER_SPARSE_FRAME - 1));
        listener();
      };
      const receive = (snapshot: Ticking): void => {
        const isPlaying = snapshot.phase === 'playing';
        const goesOn = isPlaying && snapshot.matchId === known.matchId && snapshot.epoch === known.epoch;
        // A frame that comes late must not turn a clock back.
        tick = goesOn ? Math.max(tick, snapshot.view.tick) : snapshot.view.tick;
        known = snapshot;
        counted = snapshot.view.tick;
        clearInterval(timer);
        if (isPlaying) timer = setInterval(countOn, FRAME_MS);
        listener();
      };
      receive(source.snapshot);
      const unsubscribe = source.snapshots.add(receive);
      return () => {
        unsubscribe();
        clearInterval(timer);
      };
    },
  };
}

/** A real-time match's tick, for a clock or a meter. Snapshots alone may be a fifth of a second apart. */
export function useTick(source: SnapshotSource<Ticking>): number {
  const { subscribe, get } = useMemo(() => followTick(source), [source]);
  return useSyncExternalStore(subscribe, get);
}
