import { randomId } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import { hostname } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import type { Clock } from '../common/clock.ts';
import type { EventBus } from '../common/event-bus.ts';
import { createQueue } from '../common/queues/queue.ts';
import { RECOVERY_WAIT_MS, type Directory } from '../rooms/directory.ts';
import { LocalRoomRouter } from '../rooms/router.ts';
import type { Lease } from '../rooms/store.ts';
import type { Multicast } from '../rooms/viewer.ts';
import { readOrphans } from './lease-queries.ts';
import type { Database } from '../db/tables.ts';
import { repeat } from '../common/repeat.ts';
import { Broker } from './broker.ts';
import { RemoteViewer, RemoteViewers } from './remote-viewers.ts';
import { LeaseKeeper } from './lease.ts';
import type { Load, Node } from './membership.ts';
import { HEARTBEAT_MS, Peers, type ApplicationMessage } from './peers.ts';
import { ClusterRouter } from './cluster-router.ts';
import { Reattacher } from './reattacher.ts';
import { RelayedConnections } from './relayed-connections.ts';

const RENEW_EVERY_MS = 250;
const SWEEP_EVERY_MS = 250;
const REATTACH_EVERY_MS = 50;
const CLAIMS_AT_ONCE = 16;
const NAME_ID_LENGTH = 8;

interface Dependencies {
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
  readonly router: ClusterRouter;
  private readonly broker: Broker;
  private readonly peers: Peers;
  private readonly remoteViewers: RemoteViewers;
  private readonly connections: RelayedConnections;
  private readonly reattacher: Reattacher;
  private readonly jobs: (() => Promise<void>)[] = [];
  /** The lease that the directory was last given, if that still held. */
  private lease: Lease | undefined;
  private readonly inTurn = createQueue();
  private isClosing = false;

  constructor(private readonly deps: Dependencies) {
    const { database, clock, directory, events, log } = deps;
    const self = `${hostname()}-${randomId(NAME_ID_LENGTH)}`;
    const broker = (this.broker = new Broker(deps.redisUrl, log));
    const peers = (this.peers = new Peers(self, clock, (node, text) => broker.send(node, text), {
      answer: (node, question) =>
        this.remoteViewers
          .answer(node, question)
          .catch((err: unknown) => log.error({ err }, 'A request from another node failed')),
      read: (node, message) => this.read(node, message),
      onLinkLost: (node) => this.remoteViewers.forget(node),
      onForgotten: (node) => this.connections.loseNode(node),
      onMessagesLost: () => events.deliver('missed', {}),
    }));
    const local = new LocalRoomRouter(directory);
    const db = database.reader;
    const connections = (this.connections = new RelayedConnections(peers, clock, deps.multicast));
    const reattacher = (this.reattacher = new Reattacher({ db, clock, peers, directory, connections }));
    this.remoteViewers = new RemoteViewers(peers, directory, local);
    this.membership = new LeaseKeeper(self, database, clock, deps.load);
    const nodeIds = (): string[] => this.membership.nodeIds;
    this.router = new ClusterRouter({ db, peers, directory, local, connections, reattacher, nodeIds });

    events.forward = (kind, item) => peers.sendToAll({ type: 'events', kind, item });
    directory.beginLease(this.membership.lease);
    directory.onVacated = (roomId, viewers) => {
      for (const [viewer, standing] of viewers) {
        if (viewer instanceof RemoteViewer) viewer.tell(roomId, 'elsewhere');
        else connections.addDetached(viewer, roomId, standing);
      }
    };
  }

  async open(): Promise<void> {
    const { peers, reattacher } = this;
    await this.broker.open(peers.self, (text) => this.guard(() => peers.receive(text)));
    await this.renew();
    this.deps.log.info({ node: peers.self }, 'Joined the cluster');
    this.every(HEARTBEAT_MS, () => {
      peers.beat();
      this.followLease();
      reattacher.warn();
    });
    this.every(RENEW_EVERY_MS, () => this.renew());
    this.every(REATTACH_EVERY_MS, () => reattacher.search());
    await Promise.race([this.sweep(), setTimeout(RECOVERY_WAIT_MS)]);
    this.every(SWEEP_EVERY_MS, () => this.sweep());
  }

  /** Hands the rooms over: once the lease is gone they are orphans, and the last message makes the other nodes claim them at once. */
  async close(): Promise<void> {
    const { directory, log } = this.deps;
    this.isClosing = true;
    await directory.stop();
    await Promise.all(this.jobs.map((stop) => stop()));
    await this.membership
      .release()
      .catch((err: unknown) => log.error({ err }, 'The lease is left to run out'));
    this.peers.sendToAll({ type: 'farewell' });
    await this.peers.flush();
    this.broker.close();
  }

  private read(node: string, message: ApplicationMessage): void {
    switch (message.type) {
      case 'show':
      case 'standing':
        return this.connections.read(node, message);
      case 'keys':
      case 'pace':
      case 'gone':
        return this.remoteViewers.read(node, message);
      case 'events':
        return this.guard(() => this.deps.events.deliver(message.kind, message.item));
      case 'farewell':
        return this.sweepAtOnce();
    }
  }

  private async renew(): Promise<void> {
    const before = this.membership.nodeIds;
    await this.membership.renew();
    const { nodeIds } = this.membership;
    const gone = before.filter((node) => !nodeIds.includes(node));
    this.peers.setNodes(nodeIds);
    for (const node of gone) this.peers.markSilent(node);
    this.followLease();
    if (gone.length > 0) this.sweepAtOnce();
  }

  private followLease(): void {
    const { directory, log } = this.deps;
    const { lease } = this.membership;
    const held = lease.holds() ? lease : undefined;
    if (held === this.lease) return;
    if (this.lease)
      log.warn({ rooms: directory.open.length }, 'The lease has ended, so the rooms are given up');
    this.lease = held;
    directory.beginLease(lease);
  }

  /** One at a time, since a room that is being claimed still looks like an orphan. */
  private sweep(): Promise<void> {
    return this.inTurn(() => this.claimOrphans());
  }

  /** If this fails, so will the regular one, which reports it. */
  private sweepAtOnce(): void {
    this.sweep().catch(() => undefined);
  }

  private async claimOrphans(): Promise<void> {
    const { database, directory, log } = this.deps;
    const tried = new Set<string>();
    while (!this.isClosing && this.lease?.holds()) {
      const orphans = (await readOrphans(database.reader, CLAIMS_AT_ONCE)).filter(({ id }) => !tried.has(id));
      if (orphans.length === 0) break;
      for (const { id } of orphans) tried.add(id);
      await Promise.all(orphans.map(({ id, epoch }) => directory.adopt(id, epoch)));
    }
    const rooms = [...tried].filter((id) => directory.findOpen(id)).length;
    if (rooms > 0) log.info({ rooms }, 'Took over rooms that no node was running');
  }

  /** An outage is logged once, not at every try. */
  private every(ms: number, job: () => Promise<void> | void): void {
    const { clock, log } = this.deps;
    let isFailing = false;
    const run = async (): Promise<void> => {
      await job();
      isFailing = false;
    };
    const report = (err: unknown): void => {
      if (!isFailing) log.error({ err }, 'A cluster job failed, and will be tried again');
      isFailing = true;
    };
    this.jobs.push(repeat(clock, ms, run, report));
  }

  private guard(run: () => void): void {
    try {
      run();
    } catch (err) {
      this.deps.log.error({ err }, 'A message from another node could not be read');
    }
  }
}
