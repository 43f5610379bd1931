import {
  refuse,
  type Input,
  type Refusal,
  type Reply,
  type RequestAck,
  type RequestName,
  type RequestPayload,
  type RoomPage,
  type RoomsQuery,
} from '@fairground/protocol';
import { DONE } from './command.ts';
import type { Directory } from './directory.ts';
import { listRooms } from './hall.ts';
import { isMember, type OpenRoom } from './open-room.ts';
import type { RoomRequest } from './requests.ts';
import type { PlayerCall } from './room.ts';
import type { Viewer } from './viewer.ts';
import { maySit, quickMatch } from './matchmaking.ts';

export type Answer<Name extends RequestName> = Promise<RequestAck<Name> | Refusal>;

/** Connects a viewer with a room, wherever that runs. */
export interface RoomRouter {
  ask<Name extends RoomRequest>(viewer: Viewer, name: Name, payload: RequestPayload<Name>): Answer<Name>;
  quickMatch(viewer: Viewer, choice: RequestPayload<'room:quick'>): Answer<'room:quick'>;
  input(viewer: Viewer, input: Input): Reply;
  /** A slow reader has read all that it was sent. */
  catchUp(viewer: Viewer): void;
  /** The connection is gone. */
  drop(viewer: Viewer): void;
  list(query: RoomsQuery): Promise<RoomPage>;
  /** Every player whom a room is waiting for. */
  calls(): Promise<PlayerCall[]>;
}

/** The rooms of this process, which for a single server are all that there are. */
export class LocalRoomRouter implements RoomRouter {
  private readonly gone = new WeakSet<Viewer>();

  constructor(private readonly directory: Directory) {}

  /** A request that has waited for its room has had that room's memory counted. */
  ask<Name extends RoomRequest>(
    viewer: Viewer,
    name: Name,
    payload: RequestPayload<Name>,
    hasWaited = false,
  ): Answer<Name> {
    const { directory } = this;
    const { roomId } = payload;
    const open = directory.findOpen(roomId);
    const allowed = open ? this.admit(viewer, name, open, hasWaited) : refuse('room_not_found');
    if (!allowed.ok) return Promise.resolve(allowed);
    const preparing = directory.prepare(roomId, name === 'room:act');
    const room = directory.find(roomId);
    if (room && !preparing) return room.request(name, viewer, payload);
    return Promise.resolve(preparing).then(() => {
      // Nothing would ever free the seat of a connection that closed meanwhile.
      if (this.gone.has(viewer) && name !== 'room:leave') return refuse('offline');
      const isUnread = directory.findOpen(roomId) && !directory.find(roomId);
      return isUnread ? refuse('storage_unavailable') : this.ask(viewer, name, payload, true);
    });
  }

  quickMatch(viewer: Viewer, choice: RequestPayload<'room:quick'>): Answer<'room:quick'> {
    return quickMatch(this.directory, viewer, choice);
  }

  input(viewer: Viewer, input: Input): Reply {
    return this.directory.find(input.roomId)?.input(viewer, input) ?? refuse('room_not_found');
  }

  catchUp(viewer: Viewer): void {
    for (const id of viewer.rooms) this.directory.find(id)?.catchUp(viewer);
  }

  drop(viewer: Viewer): void {
    this.gone.add(viewer);
    this.directory.drop(viewer);
  }

  list(query: RoomsQuery): Promise<RoomPage> {
    return Promise.resolve(listRooms(this.directory.open, query));
  }

  calls(): Promise<PlayerCall[]> {
    return Promise.resolve(this.directory.all.flatMap((room) => room.calls));
  }

  /** Whether the server can afford what the request may set going. Leaving is always allowed. */
  private admit({ player, address }: Viewer, name: RoomRequest, room: OpenRoom, isCounted: boolean): Reply {
    const { directory } = this;
    if (name === 'room:leave' || name === 'room:detach') return DONE;
    const mayTakeSeat = name === 'room:join' ? maySit(directory, player, room) : DONE;
    if (!mayTakeSeat.ok) return mayTakeSeat;
    const hasSeat = isMember(room, player?.id);
    const wouldPlay = name !== 'room:watch' && (hasSeat || name === 'room:join');
    const { cost, data } = room;
    const isUnattended = !isCounted && !directory.isInUse(room);
    const admitted = directory.capacity.admit({
      kind: hasSeat ? 'play' : 'entry',
      // A spectator who takes an unattended room into use counts as a heavy player.
      playerIds: player && (hasSeat || wouldPlay) ? [player.id] : [],
      address,
      // A move's id is remembered, so a server that is out of memory takes no moves.
      bytes: isUnattended ? cost.bytes : name === 'room:act' ? 0 : undefined,
      mayTick: wouldPlay && directory.find(data.id)?.isRealtime && !cost.mayTick,
    });
    if (admitted.ok && isUnattended) room.address = address;
    return admitted;
  }
}
