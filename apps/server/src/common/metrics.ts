import { TICKS_PER_SECOND, type ServerFullness } from '@fairground/protocol';
import type { Server, Socket } from 'node:net';
import {
  collectDefaultMetrics,
  Counter,
  Gauge,
  Histogram,
  Registry,
  type MetricConfiguration,
} from 'prom-client';

/** In milliseconds. They are finest around one tick, 16.7 ms, past which players can see the delay. */
const LATENESS_BUCKETS = [1, 2, 3, 4, 6, 8, 10, 12, 14, 16, 16.7, 18, 20, 25, 33, 50, 100, 250, 1000];
const COMMIT_BUCKETS = [0.5, 1, 2, 3, 5, 7.5, 10, 15, 25, 50, 100, 250, 500, 1000, 5000];

const HELP = {
  fairground_rooms: 'Open rooms that this server runs, by game.',
  fairground_sockets: 'Connected clients, by port: web (Socket.IO) or line.',
  fairground_fullness_ratio:
    'How full this server is, by resource: ticks, memory (of rooms), rooms, connections or unsent (data). 1 is full.',
  fairground_sent_bytes_total: 'Bytes sent to clients, pages and headers included, by port.',
  fairground_received_bytes_total: 'Bytes received from clients, by port.',
  fairground_refusals_total:
    'Requests, events and handshakes that were answered with an error, by via (http or socket) and code.',
  fairground_commit_failures_total: 'Transactions of play that the database did not confirm.',
  fairground_commit_seconds: 'How long a transaction of play took to store.',
  fairground_tick_lateness_seconds:
    'How long after its time each tick of the real-time loop had run its last room.',
};

type Name = keyof typeof HELP;
type Port = 'web' | 'line';

/** What a port has carried. The system counts the bytes, so sending costs nothing more. */
class Traffic {
  readonly open = new Set<Socket>();
  private readonly closed = { bytesRead: 0, bytesWritten: 0 };

  constructor(server: Server) {
    server.on('connection', (socket) => {
      this.open.add(socket);
      socket.once('close', () => {
        this.open.delete(socket);
        this.closed.bytesRead += socket.bytesRead;
        this.closed.bytesWritten += socket.bytesWritten;
      });
    });
  }

  total(direction: 'bytesRead' | 'bytesWritten'): number {
    let bytes = this.closed[direction];
    for (const socket of this.open) bytes += socket[direction];
    return bytes;
  }
}

/** What is counted only when it is asked for. */
export interface LiveCounts {
  /** How many rooms of each game this server runs. */
  games: [id: string, rooms: number][];
  sockets: number;
  fullness: ServerFullness;
}

/** This process's figures, for Prometheus. Every label comes from a fixed list, never from a visitor. */
export class Metrics {
  private readonly registry = new Registry();
  private readonly traffic = new Map<Port, Traffic>();
  private readonly rooms = new Gauge(this.define('fairground_rooms', 'game'));
  private readonly sockets = new Gauge(this.define('fairground_sockets', 'port'));
  private readonly shares = new Gauge(this.define('fairground_fullness_ratio', 'resource'));
  private readonly sent = new Counter(this.define('fairground_sent_bytes_total', 'port'));
  private readonly received = new Counter(this.define('fairground_received_bytes_total', 'port'));
  private readonly refusals = new Counter(this.define('fairground_refusals_total', 'via', 'code'));
  private readonly failedCommits = new Counter(this.define('fairground_commit_failures_total'));
  private readonly commits = this.histogram('fairground_commit_seconds', COMMIT_BUCKETS);
  private readonly lateness = this.histogram('fairground_tick_lateness_seconds', LATENESS_BUCKETS);

  constructor(private readonly liveCounts: () => LiveCounts) {
    collectDefaultMetrics({ register: this.registry });
  }

  get contentType(): string {
    return this.registry.contentType;
  }

  get fullness(): ServerFullness {
    return this.liveCounts().fullness;
  }

  watchPort(port: Port, server: Server): void {
    this.traffic.set(port, new Traffic(server));
  }

  ticked(lateMs: number): void {
    this.lateness.observe(lateMs / 1000);
  }

  refused(via: 'http' | 'socket', code: string): void {
    this.refusals.inc({ via, code });
  }

  async timeCommit<Result>(commit: Promise<Result>): Promise<Result> {
    const stop = this.commits.startTimer();
    try {
      const result = await commit;
      stop();
      return result;
    } catch (error) {
      this.failedCommits.inc();
      throw error;
    }
  }

  /** Since the start: the mean, and the share of ticks that began more than a tick late. Null before the first. */
  async tickLateness(): Promise<{ meanLateMs: number; lateShare: number } | null> {
    const { values } = await this.lateness.get();
    const total = (suffix: string): number =>
      values.find(({ metricName }) => metricName?.endsWith(suffix))?.value ?? 0;
    const inTime = values.find(({ labels }) => Number(labels.le) >= 1 / TICKS_PER_SECOND)?.value ?? 0;
    const ticks = total('_count');
    return ticks === 0 ? null : { meanLateMs: (1000 * total('_sum')) / ticks, lateShare: 1 - inTime / ticks };
  }

  /** In Prometheus's text format. */
  report(): Promise<string> {
    const { games, sockets, fullness } = this.liveCounts();
    for (const [resource, share] of Object.entries(fullness)) this.shares.set({ resource }, share);
    for (const [game, rooms] of games) this.rooms.set({ game }, rooms);
    this.sent.reset();
    this.received.reset();
    for (const [port, traffic] of this.traffic) {
      this.sockets.set({ port }, port === 'web' ? sockets : traffic.open.size);
      this.sent.inc({ port }, traffic.total('bytesWritten'));
      this.received.inc({ port }, traffic.total('bytesRead'));
    }
    return this.registry.metrics();
  }

  private define(name: Name, ...labelNames: string[]): MetricConfiguration<string> {
    return { name, help: HELP[name], labelNames, registers: [this.registry] };
  }

  private histogram(name: Name, bucketsMs: number[]): Histogram {
    const buckets = bucketsMs.map((ms) => Number((ms / 1000).toFixed(4)));
    return new Histogram({ ...this.define(name), buckets });
  }
}
