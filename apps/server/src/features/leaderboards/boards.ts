import type { LeaderboardQuery, Period } from '@fairground/protocol';

/** Which list a score belongs on. */
export interface BoardName extends Pick<LeaderboardQuery, 'team' | 'players'> {
  game: string;
  mode: string;
}

export function boardKey({ game, mode, team, players }: BoardName): string {
  return [game, mode, team, players].join('/');
}

export function parseBoardKey(key: string): Omit<BoardName, 'players'> {
  const [game = '', mode = '', team] = key.split('/');
  return { game, mode, team: team === 'coop' ? 'coop' : 'solo' };
}

export const ALL_TIME = 'all';

export function periodKeys({ day, week }: { day: string; week: string }): Record<Period, string> {
  return { day: `day ${day}`, week: `week ${week}`, all: ALL_TIME };
}

/** What `bests.rerun` holds for a verified score. */
export function rerunKey(score: number, timeMs: number = 0): string {
  return `${score}/${timeMs}`;
}
