import { refusalSchema, refuse, type ErrorBody } from '@fairground/protocol';
import type { Clock } from '../common/clock.ts';
import { readmit, type Directory } from '../rooms/directory.ts';
import type { Room } from '../rooms/room.ts';
import { readOwners } from './lease-queries.ts';
import type { Db } from '../db/tables.ts';
import { refuseAbsent } from './guests.ts';
import type { Peers } from './peers.ts';
import type { Stay, Travellers } from './travellers.ts';

/** A handover is over before anyone is told of it. */
const TELL_AFTER_MS = 500;
const PASSING_ERRORS = ['room_moving', 'storage_unavailable', 'shutting_down'];

interface Surroundings {
  db: Db;
  clock: Clock;
  peers: Peers;
  directory: Directory;
  travellers: Travellers;
}

/** Puts connections back into rooms that have moved, so that their clients need do nothing. */
export class Rescue {
  private readonly underWay = new Set<Stay>();
  private cause = refuse('room_moving').error;

  constructor(private readonly around: Surroundings) {}

  /** Tells those who have been adrift for long enough to notice. */
  warn(): void {
    const { travellers, clock } = this.around;
    for (const [{ traveller, roomId }, drift] of travellers.adrift) {
      if (drift.told || clock.elapsed() - drift.since < TELL_AFTER_MS) continue;
      drift.told = true;
      traveller.viewer.send(['room:stalled', { roomId, ...this.cause }]);
    }
  }

  async search(): Promise<void> {
    const { db, peers, directory, travellers } = this.around;
    const stays = [...travellers.adrift.keys()].filter((stay) => !this.underWay.has(stay));
    if (stays.length === 0) return;
    const owners = await readOwners(db, [...new Set(stays.map(({ roomId }) => roomId))]).catch(
      () => undefined,
    );
    this.cause = refuse(owners ? 'room_moving' : 'storage_unavailable').error;
    if (!owners) return;
    for (const stay of stays.filter((each) => travellers.adrift.has(each))) {
      const node = owners.get(stay.roomId);
      const room = directory.find(stay.roomId);
      if (room) this.bringHome(stay, room);
      else if (node === undefined) this.turnAway(stay, refuse('room_closed').error);
      else if (node === peers.self) this.turnAway(stay, refuseAbsent(directory, stay.roomId).error);
      else if (node !== null) void this.sendTo(node, stay);
    }
  }

  /** The room now runs on this node. */
  bringHome(stay: Stay, room: Room): void {
    const { travellers } = this.around;
    const { traveller, roomId, playing, keys } = stay;
    if (room.halted) return;
    travellers.end(stay);
    void readmit(room, traveller.viewer, { playing, keys }).then((reply) => {
      if (reply.ok || traveller.isGone || traveller.viewer.rooms.has(roomId)) return;
      if (PASSING_ERRORS.includes(reply.error.code))
        travellers.setAdrift(traveller.viewer, roomId, { playing, keys });
      else traveller.viewer.send(['room:notice', { roomId, ...reply.error }]);
    });
  }

  private async sendTo(node: string, stay: Stay): Promise<void> {
    const { traveller, roomId, playing, keys } = stay;
    const viewer = traveller.passportFor(node);
    this.underWay.add(stay);
    const standing = { playing, keys: [...keys] };
    const answer = await this.around.peers.ask(node, { type: 'readmit', viewer, roomId, standing });
    this.underWay.delete(stay);
    const refusal = refusalSchema.safeParse(answer).data;
    if (refusal && this.around.travellers.adrift.has(stay)) this.turnAway(stay, refusal.error);
  }

  private turnAway(stay: Stay, error: ErrorBody): void {
    if (PASSING_ERRORS.includes(error.code)) return;
    this.around.travellers.end(stay);
    stay.traveller.viewer.send(['room:notice', { roomId: stay.roomId, ...error }]);
  }
}
