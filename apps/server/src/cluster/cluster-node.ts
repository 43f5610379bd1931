import { randomId } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import { hostname } from 'node:os';
import type { Clock } from '../common/clock.ts';
import type { EventBus } from '../common/event-bus.ts';
import type { Directory } from '../rooms/directory.ts';
import { LocalRoomRouter } from '../rooms/router.ts';
import type { Lease } from '../rooms/store.ts';
import type { Multicast } from '../rooms/viewer.ts';
import { readOrphans } from './lease-queries.ts';
import type { Database } from '../db/tables.ts';
import { repeat } from '../common/repeat.ts';
import { Broker } from './broker.ts';
import { Guest, Guests } from './guests.ts';
import { LeaseKeeper } from './lease.ts';
import type { Load, Node } from './membership.ts';
import { HEARTBEAT_MS, Peers, type Post } from './peers.ts';
import { Relay } from './relay.ts';
import { Rescue } from './rescue.ts';
import { Travellers } from './travellers.ts';

const RENEW_EVERY_MS = 400;
const SWEEP_EVERY_MS = 250;
const RESCUE_EVERY_MS = 50;
const CLAIMS_AT_ONCE = 16;
const NAME_ID_LENGTH = 8;

interface Surroundings {
  redisUrl: string;
  database: Database;
  clock: Clock;
  directory: Directory;
  events: EventBus;
  multicast: Multicast;
  log: FastifyBaseLogger;
  load: () => Load;
}

/** One of several identical servers. It runs the rooms that it has a lease on, and relays the rest. */
export class ClusterNode implements Node {
  readonly membership: LeaseKeeper;
  readonly router: Relay;
  private readonly broker: Broker;
  private readonly peers: Peers;
  private readonly guests: Guests;
  private readonly travellers: Travellers;
  private readonly rescue: Rescue;
  private readonly chores: (() => Promise<void>)[] = [];
  /** The lease that the directory was last given, if that still held. */
  private lease: Lease | undefined;
  private sweeping = Promise.resolve();
  private isClosing = false;

  constructor(private readonly around: Surroundings) {
    const { database, clock, directory, events, log } = around;
    const self = `${hostname()}-${randomId(NAME_ID_LENGTH)}`;
    const broker = (this.broker = new Broker(around.redisUrl, log));
    const peers = (this.peers = new Peers(self, clock, (node, text) => broker.send(node, text), {
      answer: (node, question) =>
        this.guests
          .answer(node, question)
          .catch((err: unknown) => log.error({ err }, 'A node was not answered')),
      read: (node, letter) => this.read(node, letter),
      lostTouch: (node) => this.guests.forget(node),
      wasForgotten: (node) => this.travellers.loseNode(node),
      missedLetters: () => events.deliver('missed', {}),
    }));
    const local = new LocalRoomRouter(directory);
    const db = database.reader;
    const travellers = (this.travellers = new Travellers(peers, clock, around.multicast));
    const rescue = (this.rescue = new Rescue({ db, clock, peers, directory, travellers }));
    this.guests = new Guests(peers, directory, local);
    this.membership = new LeaseKeeper(self, database.urgent, clock, around.load);
    const nodeIds = (): string[] => this.membership.nodeIds;
    this.router = new Relay({ db, peers, directory, local, travellers, rescue, nodeIds });

    events.forward = (kind, item) => peers.sendToAll({ type: 'events', kind, item });
    directory.beginLease(this.membership.lease);
    directory.onVacated = (roomId, standings) => {
      for (const [viewer, standing] of standings) {
        if (viewer instanceof Guest) viewer.tell(roomId, 'elsewhere');
        else travellers.setAdrift(viewer, roomId, standing);
      }
    };
  }

  async open(): Promise<void> {
    const { peers, rescue } = this;
    await this.broker.open(peers.self, (text) => this.guard(() => peers.receive(text)));
    await this.renew();
    this.around.log.info({ node: peers.self }, 'Joined the cluster');
    this.every(HEARTBEAT_MS, () => {
      peers.beat();
      this.followLease();
      rescue.warn();
    });
    this.every(RENEW_EVERY_MS, () => this.renew());
    this.every(RESCUE_EVERY_MS, () => rescue.search());
    await this.sweep();
    this.every(SWEEP_EVERY_MS, () => this.sweep());
  }

  /** Hands the rooms over: once the lease is gone they are orphans, and the farewell has the others look at once. */
  async close(): Promise<void> {
    const { directory, log } = this.around;
    this.isClosing = true;
    await directory.stop();
    await Promise.all(this.chores.map((stop) => stop()));
    await this.membership
      .release()
      .catch((err: unknown) => log.error({ err }, 'The lease is left to run out'));
    this.peers.sendToAll({ type: 'farewell' });
    await this.peers.flush();
    this.broker.close();
  }

  private read(node: string, letter: Post): void {
    switch (letter.type) {
      case 'show':
      case 'standing':
        return this.travellers.read(node, letter);
      case 'keys':
      case 'pace':
      case 'gone':
        return this.guests.read(node, letter);
      case 'events':
        return this.guard(() => this.around.events.deliver(letter.kind, letter.item));
      case 'farewell':
        // If this fails, so will the regular one, which reports it.
        return void this.sweep().catch(() => undefined);
    }
  }

  private async renew(): Promise<void> {
    await this.membership.renew();
    this.peers.meet(this.membership.nodeIds);
    this.followLease();
  }

  private followLease(): void {
    const { directory, log } = this.around;
    const { lease } = this.membership;
    const held = lease.holds() ? lease : undefined;
    if (held === this.lease) return;
    if (this.lease) log.warn({ rooms: directory.all.length }, 'The lease ran out, so the rooms are given up');
    this.lease = held;
    directory.beginLease(lease);
  }

  /** One at a time, since a room that is being claimed still looks like an orphan. */
  private sweep(): Promise<void> {
    const sweep = this.sweeping.then(() => this.claimOrphans());
    this.sweeping = sweep.catch(() => undefined);
    return sweep;
  }

  private async claimOrphans(): Promise<void> {
    const { database, directory, log } = this.around;
    const tried = new Set<string>();
    while (!this.isClosing && this.lease?.holds()) {
      const orphans = (await readOrphans(database.reader, CLAIMS_AT_ONCE)).filter(({ id }) => !tried.has(id));
      if (orphans.length === 0) break;
      for (const { id } of orphans) tried.add(id);
      await Promise.all(orphans.map(({ id, epoch }) => directory.adopt(id, epoch)));
    }
    const rooms = [...tried].filter((id) => directory.find(id)).length;
    if (rooms > 0) log.info({ rooms }, 'Took over rooms that no node was running');
  }

  /** An outage is logged once, not at every try. */
  private every(ms: number, job: () => Promise<void> | void): void {
    const { clock, log } = this.around;
    let isFailing = false;
    const run = async (): Promise<void> => {
      await job();
      isFailing = false;
    };
    const report = (err: unknown): void => {
      if (!isFailing) log.error({ err }, 'The cluster cannot be kept up with, and will be tried again');
      isFailing = true;
    };
    this.chores.push(repeat(clock, ms, run, report));
  }

  private guard(run: () => void): void {
    try {
      run();
    } catch (err) {
      this.around.log.error({ err }, 'A letter from another node could not be read');
    }
  }
}
