import type { Room } from '@fairground/client';
import { randomId, seatOf, type Snapshot } from '@fairground/protocol';
import { Failure, type BotAnswer, type BotDialect } from 'fairground/game';
import type { Session } from '../session/session.ts';
import { isDue } from './dialects.ts';
import { Program, type ProgramSetup } from './program/program.ts';

/** Refusals that only mean that the match moved on while the bot was thinking. */
const TOO_LATE = [
  'not_playing',
  'match_over',
  'already_thrown',
  'not_your_turn',
  'not_seated',
  'seat_taken_over',
];

/** A program in a player's seat. It is asked again only once it has answered, and then about the newest snapshot. */
export class Bot {
  private readonly program: Program<BotAnswer>;
  /** The answer to the dialect's opening, asked for ahead of the match. */
  private prepared: BotAnswer | undefined;
  private readonly runId = randomId();
  private actions = 0;
  private warnedOfLateness = false;

  constructor(
    private readonly session: Session,
    private readonly dialect: BotDialect,
    setup: Omit<ProgramSetup<BotAnswer>, 'parse'>,
  ) {
    this.program = new Program(session.terminal, { ...setup, parse: dialect.parse });
  }

  /** Says whether the bot works, as far as can be told before it takes a seat. */
  async prepare(): Promise<boolean> {
    const { opening } = this.dialect;
    if (opening !== undefined) this.prepared ??= await this.program.ask(opening);
    return this.program.started();
  }

  /**
   * Plays the room's current match until it is over, the seat is lost, the terminal stops or `turns` turns are played.
   * Gives its last snapshot.
   */
  async play(room: Room, playerId: string, turns: number = Infinity): Promise<Snapshot> {
    const { session, dialect } = this;
    const { matchId } = room.snapshot;
    // The next match can replace this one while the bot thinks, so its last snapshot is kept here.
    let last = room.snapshot;
    // `session.until` would make and abort a signal for every throw, which shows in a tournament's CPU time.
    let wake = (): void => undefined;
    const onInterrupt = (): void => wake();
    const subscriptions = [
      room.snapshots.add((snapshot) => {
        if (snapshot.matchId === matchId) last = snapshot;
        wake();
      }),
      room.notices.add(onInterrupt),
    ];
    session.terminal.stopped.addEventListener('abort', onInterrupt);
    const isOver = (): boolean =>
      last.phase === 'over' || last !== room.snapshot || !!room.notice || session.terminal.stopped.aborted;
    let asked: Snapshot | undefined;
    let unplayed: BotAnswer | undefined;
    /** The bot's seat, if there is something new for it to answer. */
    const dueSeat = (): number | undefined => {
      const seat = last.phase === 'playing' && last !== asked ? seatOf(last, playerId) : undefined;
      return seat !== undefined && isDue(dialect, last, seat) ? seat : undefined;
    };

    try {
      while (!isOver()) {
        const seat = dueSeat();
        if (seat === undefined) {
          await new Promise<void>((resolve) => (wake = resolve));
          continue;
        }
        const turn = dialect.turn?.(last, seat);
        if (turn !== undefined && turn >= turns) break;
        const isFirst = asked === undefined;
        asked = last;
        const answer = unplayed ?? (await this.ask(asked, seat, isFirst));
        if (!answer || isOver()) break;
        const turnNow = dialect.turn?.(last, seat);
        if (turnNow !== turn) this.warnOfLateness(last);
        // The bot is told of each round once, so a throw that a pause refused is kept for when play goes on.
        unplayed = (await this.send(room, answer)) || !dialect.turn ? undefined : answer;
      }
    } finally {
      for (const unsubscribe of subscriptions) unsubscribe();
      session.terminal.stopped.removeEventListener('abort', onInterrupt);
    }
    return last;
  }

  stop(): Promise<void> {
    return this.program.stop();
  }

  private async ask(snapshot: Snapshot, seat: number, isFirst: boolean): Promise<BotAnswer | undefined> {
    if (!isFirst || this.dialect.opening === undefined)
      return this.program.ask(this.dialect.ask(snapshot, seat));
    await this.prepare();
    const { prepared } = this;
    this.prepared = undefined;
    return prepared;
  }

  /** Says whether the answer was taken. */
  private async send(room: Room, { keys, action }: BotAnswer): Promise<boolean> {
    if (keys) room.input(keys);
    if (!action) return true;
    const reply = await this.session.act(room, action, `${this.runId}-${this.actions++}`);
    if (reply.ok || room.notice || this.session.terminal.stopped.aborted) return true;
    if (TOO_LATE.includes(reply.error.code)) return false;
    throw new Failure(
      `The server refused your bot's action ${JSON.stringify(action)}: ${reply.error.message}`,
    );
  }

  private warnOfLateness({ timer }: Snapshot): void {
    if (this.warnedOfLateness || !timer) return;
    this.warnedOfLateness = true;
    this.session.terminal.say(
      `Your bot missed a turn: it has ${timer.totalMs / 1000} s for each. A late answer is played in the next.`,
    );
  }
}
