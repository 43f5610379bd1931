import type { Seat } from '@fairground/protocol';
import { ordinal, PartyName, rankSeats } from '@fairground/view';
import type { ReactNode } from 'react';
import { usePlayer } from '../api/identity.ts';
import styles from './replay-page.module.css';

const SHOWN = 4;

/** The result of a match of many: the first few, and the viewer's own line. */
export function Ranking({ seats, scores }: { seats: Seat[]; scores: number[] }): ReactNode {
  const ownId = usePlayer()?.id;
  return (
    <ol className={styles.ranking} aria-label="Final scores">
      {rankSeats(seats, scores)
        .filter(({ playerId }, index) => index < SHOWN || playerId === ownId)
        .map((each) => (
          <li key={each.seat}>
            <span>{ordinal(each.rank)}</span>
            <PartyName seat={each} among={seats} />
            <b>{each.score.toLocaleString()}</b>
          </li>
        ))}
    </ol>
  );
}
