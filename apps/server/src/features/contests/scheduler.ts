import { hasEnded } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import { isDeepStrictEqual } from 'node:util';
import type { Clock } from '../../common/clock.ts';
import { coalesce } from '../../common/queues/coalesce.ts';
import type { EventBus } from '../../common/event-bus.ts';
import { repeat } from '../../common/repeat.ts';
import type { Directory } from '../../rooms/directory.ts';
import { hostRoom } from '../../rooms/matchmaking.ts';
import type { Room } from '../../rooms/room.ts';
import type { Standings } from './kind.ts';
import { ContestPolicy } from './room-policy.ts';
import { beginNextRound, copyOf, type ContestState, type OwnFields } from './state.ts';
import type { Contests } from './store.ts';

interface Dependencies {
  clock: Clock;
  directory: Directory;
  events: EventBus;
  membership: { isLeader: boolean };
}

function isContestPolicy(policy: unknown): policy is ContestPolicy {
  return policy instanceof ContestPolicy;
}

/** Events say at once when there is work. The poll covers lost events, and a new leader. */
const POLL_MS = 2000;

interface BreakTimer {
  key: string;
  isOver: boolean;
  cancel: () => void;
}

/**
 * Keeps the contests of one kind moving. The leader begins rounds and opens their rooms, and every node passes the organiser's
 * orders to its own rooms. It remembers nothing that matters: all is read from the database each time.
 */
export class Scheduler<Own extends OwnFields, View extends Standings> {
  private readonly changed = new Set<string>();
  private readonly breaks = new Map<string, BreakTimer>();
  /** Resolves once all the events so far have been acted on. */
  readonly process = coalesce(() => this.processChanged());
  private readonly stopPolling: () => Promise<void>;
  private isPollDue = false;
  private stopped = false;

  constructor(
    private readonly contests: Contests<Own, View>,
    private readonly services: Dependencies,
    private readonly log: Pick<FastifyBaseLogger, 'error'>,
  ) {
    services.events.on('tournament', ({ id }) => this.markChanged(id));
    this.stopPolling = repeat(services.clock, POLL_MS, () => this.poll(), this.logError);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    for (const { cancel } of this.breaks.values()) cancel();
    await this.stopPolling();
    await this.process();
  }

  private readonly logError = (error: unknown): void =>
    this.log.error({ err: error }, 'A contest could not go on, and will be tried again');

  private markChanged(id: string): void {
    this.changed.add(id);
    void this.process();
  }

  private poll(): Promise<void> {
    this.isPollDue = true;
    return this.process();
  }

  private async findWork(): Promise<void> {
    const { membership } = this.services;
    this.isPollDue = false;
    for (const { policy } of this.liveRooms()) this.changed.add(policy.assignment.tournament.id);
    for (const id of membership.isLeader ? await this.contests.due() : []) this.changed.add(id);
  }

  private async processChanged(): Promise<void> {
    if (this.isPollDue) await this.findWork().catch(this.logError);
    for (const id of this.changed) {
      if (this.stopped) return;
      this.changed.delete(id);
      await this.passOrders(id).catch(this.logError);
      if (this.services.membership.isLeader) await this.lead(id).catch(this.logError);
    }
  }

  /** This node's rooms of this kind whose matches are not over. */
  private liveRooms(): { room: Room; policy: ContestPolicy }[] {
    return this.services.directory.all.flatMap((room) =>
      isContestPolicy(room.policy) && room.policy.kind === this.contests.kind.name && !room.isMatchOver
        ? { room, policy: room.policy }
        : [],
    );
  }

  private async passOrders(id: string): Promise<void> {
    const rooms = this.liveRooms().filter(({ policy }) => policy.assignment.tournament.id === id);
    if (rooms.length === 0) return;
    const firstRound = Math.min(...rooms.map(({ policy }) => policy.assignment.tournament.round));
    const orders = await this.contests.orders(id, firstRound);
    for (const { room, policy } of rooms) {
      const own = orders.get(room.data.matchId);
      if (own) room.dispatchSoon(policy.obey(own));
    }
  }

  private async lead(id: string): Promise<void> {
    const { contests } = this;
    const state = await contests.find(id);
    if (!state) return;
    const advanced = copyOf(state);
    contests.advance(advanced, this.services.clock.now());
    // The change is published, which brings the scheduler back here.
    if (!isDeepStrictEqual(advanced, state)) return void (await contests.change(id));

    this.timeBreak(state);
    if (this.breaks.get(id)?.isOver) {
      await contests.change(id, (latest) => {
        // The break may have been cut short or paused in the meantime.
        if (latest.round === state.round && latest.nextRoundAt === state.nextRoundAt) beginNextRound(latest);
        return { ok: true };
      });
    } else if (state.status === 'running') await this.openRooms(state);
  }

  /** The date only says how much of a break is left when this node first sees it. */
  private timeBreak(state: ContestState<Own>): void {
    const { id, round, nextRoundAt } = state;
    const { clock } = this.services;
    const key = `${round} ${nextRoundAt}`;
    if (this.breaks.get(id)?.key === key) return;
    this.breaks.get(id)?.cancel();
    this.breaks.delete(id);
    if (nextRoundAt === null || this.stopped) return;
    const ms = Math.min(Math.max(1, nextRoundAt - clock.now()), this.contests.kind.breakMs(state));
    const timer: BreakTimer = {
      key,
      isOver: false,
      cancel: clock.after(ms, () => {
        timer.isOver = true;
        this.markChanged(id);
      }),
    };
    this.breaks.set(id, timer);
  }

  private async openRooms(state: ContestState<Own>): Promise<void> {
    const { directory, events } = this.services;
    const { id, visibility, packages, round } = state;
    const roomless = state.matches.filter(({ verdict, hasRoom }) => !verdict && !hasRoom);
    if (roomless.length === 0) return;
    const plan = this.contests.kind.planRooms(state);
    const opened = await Promise.all(
      roomless.map(async (match) => {
        // The next poll opens another, so a room that keeps failing does so slowly.
        if (match.matchId !== null) return void (await this.contests.forgetRoom(match.matchId));
        const room = plan(match);
        const pinned = Object.hasOwn(packages, room.game) ? packages[room.game] : undefined;
        return hostRoom(directory, {
          ...room,
          package: pinned,
          visibility,
          inviteOnly: false,
          origin: 'tournament',
        });
      }),
    );
    if (opened.some((reply) => reply?.ok)) events.publish('tournament', { id });
    const hasFailed = opened.some((reply) => reply?.ok === false && reply.error.code === 'game_failed');
    // While others of the round can play, the next poll tries the failed one again.
    const isPlayable =
      opened.some((reply) => reply?.ok) || state.matches.some(({ verdict, hasRoom }) => !verdict && hasRoom);
    if (!hasFailed || isPlayable) return;
    await this.contests.change(id, (latest, now) => {
      if (latest.round === round && !hasEnded(latest)) this.contests.kind.abandonRound(latest, now);
      return { ok: true };
    });
  }
}
