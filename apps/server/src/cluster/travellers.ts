import type { Key } from '@fairground/protocol';
import type { Clock } from '../common/clock.ts';
import type { Multicast, ViewerState, Viewer } from '../rooms/viewer.ts';
import type { LetterOf, Passport } from './letters.ts';
import type { Peers } from './peers.ts';

/** A connection's place in a room that this node does not run. */
export interface Stay extends ViewerState {
  readonly traveller: Traveller;
  readonly roomId: string;
  /** Undefined while it is adrift: the room's node is not known, or does not know of it. */
  node: string | undefined;
}

/** The nodes of rooms, or undefined if the database did not answer. */
export type Lookup = Promise<Map<string, string | null> | undefined>;

/** One of this node's connections that has had dealings with other nodes. */
export class Traveller {
  readonly stays = new Map<string, Stay>();
  /** The nodes that know of it, each with whether it has been told that the connection reads slowly. */
  readonly hosts = new Map<string, { slow: boolean }>();
  /** Later requests for the same room wait on these too, and so keep their order. */
  readonly lookups = new Map<string, Lookup>();
  isGone = false;

  constructor(
    readonly key: number,
    readonly viewer: Viewer,
  ) {}

  /** The node is told when the connection has gone. */
  passportFor(node: string): Passport {
    if (!this.hosts.has(node)) this.hosts.set(node, { slow: false });
    const { player, format, preview = false, packs = false } = this.viewer;
    return { key: this.key, player, format, preview, packs };
  }
}

/** Keeps track of where this node's connections are, and hands them what rooms elsewhere send. */
export class Travellers {
  /** Each with the time that it lost its node, and whether its connection has been told. */
  readonly adrift = new Map<Stay, { since: number; told: boolean }>();
  private readonly byViewer = new Map<Viewer, Traveller>();
  private readonly byKey = new Map<number, Traveller>();
  private keys = 0;

  constructor(
    private readonly peers: Peers,
    private readonly clock: Clock,
    private readonly multicast: Multicast,
  ) {}

  find(viewer: Viewer): Traveller | undefined {
    return this.byViewer.get(viewer);
  }

  of(viewer: Viewer): Traveller {
    const traveller = this.find(viewer) ?? new Traveller(++this.keys, viewer);
    this.byViewer.set(viewer, traveller);
    this.byKey.set(traveller.key, traveller);
    return traveller;
  }

  /** For a connection whose room this node has had to give up. */
  setAdrift(viewer: Viewer, roomId: string, standing: ViewerState): void {
    this.unmoor(Object.assign(this.stayOf(this.of(viewer), roomId), standing));
  }

  end(stay: Stay): void {
    stay.traveller.stays.delete(stay.roomId);
    stay.traveller.viewer.rooms.delete(stay.roomId);
    this.adrift.delete(stay);
  }

  hold(stay: Stay, keys: readonly Key[], heartbeat = false): void {
    stay.keys = keys;
    const { node, roomId, traveller } = stay;
    if (node)
      this.peers.send(node, { type: 'keys', viewer: traveller.key, roomId, keys: [...keys], heartbeat });
  }

  read(node: string, letter: LetterOf<'show' | 'standing'>): void {
    if (letter.type === 'show') return this.show(node, letter);
    const traveller = this.byKey.get(letter.viewer);
    const stay = traveller?.stays.get(letter.roomId);
    if (letter.is === 'absent') return stay && this.end(stay);
    if (letter.is === 'elsewhere') return stay?.node === node ? this.unmoor(stay) : undefined;
    if (!traveller) return;
    const moored = Object.assign(this.stayOf(traveller, letter.roomId), {
      node,
      playing: letter.is === 'playing',
    });
    // Keys that changed while it was being put back have reached nobody.
    if (this.adrift.delete(moored) && moored.playing) this.hold(moored, moored.keys);
  }

  /** The node no longer knows any of them. */
  loseNode(node: string): void {
    for (const traveller of this.byKey.values()) {
      const host = traveller.hosts.get(node);
      if (host) host.slow = false;
      for (const stay of traveller.stays.values()) if (stay.node === node) this.unmoor(stay);
    }
  }

  catchUp(viewer: Viewer): void {
    const traveller = this.find(viewer);
    if (traveller) for (const node of traveller.hosts.keys()) this.setPace(traveller, node, true);
  }

  drop(viewer: Viewer): void {
    const traveller = this.find(viewer);
    if (!traveller) return;
    traveller.isGone = true;
    for (const stay of traveller.stays.values()) this.end(stay);
    for (const node of traveller.hosts.keys()) this.peers.send(node, { type: 'gone', viewer: traveller.key });
    this.byViewer.delete(viewer);
    this.byKey.delete(traveller.key);
  }

  /** The room does the skipping for a slow reader, as it does for its own node's. */
  private show(node: string, { viewers, message }: LetterOf<'show'>): void {
    const travellers = viewers.flatMap((key) => this.byKey.get(key) ?? []);
    for (const each of travellers) if (!each.viewer.isKeepingUp()) this.setPace(each, node, false);
    this.multicast(
      travellers.map(({ viewer }) => viewer),
      message,
    );
  }

  private setPace({ key, hosts }: Traveller, node: string, keepingUp: boolean): void {
    const host = hosts.get(node);
    if (host?.slow !== keepingUp) return;
    host.slow = !keepingUp;
    this.peers.send(node, { type: 'pace', viewer: key, keepingUp });
  }

  private stayOf(traveller: Traveller, roomId: string): Stay {
    const stay = traveller.stays.get(roomId) ?? {
      traveller,
      roomId,
      node: undefined,
      playing: false,
      keys: [],
    };
    traveller.stays.set(roomId, stay);
    traveller.viewer.rooms.add(roomId);
    return stay;
  }

  private unmoor(stay: Stay): void {
    stay.node = undefined;
    if (!this.adrift.has(stay)) this.adrift.set(stay, { since: this.clock.elapsed(), told: false });
  }
}
