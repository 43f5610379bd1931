import { MAX_GAIN_PER_OPPONENT, PROVEN_OPPONENTS } from '@fairground/protocol';
import { PlayerName, useReply, type RoomState } from '@fairground/view';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import { boardsOf } from '../api/catalog.ts';
import { api } from '../api/identity.ts';
import { pathOf } from '../leaderboards/board-choice.ts';
import { NewRating } from '../leaderboards/rating.tsx';

/** What a finished duel did to its players' ratings, if anything. They are stored before its end is shown. */
export function RatingChanges({ state }: { state: RoomState }): ReactNode {
  const { game, matchId, seats, result } = state;
  const mode = result && boardsOf(game).find(({ rated }) => rated)?.mode;
  const reply = useReply(mode && matchId, () => api().ratingChanges(matchId));
  const changes = reply?.ok ? reply.value.changes : [];
  if (changes.length === 0) return null;
  return (
    <span style={{ display: 'block', fontWeight: 400 }}>
      <Link to={pathOf({ game, mode, players: seats[0]?.kind === 'bot' ? 'bots' : 'people' })}>Ratings</Link>
      {changes.map((change, index) => {
        const seat = seats[change.seat];
        return (
          <Fragment key={change.seat}>
            {index === 0 ? ': ' : ' · '}
            {seat && <PlayerName seat={seat} among={seats} />} <NewRating change={change} />
          </Fragment>
        );
      })}
      {changes.some(({ before, after, provisional }) => before === after && !provisional) && (
        <span className="soft" style={{ display: 'block' }}>
          An established rating moves only against an opponent who has met {PROVEN_OPPONENTS} different
          players, and gains at most {MAX_GAIN_PER_OPPONENT} points from any one.
        </span>
      )}
    </span>
  );
}
