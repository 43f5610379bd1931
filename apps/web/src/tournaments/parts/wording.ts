import {
  counted,
  FORMAT_TITLES,
  LIMITS,
  POINTS,
  type Entrant,
  type Pairing,
  type Tournament,
  type TournamentSummary,
} from '@fairground/protocol';
import { formatTime, ordinal, type GameView } from '@fairground/view';

const LAST_ROUNDS = ['Final', 'Semi-finals', 'Quarter-finals'];

export function roundTitle({ format, rounds }: Pick<Tournament, 'format' | 'rounds'>, round: number): string {
  if (format === 'score-attack') return FORMAT_TITLES[format];
  if (format === 'round-robin') return `Round ${round} of ${rounds.length}`;
  return LAST_ROUNDS[rounds.length - round] ?? `Round ${round}`;
}

/** Why a pairing was decided as it was, if its scores do not say. */
export function noteOn({ outcome, drawn, winner, players }: Pairing): string | undefined {
  if (outcome === 'forfeit') return winner === null && players.length > 1 ? 'Both forfeit' : 'Forfeit';
  if (outcome === 'seed') return 'Level: won on seeding';
  if (outcome === 'draw') return 'Draw';
  return drawn.length > 0 ? 'Decider' : undefined;
}

/** Where an entrant stands, in words for that entrant. */
export function describePlace(tournament: Tournament, { playerId, status, rank }: Entrant): string {
  const place = rank === null ? '' : ` You finished ${ordinal(rank)}.`;
  if (status === 'withdrawn') return 'You have withdrawn.';
  if (status === 'removed') return 'The organiser has removed you.';
  if (tournament.status === 'cancelled') return 'Thank you for playing.';
  if (tournament.winners.includes(playerId)) return 'You won the tournament!';
  if (tournament.status === 'finished') return `Thank you for playing.${place}`;
  if (status === 'eliminated') return 'You are out. Stay and watch the rest!';
  if (tournament.status === 'open')
    return 'You are in! Keep the arcade on screen, and your match will come to you.';

  const own = tournament.rounds[tournament.round - 1]?.pairings.find(({ players }) =>
    players.includes(playerId),
  );
  const next = tournament.round < tournament.rounds.length ? ' Your next match will come to you.' : '';
  if (own?.status !== 'done') return 'Your match is on.';
  if (own.outcome === 'bye') return `You have a bye in this round.${next}`;
  if (own.forfeited.includes(playerId)) return `You forfeited your match.${next}`;
  if (own.players.length === 1) return 'Your run is over. Others are still playing.';
  if (own.winner === null) return `You drew your match.${next}`;
  return `You ${own.winner === playerId ? 'won' : 'lost'} your match.${next}`;
}

export function rulesOf({ format, settings }: TournamentSummary, gameView: GameView): string[] {
  const { options, playSeconds, showUpSeconds, breakSeconds, advance } = settings;
  const match = gameView.describeRoom(options);
  if (format === 'score-attack') {
    return [
      `Everybody has one run of up to ${formatTime((playSeconds ?? 0) * 1000)}, on the same layout (${match}).`,
      'All runs start together, and the highest score wins. There are no restarts.',
      `Whoever has not come ${showUpSeconds} seconds after the start gets no score.`,
    ];
  }
  return [
    `Each match: ${match}${playSeconds ? `, for up to ${formatTime(playSeconds * 1000)}` : ''}.`,
    format === 'knockout'
      ? 'Win, or you are out. The draw is by lot, and so are any byes. A drawn match goes to a decider.'
      : `Everybody meets everybody. A win is worth ${POINTS.win} points, a draw ${POINTS.draw}, and a bye none. Ties go by the matches between the tied, and then by margin.`,
    `You forfeit a match if you leave it, miss ${LIMITS.missedTurns} turns, or have not come after ${showUpSeconds} seconds.`,
    advance === 'manual'
      ? 'The organiser calls each round.'
      : `Each round begins ${counted(breakSeconds, 'second')} after the one before ends.`,
  ];
}
