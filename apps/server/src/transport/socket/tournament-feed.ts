import { LIMITS, refuse, type Reply, type Tournament } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import type { Server } from 'socket.io';
import type { Services } from '../services.ts';
import { coalesce } from '../../common/coalesce.ts';
import { describe } from '../../features/tournaments/describe.ts';
import type { SocketViewer } from './socket-viewer.ts';

const MIN_GAP_MS = 150;
/** No event is published for live scores or names, so they are polled. */
const RUNNING_POLL_MS = 1000;
const RESTING_POLL_MS = 5000;

interface Channel {
  /** Each watcher, and whether it has had every update since it was last sent the whole. */
  watchers: Map<SocketViewer, boolean>;
  /** The last update as JSON: all but the rounds, and then each round. */
  sent: string[];
  /** Says whether the tournament exists. */
  refresh: () => Promise<boolean>;
  cancelPoll?: () => void;
}

/** Sends tournaments to this node's sockets that watch them: whole at first, and then only the rounds that change. */
export class TournamentFeed {
  private readonly channels = new Map<string, Channel>();

  constructor(
    private readonly io: Server,
    private readonly services: Services,
    private readonly log: FastifyBaseLogger,
  ) {
    services.events.on('tournament', ({ id }) => this.refresh(id));
  }

  /** Answers once the tournament is sent. */
  async add(viewer: SocketViewer, id: string): Promise<Reply> {
    const others = [...this.channels].filter(([other, { watchers }]) => other !== id && watchers.has(viewer));
    if (others.length >= LIMITS.tournamentsPerConnection)
      return refuse('too_many_tournaments', 'This connection watches too many tournaments. Leave one first.');
    const channel = this.channels.get(id) ?? this.open(id);
    channel.watchers.set(viewer, false);
    if (await channel.refresh()) return { ok: true };
    this.remove(viewer, id);
    return refuse('tournament_not_found');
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

  private refresh(id: string): void {
    this.channels
      .get(id)
      ?.refresh()
      .catch((error: unknown) => this.log.error({ err: error }, 'A tournament could not be read'));
  }

  private open(id: string): Channel {
    const { clock, tournaments } = this.services;
    const read = async (): Promise<boolean> => {
      let pollMs = RESTING_POLL_MS;
      try {
        const state = channel.watchers.size > 0 ? await tournaments.find(id) : undefined;
        if (state?.status === 'running') pollMs = RUNNING_POLL_MS;
        if (state) this.send(channel, describe(state));
        return state !== undefined;
      } finally {
        channel.cancelPoll?.();
        if (channel.watchers.size > 0) channel.cancelPoll = clock.after(pollMs, () => this.refresh(id));
      }
    };
    const rest = (): Promise<void> => new Promise((resolve) => clock.after(MIN_GAP_MS, resolve));
    const channel: Channel = { watchers: new Map(), sent: [], refresh: coalesce(read, rest) };
    this.channels.set(id, channel);
    return channel;
  }

  private send(channel: Channel, tournament: Tournament): void {
    const { watchers, sent } = channel;
    const parts = [{ ...tournament, rounds: [] }, ...tournament.rounds].map((part) => JSON.stringify(part));
    const rounds = tournament.rounds.filter(({ number }) => parts[number] !== sent[number]);
    const hasChanged = parts[0] !== sent[0] || rounds.length > 0;
    channel.sent = parts;

    const [whole, partial]: [string[], string[]] = [[], []];
    for (const [viewer, isInStep] of watchers) {
      if (isInStep && !hasChanged) continue;
      const isKeepingUp = viewer.isKeepingUp();
      watchers.set(viewer, isKeepingUp);
      if (isKeepingUp) (isInStep ? partial : whole).push(viewer.socket.id);
    }
    if (whole.length > 0) this.io.local.to(whole).emit('tournament', tournament);
    if (partial.length > 0) this.io.local.to(partial).emit('tournament', { ...tournament, rounds });
  }
}
