// What the server itself asks of a room.
import type { ErrorCode, Player } from '@fairground/protocol';
import { DONE, Outcome, UNCHANGED, type Command } from './command.ts';
import type { RoomState } from './room-state.ts';
import type { Occupant } from './store.ts';
import type { Viewer, ViewerState } from './viewer.ts';

const NEW_FRAME = new Outcome(DONE, 'picture');
const MOTION = new Outcome(DONE, 'motion');

/** Advances a real-time match by a sixtieth of a second. */
export const tick: Command = (room) => {
  const { session, seats } = room;
  const cause = session.step();
  const silent = seats.countTick();
  for (const member of silent) room.holdKeys(member, []);
  const mustStop = cause && (session.match.dueEnd() !== undefined || session.recording.isAheadOfStorage);
  if (silent.length > 0 || mustStop) return DONE;
  if (!cause) return UNCHANGED;
  return cause === 'press' ? NEW_FRAME : MOTION;
};

/** The server stood still for a while, so the players get a countdown or a fresh turn. */
export const interrupt: Command = ({ session }) => {
  session.interrupt();
  return DONE;
};

export function renamePlayer({ id, name }: Player): Command {
  return (room) => {
    const member = room.seats.find(id);
    if (!member || member.hasOwnName) return UNCHANGED;
    room.seats.rename(member, name);
    room.storeSeats();
    return DONE;
  };
}

/** For the admin: changes names, of those who have left too, and takes players out, even of a running match. */
export function moderate(
  nameOf: (occupant: Occupant) => string,
  removalReason: (playerId: string) => ErrorCode | undefined,
): Command {
  return (room) => {
    const { data, seats } = room;
    for (const occupant of [...data.members, ...data.lineup]) occupant.name = nameOf(occupant);
    room.storeSeats();
    for (const member of seats.members) {
      const code = removalReason(member.playerId);
      if (!code) continue;
      room.notify(seats.connectionOf(member), code);
      room.release(member);
    }
    return DONE;
  };
}

/** With `hideMatch`, the last match is left to its players alone. */
export function closeByAdmin(hideMatch: boolean): Command {
  return (room) => {
    if (hideMatch) room.setSpectating(false);
    room.close('cancelled', 'closed_by_admin');
    return DONE;
  };
}

function restoreViewer(room: RoomState, viewer: Viewer, { playing, keys }: ViewerState): void {
  const { seats } = room;
  const member = seats.find(viewer.player?.id);
  room.broadcaster.add(viewer, playing && member?.pad);
  if (!playing) return;
  if (!member) return room.notify(viewer, 'not_seated');
  if ((seats.connectionOf(member) ?? viewer) !== viewer) return room.notify(viewer, 'seat_taken_over');
  seats.connect(member, viewer);
  room.holdKeys(member, keys);
}

/**
 * Puts back the connections that were in the room before it was reloaded or moved. It never takes a seat from a newer
 * connection. With none, it only starts the room's timers.
 */
export function resume(viewers: Iterable<[Viewer, ViewerState]> = []): Command {
  return (room) => {
    for (const [viewer, state] of viewers) restoreViewer(room, viewer, state);
    // A line client has no token, so it cannot come back.
    if (room.data.origin === 'line' && room.seats.connected === 0) room.close('left', 'room_closed');
    return DONE;
  };
}
