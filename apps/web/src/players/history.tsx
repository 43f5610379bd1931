import { placeOf, type History as HistoryPage, type Player } from '@fairground/protocol';
import { accentOf, ordinal, PlayerName } from '@fairground/view';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import { findView } from '../api/catalog.ts';
import { api } from '../api/identity.ts';
import { ReplayLink } from '../leaderboards/marks.tsx';
import { NewRating } from '../leaderboards/rating.tsx';
import styles from '../leaderboards/scores.module.css';
import { when } from '../ui/format.ts';
import { usePages } from '../ui/use-pages.tsx';

type Match = HistoryPage['matches'][number];

const OTHERS_NAMED = 3;

function outcomeOf({ seats, seat, result: { winner, scores } }: Match): string | undefined {
  if (seats.length > OTHERS_NAMED + 1) return ordinal(placeOf(scores[seat] ?? 0, scores));
  if (winner === null || seats.length < 2) return undefined;
  return winner === seat ? 'Won' : 'Lost';
}

function Row({ match, everybody }: { match: Match; everybody: Match['seats'] }): ReactNode {
  const gameView = findView(match.game);
  const title = gameView?.title ?? match.game;
  const others = match.seats.filter(({ kind }, seat) => seat !== match.seat && kind !== 'house');
  return (
    <tr style={gameView && accentOf(gameView)}>
      <th scope="row" className={styles.name}>
        <span style={{ color: 'var(--accent)' }}>{title}</span>
        <small>
          <time dateTime={match.endedAt}>{when(match.endedAt)}</time>
          {gameView && ` · ${gameView.describeRoom(match.options)}`}
          {others.length > OTHERS_NAMED && ` · with ${others.length} others`}
          {(others.length > OTHERS_NAMED ? [] : others).map((other, index) => {
            const name = <PlayerName seat={other} among={everybody} />;
            return (
              <Fragment key={index}>
                {index === 0 ? ' · with ' : ', '}
                {other.playerId === null ? name : <Link to={`/players/${other.playerId}`}>{name}</Link>}
              </Fragment>
            );
          })}
        </small>
      </th>
      <td className={styles.score}>
        {match.result.scores[match.seat]?.toLocaleString()} <small>{outcomeOf(match)}</small>
        {match.ratingChange && (
          <small>
            <NewRating change={match.ratingChange} />
          </small>
        )}
      </td>
      <td>
        <div className={styles.marks}>
          {match.hasReplay && <ReplayLink matchId={match.matchId} of={`${title}, ${when(match.endedAt)}`} />}
        </div>
      </td>
    </tr>
  );
}

export function History({ player }: { player: Player }): ReactNode {
  const { pages, footer } = usePages((cursor) => api().history(player.id, cursor));
  const matches = pages.flatMap((page) => page.matches);
  const everybody = matches.flatMap((match) => match.seats);
  return (
    <section className={`stack ${styles.screen}`} aria-labelledby="history">
      <h2 id="history">Matches</h2>
      {pages.length > 0 && matches.length === 0 && (
        <p className={`soft ${styles.vacancy}`}>Matches in public rooms show here once they are over.</p>
      )}
      {matches.length > 0 && (
        <table className={styles.table}>
          <thead>
            <tr>
              <th scope="col">Game</th>
              <th scope="col" className={styles.score}>
                Score
              </th>
              <th scope="col">
                <span className="visually-hidden">Replay</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {matches.map((match) => (
              <Row key={match.matchId} match={match} everybody={everybody} />
            ))}
          </tbody>
        </table>
      )}
      {footer}
    </section>
  );
}
