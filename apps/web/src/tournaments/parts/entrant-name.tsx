import type { Tournament } from '@fairground/protocol';
import { PlayerName } from '@fairground/view';
import type { ReactNode } from 'react';
import styles from './parts.module.css';

/** On one line. A long name is cut short, but never its tag or its bot mark. */
export function EntrantName({
  tournament,
  playerId,
}: {
  tournament: Tournament;
  playerId: string;
}): ReactNode {
  const { entrants, players } = tournament;
  const name = entrants.find((entrant) => entrant.playerId === playerId)?.name ?? 'Unknown';
  return (
    <span className={styles.name} title={name}>
      <PlayerName seat={{ name, playerId, bot: players === 'bots' }} among={entrants} />
    </span>
  );
}
