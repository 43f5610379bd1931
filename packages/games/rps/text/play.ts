import {
  Failure,
  isQuit,
  orFail,
  seatOf,
  whenAborted,
  type Snapshot,
  type TextArcade,
  type TextRoom,
  type TextTerminal,
} from 'fairground/game';
import { MOVES, type Move, type RpsAction, type rpsSpec } from '../spec.ts';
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
    private readonly terminal: TextTerminal,
    private readonly arcade: TextArcade,
    private readonly room: TextRoom<typeof rpsSpec>,
    private readonly playerId: string,
    /** `press` counts in, and `throw` does not. */
    private readonly actionType: RpsAction['type'],
  ) {}

  async run(): Promise<void> {
    const { terminal, room } = this;
    terminal.say(HOW_TO_MOVE);
    if (this.actionType === 'press') terminal.say('A round is three presses, and the third is the throw.');
    const stopCommentary = room.commentate();
    this.checkReveals();
    while ((await this.waitForMatch()) && (await this.playMatch()) && (await this.askForRematch()));
    const lost = room.notice;
    if (!lost) await room.leave();
    stopCommentary();
    this.summarize();
    if (lost && !room.snapshot.result) throw new Failure(lost.message);
  }

  private get interrupted(): boolean {
    return this.terminal.stopped.aborted || this.room.notice !== undefined;
  }

  private checkReveals(): void {
    let before = this.room.snapshot;
    this.room.snapshots.add(() => {
      const holds = checkReveal(before, this.room.snapshot);
      if (holds !== undefined) this.reveals[holds ? 'checked' : 'failed']++;
      before = this.room.snapshot;
    });
  }

  /** Moves that are piped in wait for the match. The end of input, or a quit, does not. */
  private async waitForMatch(): Promise<boolean> {
    const { terminal, room } = this;
    const started = (now: Snapshot): boolean =>
      now.phase !== 'waiting' && !now.result && seatOf(now, this.playerId) !== undefined;
    await room.until(started, async (signal) => {
      while (!isQuit(await terminal.peek(signal))) {
        if (!terminal.interactive) return whenAborted(signal);
        await terminal.take();
        terminal.say('The match has not started yet. Type q to leave.');
      }
      return undefined;
    });
    return !this.interrupted && started(room.snapshot);
  }

  /** True if the match ran to its end, and false if the player stopped first. */
  private async playMatch(): Promise<boolean> {
    const { terminal, room } = this;
    const { matchId } = room.snapshot;
    const over = (now: Snapshot): boolean => now.matchId !== matchId || now.result !== undefined;
    for (;;) {
      await room.until((now) => over(now) || this.isMyTurn());
      if (this.interrupted || over(room.snapshot)) return !this.interrupted;
      const answer = await room.until(over, (signal) => terminal.ask('Your move:', signal));
      if (answer === undefined || isQuit(answer)) return !this.interrupted && over(room.snapshot);
      await this.move(answer);
    }
  }

  /** Against the house, not before its commitment has been shown. */
  private isMyTurn(): boolean {
    const { snapshot } = this.room;
    const seat = seatOf(snapshot, this.playerId);
    if (seat === undefined || snapshot.view.thrown[seat]) return false;
    return snapshot.options.opponent === 'player' || snapshot.view.commitment !== null;
  }

  private async move(answer: string): Promise<void> {
    const { terminal, room } = this;
    const move = parseMove(answer);
    if (move) {
      const reply = await room.act({ type: this.actionType, move });
      if (!reply.ok) terminal.say(reply.error.message);
    } else if (answer !== '') terminal.say(`"${answer}" is not a move. ${HOW_TO_MOVE}`);
  }

  private async askForRematch(): Promise<boolean> {
    const { terminal, room } = this;
    const alone = ({ seats }: Snapshot): boolean => seats.some(({ left }) => left);
    if (this.room.snapshot.options.opponent !== 'player' || alone(room.snapshot)) return false;
    const answer = await room.until(alone, (signal) => terminal.ask('Rematch? (y/n)', signal));
    if (!/^y(es)?$/i.test(answer ?? '')) return false;
    orFail(await room.rematch());
    return true;
  }

  private summarize(): void {
    const { view, result, lobby, matchId, options } = this.room.snapshot;
    const { checked, failed } = this.reveals;
    const { terminal } = this;
    const seat = this.room.snapshot.seats.findIndex(({ playerId }) => playerId === this.playerId);
    const [won = 0, lost = 0] = seat === 0 ? view.scores : view.scores.toReversed();
    if (!lobby && seat !== -1) {
      terminal.say(`You won ${won}, lost ${lost} and drew ${view.rounds - won - lost}.`);
      if (options.opponent !== 'player') terminal.say(`Commitments that held: ${checked} of ${view.rounds}.`);
      if (result) terminal.say(`To re-run the match: fairground verify ${this.arcade.recordLink(matchId)}`);
    }
    if (failed > 0)
      throw new Failure(`The house broke ${failed} of its commitments. Do not trust this server.`);
  }
}
