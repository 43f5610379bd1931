import type { Tournament } from '@fairground/protocol';
import { Podium } from '@fairground/view';
import type { ReactNode } from 'react';
import styles from './parts.module.css';

export function TournamentPodium({ tournament }: { tournament: Tournament }): ReactNode {
  const { entrants, winners, players, format } = tournament;
  if (winners.length === 0) {
    const cause = format === 'score-attack' ? 'Nobody scored' : 'Nobody played to the end';
    return <p className={styles.nobody}>{cause}, so there is no winner.</p>;
  }
  const placed = entrants.map((entrant) => ({
    ...entrant,
    bot: players === 'bots',
    points: format === 'knockout' ? undefined : entrant.points,
  }));
  return <Podium players={placed} />;
}
