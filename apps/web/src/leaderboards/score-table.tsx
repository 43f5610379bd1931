import type { LeaderboardEntry } from '@fairground/protocol';
import { PlayerName, ordinal } from '@fairground/view';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { stopwatch, when } from '../ui/format.ts';
import { ReplayLink, Verified } from './marks.tsx';
import { describeDuels, Provisional } from './rating.tsx';
import styles from './scores.module.css';

interface ScoreTableProps {
  entries: LeaderboardEntry[];
  /** The viewer. */
  ownId: string | undefined;
  /** The player whom the list is around. */
  soughtId: string | undefined;
}

function reveal(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: 'nearest' });
}

export function ScoreTable({ entries, ownId, soughtId }: ScoreTableProps): ReactNode {
  const isTimed = entries.some(({ timeMs }) => timeMs !== null);
  const isRated = entries.some(({ rating }) => rating);
  return (
    <table className={styles.table}>
      <thead>
        <tr>
          <th scope="col">Rank</th>
          <th scope="col">Name</th>
          <th scope="col" className={styles.score}>
            {isRated ? 'Rating' : isTimed ? 'Score, time' : 'Score'}
          </th>
          <th scope="col" className={styles.date}>
            {isRated ? 'Latest' : 'When'}
          </th>
          <th scope="col">
            <span className="visually-hidden">Verified, and replay</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <tr
            key={entry.rank}
            ref={entry.playerId === soughtId ? reveal : undefined}
            data-rank={entry.rank}
            data-marked={entry.playerId === ownId || entry.playerId === soughtId}
          >
            <td className={styles.rank}>{ordinal(entry.rank)}</td>
            <th scope="row" className={styles.name}>
              <Link to={`/players/${entry.playerId}`}>
                <PlayerName seat={entry} among={entries} />
              </Link>{' '}
              {entry.playerId === ownId && <span className={styles.you}>You</span>}
              {entry.rating && <small>{describeDuels(entry.rating)}</small>}
            </th>
            <td className={styles.score}>
              {entry.score.toLocaleString()}
              {entry.rating?.provisional && <Provisional />}{' '}
              {entry.timeMs !== null && <small>{stopwatch(entry.timeMs)}</small>}
            </td>
            <td className={styles.date}>
              <time dateTime={entry.endedAt}>{when(entry.endedAt)}</time>
            </td>
            <td>
              <div className={styles.marks}>
                {entry.verified && <Verified />}
                <ReplayLink
                  matchId={entry.matchId}
                  of={
                    <>
                      <bdi>{entry.name}</bdi>’s match
                    </>
                  }
                />
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
