import type { Room } from '@fairground/client';
import { isSnapshotOf, seatOf, type Snapshot } from '@fairground/protocol';
import { MOVES, rpsSpec, type Move, type RpsAction } from '@fairground/games/rps/spec.ts';
import { Failure, orFail } from '../failure.ts';
import { isQuit } from '../text/quit.ts';
import { aborted, type Visit } from '../text/visit.ts';
import { commentate } from '../watch/commentary.ts';
import { checkReveal } from './commentary.ts';

const HOW_TO_MOVE = 'Type rock, paper or scissors (r, p or s), or q to quit.';

function parseMove(answer: string): Move | undefined {
  const word = answer.toLowerCase();
  return MOVES.find((move) => word === move || word === move.charAt(0));
}

/** One player's time in an RPS room: a match, and in a duel its rematches. */
export class RpsPlay {
  private readonly reveals = { checked: 0, failed: 0 };

  constructor(
    private readonly visit: Visit,
    private readonly room: Room,
    private readonly playerId: string,
    /** `press` counts in, and `throw` does not. */
    private readonly actionType: RpsAction['type'],
  ) {}

  async run(): Promise<void> {
    const { visit, room } = this;
    visit.terminal.say(HOW_TO_MOVE);
    if (this.actionType === 'press')
      visit.terminal.say('A round is three presses, and the third is the throw.');
    const stopCommentary = commentate(visit, room, this.playerId);
    this.checkReveals();
    while ((await this.waitForMatch()) && (await this.playMatch()) && (await this.askForRematch()));
    const lost = room.notice;
    if (!lost) await room.leave();
    stopCommentary();
    this.summarize();
    if (lost && !room.snapshot.result) throw new Failure(lost.message);
  }

  private get snapshot(): Snapshot<typeof rpsSpec> {
    const { snapshot } = this.room;
    if (!isSnapshotOf(snapshot, rpsSpec)) throw new Failure('The server has changed the game in this room.');
    return snapshot;
  }

  private get interrupted(): boolean {
    return this.visit.terminal.stopped.aborted || this.room.notice !== undefined;
  }

  private checkReveals(): void {
    let before = this.snapshot;
    this.room.snapshots.add(() => {
      const holds = checkReveal(before, this.snapshot);
      if (holds !== undefined) this.reveals[holds ? 'checked' : 'failed']++;
      before = this.snapshot;
    });
  }

  /** Moves that are piped in wait for the match. The end of input, or a quit, does not. */
  private async waitForMatch(): Promise<boolean> {
    const { visit, room } = this;
    const started = (now: Snapshot): boolean =>
      now.phase !== 'waiting' && !now.result && seatOf(now, this.playerId) !== undefined;
    await visit.until(room, started, async (signal) => {
      const { terminal } = visit;
      while (!isQuit(await terminal.peek(signal))) {
        if (!terminal.interactive) return aborted(signal);
        await terminal.take();
        terminal.say('The match has not started yet. Type q to leave.');
      }
      return undefined;
    });
    return !this.interrupted && started(room.snapshot);
  }

  /** True if the match ran to its end, and false if the player stopped first. */
  private async playMatch(): Promise<boolean> {
    const { visit, room } = this;
    const { matchId } = room.snapshot;
    const over = (now: Snapshot): boolean => now.matchId !== matchId || now.result !== undefined;
    for (;;) {
      await visit.until(room, (now) => over(now) || this.isMyTurn());
      if (this.interrupted || over(room.snapshot)) return !this.interrupted;
      const answer = await visit.until(room, over, (signal) => visit.terminal.ask('Your move:', signal));
      if (answer === undefined || isQuit(answer)) return !this.interrupted && over(room.snapshot);
      await this.move(answer);
    }
  }

  /** Against the house, not before its commitment has been shown. */
  private isMyTurn(): boolean {
    const { snapshot } = this;
    const seat = seatOf(snapshot, this.playerId);
    if (seat === undefined || snapshot.view.thrown[seat]) return false;
    return snapshot.options.opponent === 'player' || snapshot.view.commitment !== null;
  }

  private async move(answer: string): Promise<void> {
    const { visit, room } = this;
    const move = parseMove(answer);
    if (move) {
      const reply = await visit.act(room, { type: this.actionType, move });
      if (!reply.ok) visit.terminal.say(reply.error.message);
    } else if (answer !== '') visit.terminal.say(`"${answer}" is not a move. ${HOW_TO_MOVE}`);
  }

  private async askForRematch(): Promise<boolean> {
    const { visit, room } = this;
    const alone = ({ seats }: Snapshot): boolean => seats.some(({ left }) => left);
    if (this.snapshot.options.opponent !== 'player' || alone(room.snapshot)) return false;
    const answer = await visit.until(room, alone, (signal) => visit.terminal.ask('Rematch? (y/n)', signal));
    if (!/^y(es)?$/i.test(answer ?? '')) return false;
    orFail(await room.rematch());
    return true;
  }

  private summarize(): void {
    const { view, result, lobby, matchId, options } = this.snapshot;
    const { checked, failed } = this.reveals;
    const { terminal } = this.visit;
    const seat = this.snapshot.seats.findIndex(({ playerId }) => playerId === this.playerId);
    const [won = 0, lost = 0] = seat === 0 ? view.scores : view.scores.toReversed();
    if (!lobby && seat !== -1) {
      terminal.say(`You won ${won}, lost ${lost} and drew ${view.rounds - won - lost}.`);
      if (options.opponent !== 'player') terminal.say(`Commitments that held: ${checked} of ${view.rounds}.`);
      if (result) terminal.say(`To re-run the match: fairground verify ${this.visit.recordLink(matchId)}`);
    }
    if (failed > 0)
      throw new Failure(`The house broke ${failed} of its commitments. Do not trust this server.`);
  }
}
