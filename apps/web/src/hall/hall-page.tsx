import type { ReactNode } from 'react';
import { gameViews } from '../api/catalog.ts';
import { GameTile } from './game-tile.tsx';
import styles from './hall-page.module.css';
import { LiveRooms } from './live-rooms.tsx';
import { Skyline } from './skyline.tsx';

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
        <ul className={`centered ${styles.cabinets}`} aria-label="Games">
          {gameViews().map((gameView) => (
            <GameTile key={gameView.id} gameView={gameView} />
          ))}
        </ul>
      </div>
      <LiveRooms />
    </>
  );
}
