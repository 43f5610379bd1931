import type { ReactNode } from 'react';
import { CABINETS } from '../games/index.ts';
import { Upright } from './upright.tsx';
import styles from './hall-page.module.css';

export function HallPage(): ReactNode {
  return (
    <ul className={styles.cabinets} aria-label="Games">
      {CABINETS.map((cabinet) => (
        <Upright key={cabinet.id} cabinet={cabinet} />
      ))}
    </ul>
  );
}
