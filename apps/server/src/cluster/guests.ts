import {
  parseOrRefuse,
  refuse,
  REQUESTS,
  type Format,
  type Player,
  type Refusal,
  type Reply,
  type RequestPayload,
} from '@fairground/protocol';
import type { z } from 'zod';
import { isRoomRequest, type RoomRequest } from '../rooms/requests.ts';
import type { RoomRouter } from '../rooms/router.ts';
import type { Message, Viewer } from '../rooms/viewer.ts';
import type { LetterOf, Passport, Question } from './letters.ts';
import type { Peers } from './peers.ts';
import { readmit, type Directory } from '../rooms/directory.ts';

const SCHEMAS: { [Name in RoomRequest]: { payload: z.ZodType<RequestPayload<Name>> } } = REQUESTS;

/** For a room that the database says is this node's, and that is not running here. */
export function refuseAbsent(directory: Directory, roomId: string): Refusal {
  return refuse(directory.damaged.has(roomId) ? 'room_failed' : 'room_moving');
}

/** A connection to another node, as this node's rooms see it. */
export class Guest implements Viewer {
  readonly rooms = new Set<string>();
  readonly format: Format;
  readonly preview: boolean;
  readonly packs: boolean;
  player: Player | undefined;
  keepingUp = true;
  /** Its node is about to put it back, and must not hear that it has left. */
  isForgotten = false;
  private readonly key: number;

  constructor(
    private readonly node: string,
    passport: Passport,
    private readonly peers: Peers,
    private readonly directory: Directory,
  ) {
    this.key = passport.key;
    this.format = passport.format;
    this.preview = passport.preview;
    this.packs = passport.packs;
  }

  isKeepingUp(): boolean {
    return this.keepingUp;
  }

  send(message: Message): void {
    this.peers.show(this.node, this.key, message);
    // A notice is followed at once by the loss of a seat, or of the room.
    if (message[0] === 'room:notice') queueMicrotask(() => this.report(message[1].roomId));
  }

  /** Keeps its node able to put it back, should this one die. */
  report(roomId: string): void {
    const standing = this.directory.find(roomId)?.stateOf(this);
    this.tell(roomId, standing ? (standing.playing ? 'playing' : 'watching') : 'absent');
  }

  tell(roomId: string, is: LetterOf<'standing'>['is']): void {
    if (!this.isForgotten) this.peers.send(this.node, { type: 'standing', viewer: this.key, roomId, is });
  }
}

/** Serves this node's rooms to the connections of other nodes. */
export class Guests {
  private readonly byNode = new Map<string, Map<number, Guest>>();

  constructor(
    private readonly peers: Peers,
    private readonly directory: Directory,
    private readonly local: RoomRouter,
  ) {}

  async answer(node: string, question: Question): Promise<unknown> {
    if (question.type === 'list') return this.local.list(question.query);
    if (question.type === 'calls') return this.local.calls();
    if (question.type === 'isAnyoneWaiting')
      return this.directory.findWaiting(question.player, question.choice) !== undefined;

    const guest = this.admit(node, question.viewer);
    if (question.type === 'request') {
      const { name, payload } = question;
      return isRoomRequest(name) ? this.request(guest, name, payload) : refuse('unknown_event');
    }
    if (question.type === 'readmit') {
      const { roomId, standing } = question;
      return this.inRoom(guest, roomId, () => {
        const room = this.directory.find(roomId);
        return room && readmit(room, guest, standing);
      });
    }
    const seated = await this.local.quickMatch(guest, question.choice);
    if (seated.ok) guest.report(seated.roomId);
    return seated;
  }

  read(node: string, letter: LetterOf<'keys' | 'pace' | 'gone'>): void {
    const guests = this.byNode.get(node);
    const guest = guests?.get(letter.viewer);
    if (!guest) return;
    if (letter.type === 'keys') this.local.input(guest, letter);
    else if (letter.type === 'pace') {
      guest.keepingUp = letter.keepingUp;
      if (guest.keepingUp) this.local.catchUp(guest);
    } else {
      guests?.delete(letter.viewer);
      this.local.drop(guest);
    }
  }

  /** As if all of a node's connections had dropped. Their seats are kept for the grace period. */
  forget(node: string): void {
    for (const guest of this.byNode.get(node)?.values() ?? []) {
      guest.isForgotten = true;
      this.local.drop(guest);
    }
    this.byNode.delete(node);
  }

  private admit(node: string, passport: Passport): Guest {
    const guests = this.byNode.get(node) ?? new Map<number, Guest>();
    const guest = guests.get(passport.key) ?? new Guest(node, passport, this.peers, this.directory);
    guest.player = passport.player;
    this.byNode.set(node, guests.set(passport.key, guest));
    return guest;
  }

  private async request<Name extends RoomRequest>(guest: Guest, name: Name, input: unknown): Promise<Reply> {
    const payload = parseOrRefuse(SCHEMAS[name].payload, input, 'invalid_request');
    if (!payload.ok) return payload;
    const { roomId } = payload.value;
    return this.inRoom(
      guest,
      roomId,
      () => this.directory.find(roomId) && this.local.ask(guest, name, payload.value),
    );
  }

  private async inRoom(guest: Guest, roomId: string, run: () => Promise<Reply> | undefined): Promise<Reply> {
    const reply = (await run()) ?? refuseAbsent(this.directory, roomId);
    if (!reply.ok && reply.error.code === 'room_moving') guest.tell(roomId, 'elsewhere');
    else if (reply.ok || guest.rooms.has(roomId)) guest.report(roomId);
    return reply;
  }
}
