import { hasEnded, type Entrant, type Tournament } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { stopwatch } from '../../ui/format.ts';
import { EntrantName } from './entrant-name.tsx';
import { MatchLink } from './match-card.tsx';
import { RemoveButton } from './organiser.tsx';
import styles from './standings.module.css';

interface Column {
  title: string;
  of: (entrant: Entrant) => ReactNode;
  /** Left out on a phone and on the TV. */
  isExtra?: boolean;
}

const WON: Column = { title: 'Won', of: ({ wins }) => wins };

function columnsOf({ format, entrants }: Tournament): Column[] {
  if (format === 'score-attack') {
    const time: Column = {
      title: 'Time',
      of: ({ timeMs }) => timeMs !== null && stopwatch(timeMs),
      isExtra: true,
    };
    const score: Column = {
      title: 'Score',
      of: ({ points, rank }) => (rank === null ? '–' : points.toLocaleString()),
    };
    return entrants.some(({ timeMs }) => timeMs !== null) ? [time, score] : [score];
  }
  const margin: Column = {
    title: 'Margin',
    of: ({ scoreFor, scoreAgainst }) =>
      (scoreFor - scoreAgainst).toLocaleString([], { signDisplay: 'exceptZero' }),
    isExtra: true,
  };
  if (format === 'knockout') return [{ title: 'Seed', of: ({ seed }) => seed, isExtra: true }, margin, WON];
  return [
    { ...WON, isExtra: true },
    { title: 'Drawn', of: ({ draws }) => draws, isExtra: true },
    { title: 'Lost', of: ({ losses }) => losses, isExtra: true },
    margin,
    { title: 'Points', of: ({ points }) => points },
  ];
}

function remarkOn({ status, absent, seated }: Entrant, isOver: boolean): string | undefined {
  if (status === 'withdrawn' || status === 'removed') return status;
  if (isOver) return seated === false ? 'did not play' : undefined;
  if (status === 'eliminated') return 'out';
  return absent ? 'absent' : undefined;
}

interface StandingsProps {
  tournament: Tournament;
  /** The rows to show, if not all. */
  entrants?: Entrant[];
  ownId?: string;
  canRemove?: boolean;
}

export function Standings({
  tournament,
  entrants = tournament.entrants,
  ownId,
  canRemove,
}: StandingsProps): ReactNode {
  const columns = columnsOf(tournament);
  const runs = tournament.format === 'score-attack' ? tournament.rounds[0]?.pairings : undefined;
  const isOver = hasEnded(tournament);
  // All who are still in a knockout are level.
  const hasMedals = isOver || tournament.format !== 'knockout';
  const hasTools = runs !== undefined || canRemove;
  return (
    <table className={styles.standings}>
      <thead>
        <tr>
          <th scope="col">
            <span className="visually-hidden">Rank</span>
          </th>
          <th scope="col">Name</th>
          {columns.map(({ title, isExtra }) => (
            <th key={title} scope="col" data-extra={isExtra}>
              {title}
            </th>
          ))}
          {hasTools && (
            <th scope="col">
              <span className="visually-hidden">Actions</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {entrants.map((entrant) => {
          const { playerId, rank, points, status } = entrant;
          const run = runs?.find(({ players }) => players.includes(playerId));
          const remark = remarkOn(entrant, isOver);
          return (
            <tr
              key={playerId}
              data-medal={hasMedals && points > 0 ? rank : undefined}
              data-own={playerId === ownId}
            >
              <td className={styles.rank}>{rank ?? '–'}</td>
              <th scope="row">
                <div>
                  <Link to={`/players/${playerId}`}>
                    <EntrantName tournament={tournament} playerId={playerId} />
                  </Link>
                  {playerId === ownId && <small>you</small>}
                  {remark && <small>{remark}</small>}
                  {run?.status === 'playing' && <small data-live>live</small>}
                </div>
              </th>
              {columns.map((column) => (
                <td key={column.title} data-extra={column.isExtra}>
                  {column.of(entrant)}
                </td>
              ))}
              {hasTools && (
                <td className={styles.tools}>
                  <div>
                    {run && <MatchLink tournament={tournament} pairing={run} />}
                    {canRemove && status === 'in' && (
                      <RemoveButton tournament={tournament} entrant={entrant} />
                    )}
                  </div>
                </td>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
