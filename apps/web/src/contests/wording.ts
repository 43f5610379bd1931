import {
  counted,
  FORMAT_TITLES,
  TOURNAMENT_FORMATS,
  type ContestSummary,
  type TournamentStatus,
} from '@fairground/protocol';
import { findView } from '../api/catalog.ts';

export const STATUS_TITLES: Record<TournamentStatus, string> = {
  open: 'Open for entries',
  running: 'Live',
  paused: 'Paused',
  finished: 'Finished',
  cancelled: 'Cancelled',
};

export function pathOfContest({ kind, id }: Pick<ContestSummary, 'kind' | 'id'>): string {
  return `/${kind}s/${id}`;
}

/** Whether a person could enter it now. A game night takes latecomers. */
export function isOpenToPeople({ kind, status, players }: ContestSummary): boolean {
  return (
    players === 'people' &&
    (status === 'open' || (kind === 'night' && ['running', 'paused'].includes(status)))
  );
}

export function countEntrants({
  players,
  entrantCount,
}: Pick<ContestSummary, 'players' | 'entrantCount'>): string {
  return counted(entrantCount, players === 'bots' ? 'bot' : 'player');
}

/** Such as `Knockout for bots · Rock, Paper, Scissors`. */
export function describeKind({
  format,
  players,
  game,
}: Pick<ContestSummary, 'format' | 'players' | 'game'>): string {
  const known = TOURNAMENT_FORMATS.find((each) => each === format);
  if (format === 'night') return 'Game night';
  return `${known ? FORMAT_TITLES[known] : 'Challenge'}${players === 'bots' ? ' for bots' : ''} · ${findView(game)?.title ?? game}`;
}
