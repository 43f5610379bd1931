import type { Room } from '@fairground/client';
import type { Snapshot } from '@fairground/protocol';
import { describeResult } from '../text/scoreboard.ts';
import type { Guest, Visit } from '../text/visit.ts';
import { describeViewScores } from '../watch/commentary.ts';
import type { Bot } from './bot.ts';

/** A long match says how it stands this often. */
const PROGRESS_MS = 10_000;

/** What a run of the bot has, wherever it plays. */
export interface Outing extends Guest {
  visit: Visit;
  /** Starts the program for a game. Undefined if it does not work, which has then been reported. */
  startBot: (game: string) => Promise<Bot | undefined>;
}

/** Plays the room's current match, and says now and then how it stands. Gives its last snapshot. */
export async function playMatch(
  { visit, player }: Outing,
  bot: Bot,
  room: Room,
  turns?: number,
): Promise<Snapshot> {
  const progress = setInterval(() => {
    const scores = room.snapshot.phase === 'playing' && describeViewScores(room.snapshot);
    if (scores) visit.terminal.say(scores);
  }, PROGRESS_MS);
  try {
    return await bot.play(room, player.id, turns);
  } finally {
    clearInterval(progress);
  }
}

/** `isComplete` is for a match that was left because all its turns were played, which is no walking out. */
export function reportResult(
  visit: Visit,
  { seats, result, matchId, lobby }: Snapshot,
  isComplete: boolean = false,
): void {
  if (!result || lobby || result.scores.length === 0) return;
  const ending = describeResult(seats, isComplete ? { ...result, reason: 'finished' } : result);
  visit.terminal.say(ending, `Replay: ${visit.link(`replays/${matchId}`)}`);
}
