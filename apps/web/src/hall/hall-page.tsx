import type { ReactNode } from 'react';
import { CABINETS } from '../games/index.ts';
import styles from './hall-page.module.css';
import { LiveRooms } from './live-rooms.tsx';
import { Skyline } from './skyline.tsx';
import { Upright } from './upright.tsx';

export function HallPage(): ReactNode {
  return (
    <>
      <title>Fairground</title>
      <div className={styles.hall}>
        <Skyline />
        <div className={styles.welcome}>
          <h1 className={styles.sign}>Fairground</h1>
          <p>Open all night. Pick a cabinet, or watch over somebody’s shoulder.</p>
        </div>
        <ul className={styles.cabinets} aria-label="Games">
          {CABINETS.map((cabinet) => (
            <Upright key={cabinet.id} cabinet={cabinet} />
          ))}
        </ul>
      </div>
      <LiveRooms />
    </>
  );
}
