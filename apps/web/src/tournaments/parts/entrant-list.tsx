import type { Entrant, Tournament } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { EntrantName } from './entrant-name.tsx';
import { RemoveButton } from './organiser.tsx';
import styles from './parts.module.css';

interface EntrantListProps {
  tournament: Tournament;
  /** Those to show, if not all. */
  entrants?: Entrant[];
  ownId?: string;
  canRemove?: boolean;
}

/** The entrants before the start, as they arrive. */
export function EntrantList({
  tournament,
  entrants = tournament.entrants,
  ownId,
  canRemove,
}: EntrantListProps): ReactNode {
  return (
    <ul className={styles.entrants} aria-label="Entrants">
      {entrants.map((entrant) => (
        <li key={entrant.playerId} data-own={entrant.playerId === ownId}>
          <EntrantName tournament={tournament} playerId={entrant.playerId} />
          {canRemove && <RemoveButton tournament={tournament} entrant={entrant} />}
        </li>
      ))}
    </ul>
  );
}
