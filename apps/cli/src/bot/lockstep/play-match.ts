import { Lockstep, LockstepRecorder, type Game, type LockstepSetup } from '@fairground/engine';
import { cleanText, type LocalReplay, type Snapshot } from '@fairground/protocol';
import { setImmediate } from 'node:timers/promises';
import type { Terminal } from '../../session/terminal.ts';
import { MatchBot, type BotSetup } from './match-bot.ts';

/** Of what a bot prints, a replay keeps so much. */
const KEPT = { linesPerStep: 20, lineLength: 300, lines: 50_000 };

export interface PlayedMatch {
  lockstep: Lockstep;
  /** Why the seat that failed did. */
  failure?: string;
  /** Only for a match that is to be watched. */
  watched?: { recorder: LockstepRecorder; notes: LocalReplay['notes'] };
}

/** Plays one match on this computer, with a bot in each seat. With `watchedSeat`, it keeps a replay. Undefined after Ctrl-C. */
export async function playLocalMatch(
  terminal: Terminal,
  game: Game,
  setup: LockstepSetup,
  setups: BotSetup[],
  watchedSeat?: number,
): Promise<PlayedMatch | undefined> {
  const lockstep = new Lockstep(game, setup);
  const watched: PlayedMatch['watched'] =
    watchedSeat === undefined ? undefined : { recorder: new LockstepRecorder(lockstep), notes: [] };
  let printed: string[] = [];
  let lines = 0;
  const onPrinted = (line: string): void => {
    if (printed.length < KEPT.linesPerStep && lines++ < KEPT.lines)
      printed.push(cleanText(line.slice(0, KEPT.lineLength)));
  };
  const bots: MatchBot[] = [];

  /** Gives the reason if the bot fails. */
  async function hear(bot: MatchBot, seat: number, snapshot: Snapshot): Promise<string | undefined> {
    const answer = await bot.ask(snapshot, seat);
    if (watched && seat === watchedSeat) {
      // What it printed came down another pipe than its answer.
      await setImmediate().then(() => setImmediate());
      const text = JSON.stringify(answer?.keys ?? answer?.action ?? null);
      if (printed.length > 0 || text !== watched.notes.at(-1)?.answer || !game.realtime)
        watched.notes.push({ atMs: watched.recorder.atMs, printed, answer: text });
      printed = [];
    }
    if (!answer) return bot.failure;
    const taken = lockstep.answer(seat, answer);
    return taken.ok
      ? undefined
      : `Your bot's answer ${JSON.stringify(answer.action ?? null)} was refused. ${taken.error.message}`;
  }

  try {
    for (const [seat, own] of setups.entries())
      bots.push(await MatchBot.start(terminal, seat === watchedSeat ? { ...own, onPrinted } : own));
    let failure: string | undefined;
    for (watched?.recorder.capture(); !lockstep.isOver; watched?.recorder.capture()) {
      // All see the step as it was before any of them answered.
      for (const [seat, snapshot] of lockstep.due.map((due) => [due, lockstep.snapshot(due)] as const)) {
        const bot = bots[seat];
        if (!bot || failure !== undefined) continue;
        failure = await hear(bot, seat, snapshot);
        if (terminal.stopped.aborted) return undefined;
        if (failure !== undefined) lockstep.forfeit(seat);
      }
      if (failure === undefined) lockstep.advance();
    }
    return { lockstep, failure, watched };
  } finally {
    await Promise.all(bots.map((bot) => bot.stop()));
  }
}
