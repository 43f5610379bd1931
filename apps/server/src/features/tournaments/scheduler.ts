import { TICKS_PER_SECOND } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import { isDeepStrictEqual } from 'node:util';
import type { Room } from '../../rooms/room.ts';
import type { Member } from '../../rooms/store.ts';
import type { Services } from '../../transport/services.ts';
import { repeat } from '../../common/repeat.ts';
import { advance } from './advance.ts';
import { endBreak } from './commands.ts';
import { coalesce } from '../../common/coalesce.ts';
import { attendanceOf, scheduleOf } from './schedule.ts';
import type { State } from './state.ts';

/** News says at once when there is work. This is for the news that was lost, and for a new leader. */
const POLL_MS = 2000;

interface BreakTimer {
  key: string;
  isOver: boolean;
  cancel: () => void;
}

type Needs = Pick<Services, 'clock' | 'directory' | 'membership' | 'news' | 'tournaments'>;

/**
 * Keeps tournaments moving. The leader begins rounds and opens their rooms, and every node passes the organiser's
 * orders to its own rooms. It remembers nothing that matters: all is read from the database each time.
 */
export class Scheduler {
  private readonly changed = new Set<string>();
  private readonly breaks = new Map<string, BreakTimer>();
  /** Resolves once all the news so far has been acted on. */
  readonly tend = coalesce(() => this.tendChanged());
  private readonly stopPolling: () => Promise<void>;
  private isPollDue = false;
  private stopped = false;

  constructor(
    private readonly services: Needs,
    private readonly log: Pick<FastifyBaseLogger, 'error'>,
  ) {
    services.news.on('tournament', ({ id }) => this.nudge(id));
    this.stopPolling = repeat(services.clock, POLL_MS, () => this.poll(), this.complain);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    for (const { cancel } of this.breaks.values()) cancel();
    await this.stopPolling();
    await this.tend();
  }

  private readonly complain = (error: unknown): void =>
    this.log.error({ err: error }, 'A tournament could not go on, and will be tried again');

  private nudge(id: string): void {
    this.changed.add(id);
    void this.tend();
  }

  private poll(): Promise<void> {
    this.isPollDue = true;
    return this.tend();
  }

  private async findWork(): Promise<void> {
    const { directory, membership, tournaments } = this.services;
    this.isPollDue = false;
    for (const { awaitsOrders, data } of directory.all)
      if (awaitsOrders && data.fixture) this.changed.add(data.fixture.tournament.id);
    for (const id of membership.isLeader ? await tournaments.due() : []) this.changed.add(id);
  }

  private async tendChanged(): Promise<void> {
    if (this.isPollDue) await this.findWork().catch(this.complain);
    for (const id of this.changed) {
      if (this.stopped) return;
      this.changed.delete(id);
      await this.passOrders(id).catch(this.complain);
      if (this.services.membership.isLeader) await this.lead(id).catch(this.complain);
    }
  }

  private async passOrders(id: string): Promise<void> {
    const { directory, tournaments } = this.services;
    const isOurs = (room: Room): boolean => room.awaitsOrders && room.data.fixture?.tournament.id === id;
    const rooms = directory.all.filter(isOurs);
    if (rooms.length === 0) return;
    const orders = await tournaments.orders(
      id,
      Math.min(...rooms.map(({ data }) => data.fixture?.tournament.round ?? 0)),
    );
    for (const room of rooms) {
      const own = orders.get(room.data.matchId);
      if (own) room.obey(own);
    }
  }

  private async lead(id: string): Promise<void> {
    const { clock, tournaments } = this.services;
    const state = await tournaments.find(id);
    if (!state) return;
    const advanced = structuredClone(state);
    advance(advanced, clock.now());
    // The change is news, which brings the scheduler back here.
    if (!isDeepStrictEqual(advanced, state)) return void (await tournaments.change(id));

    this.timeBreak(state);
    if (this.breaks.get(id)?.isOver)
      return void (await tournaments.change(id, (latest) => endBreak(latest, state)));
    if (state.status === 'running') await this.openRooms(state);
  }

  /** The date only says how much of a break is left when this node first sees it. */
  private timeBreak({ id, round, nextRoundAt, settings }: State): void {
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
        this.nudge(id);
      }),
    };
    this.breaks.set(id, timer);
  }

  private async openRooms(state: State): Promise<void> {
    const { directory, news, tournaments } = this.services;
    const { id, game, visibility, settings, layoutSeed } = state;
    const roomless = state.bouts.filter(({ verdict, hasRoom }) => !verdict && !hasRoom);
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
        return directory.host({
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
          },
        });
      }),
    );
    if (opened.some((reply) => reply?.ok)) news.tell('tournament', { id });
  }
}
