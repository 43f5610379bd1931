import { randomId, refuse, type Snapshot } from '@fairground/protocol';
import { Room, type RoomLink } from './room.ts';

/** How a playback is moving. */
export interface Pace {
  speed: number;
  paused: boolean;
  /** What holds it up: a segment on its way, the end of what a running match has recorded, or the match's end. */
  halt: 'loading' | 'live' | 'end' | undefined;
}

const NO_LINK: RoomLink = {
  online: false,
  ended: true,
  request: () => Promise.resolve(refuse('not_seated', 'A replay can only be watched.')),
  socket: { emit: () => undefined },
};

/**
 * A recording as a room that is being watched, from one seek to the next. Its snapshots only ever move forward, as a
 * live room's do, so whatever follows a room can follow it.
 */
export class Take extends Room {
  private readonly takeId = randomId();

  constructor(
    readonly playback: { readonly state: Pace },
    snapshot: Snapshot,
  ) {
    super(NO_LINK, snapshot, () => undefined);
  }

  override get id(): string {
    return this.takeId;
  }
}
