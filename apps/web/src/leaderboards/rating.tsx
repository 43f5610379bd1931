import {
  PROVEN_OPPONENTS,
  PROVISIONAL_DUELS,
  type LeaderboardEntry,
  type RatingChange,
} from '@fairground/protocol';
import type { ReactNode } from 'react';
import styles from './rating.module.css';

export function Provisional(): ReactNode {
  return (
    <span className={styles.provisional} role="img" aria-label=" (provisional)" title="Provisional">
      ?
    </span>
  );
}

export const RATING_LEGEND = `Everybody starts at 1,500. A rating has a ? and is listed after the others until it rests on ${PROVISIONAL_DUELS} duels, against ${PROVEN_OPPONENTS} or more opponents who have each played others too.`;

export function describeDuels({ wins, draws, losses }: NonNullable<LeaderboardEntry['rating']>): string {
  return `${wins} won, ${draws > 0 ? `${draws} drawn, ` : ''}${losses} lost`;
}

/** Such as `1,662? +162`. */
export function NewRating({ change }: { change: RatingChange }): ReactNode {
  const gain = change.after - change.before;
  return (
    <span className={styles.change}>
      {change.after.toLocaleString()}
      {change.provisional && <Provisional />}{' '}
      <b data-sign={Math.sign(gain)}>{gain === 0 ? '±0' : `${gain > 0 ? '+' : '−'}${Math.abs(gain)}`}</b>
    </span>
  );
}
