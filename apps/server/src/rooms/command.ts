import type { RulesError } from '@fairground/engine';
import { ERRORS, refuse, type Refusal, type Reply } from '@fairground/protocol';
import type { RoomState } from './room-state.ts';

/**
 * How much a command changed, and so how much the room must do after it. `picture` is a real-time match's next frame,
 * `motion` is one that sparse viewers need only if they could not predict it, and `spectators` is their number.
 */
type Change = 'room' | 'picture' | 'motion' | 'spectators' | 'nothing';

export class Outcome<Answer extends Reply = Reply> {
  constructor(
    readonly answer: Answer,
    readonly change: Change,
    /** Runs once the snapshot of this change has been sent. */
    readonly afterSnapshot?: () => void,
  ) {}
}

/** Changes a room in memory. A plain answer means that the room has changed, and a plain refusal that nothing has. */
export type Command<Answer extends Reply = Reply> = (room: RoomState) => Answer | Outcome<Answer>;

export const DONE = { ok: true } as const;
export const UNCHANGED = new Outcome(DONE, 'nothing');

export function refuseFailedGame({ message }: RulesError): Refusal {
  return refuse('game_failed', `${ERRORS.game_failed[1]} ${message}`);
}
