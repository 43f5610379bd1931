import { TICKS_PER_SECOND } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import { isDeepStrictEqual } from 'node:util';
import { TournamentPolicy } from './room-policy.ts';
import type { Assignment } from './room-messages.ts';
import type { Member } from '../../rooms/store.ts';
import { repeat } from '../../common/repeat.ts';
import { advance } from './advance.ts';
import { endBreak } from './commands.ts';
import { coalesce } from '../../common/coalesce.ts';
import { attendanceOf, scheduleOf } from './schedule.ts';
import { copyOf, type TournamentState } from './state.ts';
import type { Room } from '../../rooms/room.ts';
import type { Clock } from '../../common/clock.ts';
import type { Directory } from '../../rooms/directory.ts';
import type { EventBus } from '../../common/event-bus.ts';
import type { Tournaments } from './store.ts';
import { hostRoom } from '../../rooms/matchmaking.ts';

interface Dependencies {
  clock: Clock;
  directory: Directory;
  events: EventBus;
  tournaments: Tournaments;
  membership: { isLeader: boolean };
}

/** Events say at once when there is work. The poll covers lost events, and a new leader. */
const POLL_MS = 2000;

interface BreakTimer {
  key: string;
  isOver: boolean;
  cancel: () => void;
}

/**
 * Keeps tournaments moving. The leader begins rounds and opens their rooms, and every node passes the organiser's
 * orders to its own rooms. It remembers nothing that matters: all is read from the database each time.
 */
export class Scheduler {
  private readonly changed = new Set<string>();
  private readonly breaks = new Map<string, BreakTimer>();
  /** Resolves once all the events so far have been acted on. */
  readonly process = coalesce(() => this.processChanged());
  private readonly stopPolling: () => Promise<void>;
  private isPollDue = false;
  private stopped = false;

  constructor(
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
    this.log.error({ err: error }, 'A tournament could not go on, and will be tried again');

  private markChanged(id: string): void {
    this.changed.add(id);
    void this.process();
  }

  private poll(): Promise<void> {
    this.isPollDue = true;
    return this.process();
  }

  private async findWork(): Promise<void> {
    const { membership, tournaments } = this.services;
    this.isPollDue = false;
    for (const { policy } of this.liveRooms()) this.changed.add(policy.assignment.tournament.id);
    for (const id of membership.isLeader ? await tournaments.due() : []) this.changed.add(id);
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

  /** This node's tournament rooms whose matches are not over. */
  private liveRooms(): { room: Room; policy: TournamentPolicy }[] {
    return this.services.directory.all.flatMap((room) =>
      room.policy instanceof TournamentPolicy && !room.isMatchOver ? { room, policy: room.policy } : [],
    );
  }

  private async passOrders(id: string): Promise<void> {
    const rooms = this.liveRooms().filter(({ policy }) => policy.assignment.tournament.id === id);
    if (rooms.length === 0) return;
    const firstRound = Math.min(...rooms.map(({ policy }) => policy.assignment.tournament.round));
    const orders = await this.services.tournaments.orders(id, firstRound);
    for (const { room, policy } of rooms) {
      const own = orders.get(room.data.matchId);
      if (own) room.dispatchSoon(policy.obey(own));
    }
  }

  private async lead(id: string): Promise<void> {
    const { clock, tournaments } = this.services;
    const state = await tournaments.find(id);
    if (!state) return;
    const advanced = copyOf(state);
    advance(advanced, clock.now());
    // The change is published, which brings the scheduler back here.
    if (!isDeepStrictEqual(advanced, state)) return void (await tournaments.change(id));

    this.timeBreak(state);
    if (this.breaks.get(id)?.isOver)
      return void (await tournaments.change(id, (latest) => endBreak(latest, state)));
    if (state.status === 'running') await this.openRooms(state);
  }

  /** The date only says how much of a break is left when this node first sees it. */
  private timeBreak({ id, round, nextRoundAt, settings }: TournamentState): void {
    const { clock } = this.services;
    const key = `${round} ${nextRoundAt}`;
    if (this.breaks.get(id)?.key === key) return;
    this.breaks.get(id)?.cancel();
    this.breaks.delete(id);
    if (nextRoundAt === null || this.stopped) return;
    const ms = Math.min(Math.max(1, nextRoundAt - clock.now()), 1000 * settings.breakSeconds);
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

  private async openRooms(state: TournamentState): Promise<void> {
    const { directory, events, tournaments } = this.services;
    const { id, game, visibility, settings, layoutSeed } = state;
    const roomless = state.matches.filter(({ verdict, hasRoom }) => !verdict && !hasRoom);
    if (roomless.length === 0) return;
    const schedule = scheduleOf(state);
    const attendance = attendanceOf(schedule);
    const kind = state.players === 'bots' ? 'bot' : 'person';
    const run = settings.playSeconds !== null && {
      layoutSeed,
      timeLimitTicks: settings.playSeconds * TICKS_PER_SECOND,
    };

    const opened = await Promise.all(
      roomless.map(async ({ round, slot, attempt, matchId }) => {
        // The next poll opens another, so a room that keeps failing does so slowly.
        if (matchId !== null) return void (await tournaments.forgetRoom(matchId));
        const sides = schedule[round - 1]?.[slot]?.sides.filter((side) => side !== null) ?? [];
        return hostRoom(directory, {
          game,
          options: settings.options,
          visibility,
          inviteOnly: false,
          origin: 'tournament',
          members: sides.map(({ playerId, name }, seat): Member => ({
            playerId,
            name,
            kind,
            seat,
            ready: false,
          })),
          fixture: {
            ...run,
            tournament: { id, round, slot },
            attempt,
            organiserId: state.organiser.id,
            showUpMs: 1000 * settings.showUpSeconds,
            absent: sides.flatMap((side, seat) => (attendance(side).absent ? seat : [])),
            held: false,
          } satisfies Assignment,
        });
      }),
    );
    if (opened.some((reply) => reply?.ok)) events.publish('tournament', { id });
  }
}
