import type { Room } from '@fairground/client';
import type { Snapshot } from '@fairground/protocol';
import { describeResult, describeViewScores } from '../common/scoreboard.ts';
import type { SignedIn, Session } from '../session/session.ts';
import type { Bot } from './bot.ts';

/** How often a long match's score is printed. */
const PROGRESS_MS = 10_000;

/** What the runner needs to play a match, in a room or in a tournament. */
export interface BotContext extends SignedIn {
  session: Session;
  /** Starts the program for a game. Undefined if it does not work, which has then been reported. */
  startBot: (game: string, packageHash?: string) => Promise<Bot | undefined>;
}

/** Plays the room's current match, and prints the score now and then. Gives its last snapshot. */
export async function playMatch(
  { session, player }: BotContext,
  bot: Bot,
  room: Room,
  turns?: number,
): Promise<Snapshot> {
  const progress = setInterval(() => {
    const scores = room.snapshot.phase === 'playing' && describeViewScores(room.snapshot);
    if (scores) session.terminal.say(scores);
  }, PROGRESS_MS);
  try {
    return await bot.play(room, player.id, turns);
  } finally {
    clearInterval(progress);
  }
}

/** `isComplete` is for a match that was left because all its turns were played, which is reported as finished. */
export function reportResult(
  session: Session,
  { seats, result, matchId, lobby }: Snapshot,
  isComplete: boolean = false,
): void {
  if (!result || lobby || result.scores.length === 0) return;
  const ending = describeResult(seats, isComplete ? { ...result, reason: 'finished' } : result);
  session.terminal.say(ending, `Replay: ${session.link(`replays/${matchId}`)}`);
}
