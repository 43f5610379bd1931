import type { Night, NightEntrant } from '@fairground/protocol';
import { PartyName } from '@fairground/view';
import type { ReactNode } from 'react';
import styles from './night.module.css';

interface StandingsProps {
  night: Night;
  /** Only the first so many, and then `ownId`'s line if it is not among them. */
  top: number;
  ownId?: string;
}

/** The totals, with what each gained in the round that has just ended. */
export function Standings({ night, top, ownId }: StandingsProps): ReactNode {
  const { entrants, rounds, round, betweenRounds } = night;
  const results = betweenRounds ? rounds[round - 1]?.results : undefined;
  const gainOf = (entrant: NightEntrant): number | undefined =>
    results?.find(({ playerId }) => playerId === entrant.playerId)?.points;
  return (
    <ol className={styles.standings} aria-label="Standings">
      {entrants
        .filter(({ playerId }, index) => index < top || playerId === ownId)
        .map((entrant) => (
          <li key={entrant.playerId} data-own={entrant.playerId === ownId}>
            <span>{entrant.rank}</span>
            <PartyName seat={entrant} among={entrants} />
            <i>{gainOf(entrant) !== undefined && `+${gainOf(entrant)}`}</i>
            <b>{entrant.points}</b>
          </li>
        ))}
    </ol>
  );
}

/** The live scores of a round that is played in several matches. */
export function LiveScores({ night: { entrants, rounds, round }, top }: StandingsProps): ReactNode {
  return (
    <ol className={styles.standings} aria-label="Ranks">
      {rounds[round - 1]?.results.slice(0, top).map(({ playerId, place, score }) => {
        const entrant = entrants.find((each) => each.playerId === playerId);
        return (
          entrant && (
            <li key={playerId}>
              <span>{place}</span>
              <PartyName seat={entrant} among={entrants} />
              <i />
              <b>{score?.toLocaleString()}</b>
            </li>
          )
        );
      })}
    </ol>
  );
}
