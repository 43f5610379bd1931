import { PERIODS, type Board, type LeaderboardQuery, type Period } from '@fairground/protocol';
import { boardsOf } from '../api/catalog.ts';

export const PERIOD_TITLES: Record<Period, string> = { day: 'Today', week: 'This week', all: 'All time' };

/** Which list the page shows. The address holds it, under the same names as the API's query. */
export interface BoardChoice extends Pick<
  LeaderboardQuery,
  'team' | 'players' | 'period' | 'around' | 'group'
> {
  game: string;
  mode: string;
}

/** What is missing or unknown falls back to the first of its kind, so every address shows a list. */
export function readChoice(
  address: URLSearchParams,
  games: readonly string[],
): { choice: BoardChoice; board: Board } | undefined {
  const word = (name: string): string | undefined => address.get(name)?.trim().toLowerCase();
  const game = games.find((id) => id === word('game')) ?? games[0] ?? '';
  const boards = boardsOf(game);
  const board = boards.find(({ mode }) => mode === word('mode')) ?? boards[0];
  if (!board) return undefined;
  const choice: BoardChoice = {
    game,
    mode: board.mode,
    team: board.coop && word('team') === 'coop' ? 'coop' : 'solo',
    players: word('players') === 'bots' ? 'bots' : 'people',
    period: PERIODS.find((period) => period === word('period')) ?? 'all',
    around: address.get('around')?.trim() || undefined,
    group: word('group') || undefined,
  };
  return { choice, board };
}

const DEFAULTS: Partial<Record<string, string>> = { team: 'solo', players: 'people', period: 'all' };

export function pathOf(choice: Partial<BoardChoice>): string {
  const given = Object.entries(choice).filter(([name, value]) => value && value !== DEFAULTS[name]);
  return `/leaderboards?${new URLSearchParams(given).toString()}`;
}
