import type { Action, GameSpec, Reply, Snapshot } from '@fairground/protocol';
import type { SnapshotSource } from '../match/source.ts';

/** What a game's view is given. The one component serves players, spectators, thumbnails, the TV and replays. */
export interface ViewProps<Spec extends GameSpec = GameSpec> {
  /** Follow it with `useSnapshot(source)`. */
  source: SnapshotSource<Snapshot<Spec>>;
  /** Undefined for a spectator, and in a replay. */
  controls:
    | {
        seat: number;
        /** The page tells the player of a refusal, so the answer can be ignored. */
        act(action: Action<Spec>): Promise<Reply>;
      }
    | undefined;
}
