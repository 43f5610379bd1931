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
import type { Directory } from './directory.ts';
import { listRooms } from './hall.ts';
import type { RoomRequest } from './requests.ts';
import type { PlayerCall } from './room.ts';
import type { Viewer } from './viewer.ts';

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
  constructor(private readonly directory: Directory) {}

  ask<Name extends RoomRequest>(viewer: Viewer, name: Name, payload: RequestPayload<Name>): Answer<Name> {
    const room = this.directory.find(payload.roomId);
    if (!room) return Promise.resolve(refuse('room_not_found'));
    const allowed = name === 'room:join' ? this.directory.maySit(viewer.player, room) : undefined;
    return allowed?.ok === false ? Promise.resolve(allowed) : room.request(name, viewer, payload);
  }

  quickMatch(viewer: Viewer, choice: RequestPayload<'room:quick'>): Answer<'room:quick'> {
    return this.directory.quickMatch(viewer, choice);
  }

  input(viewer: Viewer, input: Input): Reply {
    return this.directory.find(input.roomId)?.input(viewer, input) ?? refuse('room_not_found');
  }

  catchUp(viewer: Viewer): void {
    for (const id of viewer.rooms) this.directory.find(id)?.catchUp(viewer);
  }

  drop(viewer: Viewer): void {
    this.directory.drop(viewer);
  }

  list(query: RoomsQuery): Promise<RoomPage> {
    return Promise.resolve(listRooms(this.directory.all, query));
  }

  calls(): Promise<PlayerCall[]> {
    return Promise.resolve(this.directory.all.flatMap((room) => room.calls));
  }
}
