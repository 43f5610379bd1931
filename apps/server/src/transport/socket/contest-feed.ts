import {
  clamp,
  LIMITS,
  refuse,
  type ErrorCode,
  type Reply,
  type TournamentStatus,
} from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import { createHash } from 'node:crypto';
import type { Server } from 'socket.io';
import type { Services } from '../services.ts';
import { coalesce } from '../../common/queues/coalesce.ts';
import { createQueue } from '../../common/queues/queue.ts';
import type { Lane } from '../../common/queues/work-queue.ts';
import { sendToMany } from './send-to-many.ts';
import type { SocketViewer } from './socket-viewer.ts';

/** The wait between updates grows with what the last one sent, so that 256 watchers do not fill a school's network. */
const GAP = { leastMs: 150, mostMs: 2000, bytesPerMs: 10_000 };
/** No event is published for live scores or names, so they are polled. */
const RUNNING_POLL_MS = 1000;
const RESTING_POLL_MS = 5000;
const ROUNDS_PER_STEP = 16;

interface Shown {
  status: TournamentStatus;
  rounds: { number: number }[];
}

/** A `ContestService` is one. */
interface Source {
  store: { kind: { name: string; notFound: ErrorCode } };
  view: (id: string) => Promise<{ contest: Shown } | undefined>;
}

interface Channel {
  /** Each watcher, and whether it has had every update since it was last sent the whole. */
  watchers: Map<SocketViewer, boolean>;
  /** Hashes of the last update: of all but the rounds, and then each round. */
  sent: string[];
  sentBytes: number;
  /** Says whether the contest exists. */
  refresh: () => Promise<boolean>;
  cancelPoll?: () => void;
}

/** A hash and a size for all but the rounds, and then for each round. */
function* measure(contest: Shown): Generator<void, { hash: string; bytes: number }[]> {
  const parts = [];
  for (const part of [{ ...contest, rounds: [] }, ...contest.rounds]) {
    const json = JSON.stringify(part);
    parts.push({ hash: createHash('sha256').update(json).digest('base64'), bytes: json.length });
    if (parts.length % ROUNDS_PER_STEP === 0) yield;
  }
  return parts;
}

/** Sends the contests of one kind to this node's sockets that watch them: whole at first, and then only the rounds that change. */
export class ContestFeed {
  private readonly channels = new Map<string, Channel>();
  private readonly lane: Lane;
  /** However many resting contests are watched, their polls delay a running one's update by one read. */
  private readonly restingPolls = createQueue();

  constructor(
    private readonly source: Source,
    private readonly io: Server,
    private readonly services: Services,
    private readonly log: FastifyBaseLogger,
  ) {
    this.lane = services.work.lane();
    services.events.on('tournament', ({ id }) => void this.refresh(id));
  }

  /** Answers once the contest is sent. */
  async add(viewer: SocketViewer, id: string): Promise<Reply> {
    const others = [...this.channels].filter(([other, { watchers }]) => other !== id && watchers.has(viewer));
    if (others.length >= LIMITS.tournamentsPerConnection)
      return refuse('too_many_tournaments', 'This connection watches too many contests. Leave one first.');
    const channel = this.channels.get(id) ?? this.open(id);
    channel.watchers.set(viewer, false);
    if (await channel.refresh()) return { ok: true };
    this.remove(viewer, id);
    return refuse(this.source.store.kind.notFound);
  }

  remove(viewer: SocketViewer, id: string): void {
    const channel = this.channels.get(id);
    if (!channel?.watchers.delete(viewer) || channel.watchers.size > 0) return;
    channel.cancelPoll?.();
    this.channels.delete(id);
  }

  drop(viewer: SocketViewer): void {
    for (const id of this.channels.keys()) this.remove(viewer, id);
  }

  private async refresh(id: string): Promise<void> {
    await this.channels
      .get(id)
      ?.refresh()
      .catch((error: unknown) => this.log.error({ err: error }, 'A contest could not be read'));
  }

  private open(id: string): Channel {
    const { clock } = this.services;
    const poll = (): Promise<void> => this.refresh(id);
    const read = async (): Promise<boolean> => {
      let contest: Shown | undefined;
      try {
        if (channel.watchers.size > 0) contest = (await this.source.view(id))?.contest;
        if (contest) await this.send(channel, contest);
        return contest !== undefined;
      } finally {
        channel.cancelPoll?.();
        if (channel.watchers.size > 0)
          channel.cancelPoll =
            contest?.status === 'running'
              ? clock.after(RUNNING_POLL_MS, () => void poll())
              : clock.after(RESTING_POLL_MS, () => void this.restingPolls(poll));
      }
    };
    const rest = (): Promise<void> =>
      new Promise((resolve) =>
        clock.after(clamp(channel.sentBytes / GAP.bytesPerMs, GAP.leastMs, GAP.mostMs), resolve),
      );
    const channel: Channel = { watchers: new Map(), sent: [], sentBytes: 0, refresh: coalesce(read, rest) };
    this.channels.set(id, channel);
    return channel;
  }

  private async send(channel: Channel, contest: Shown): Promise<void> {
    const { watchers, sent } = channel;
    const parts = await this.lane.runSteps(measure(contest));
    const rounds = contest.rounds.filter(({ number }) => parts[number]?.hash !== sent[number]);
    const hasChanged = parts[0]?.hash !== sent[0] || rounds.length > 0;
    channel.sent = parts.map(({ hash }) => hash);

    const [whole, partial]: [SocketViewer[], SocketViewer[]] = [[], []];
    for (const [viewer, isInStep] of watchers) {
      if (isInStep && !hasChanged) continue;
      const isKeepingUp = viewer.isKeepingUp();
      watchers.set(viewer, isKeepingUp);
      if (isKeepingUp) (isInStep ? partial : whole).push(viewer);
    }
    channel.sentBytes = 0;
    const sendRounds = (viewers: SocketViewer[], some: Shown['rounds']): Promise<void> => {
      const bytes = some.reduce((sum, { number }) => sum + (parts[number]?.bytes ?? 0), parts[0]?.bytes ?? 0);
      channel.sentBytes += bytes * viewers.length;
      const payload = { ...contest, rounds: some };
      return sendToMany(this.io, this.services.unsent, viewers, {
        event: this.source.store.kind.name,
        payload,
        bytes,
      });
    };
    await sendRounds(partial, rounds);
    await sendRounds(whole, contest.rounds);
  }
}
