import { onDemand } from '@fairground/view';
import { useEffect, type ReactNode } from 'react';
import { askServer, useArcadeName, useEnabledViews, useServerInfo } from '../api/server-info.ts';
import { Deferred } from '../ui/deferred.tsx';
import { GameTile } from './game-tile.tsx';
import styles from './hall-page.module.css';
import { LiveRooms } from './live-rooms.tsx';
import { Skyline } from './skyline.tsx';

const WhatsOn = onDemand(() => import('./whats-on.tsx'));

const DEFAULT_WELCOME = 'Open all night. Pick a cabinet, or watch over somebody’s shoulder.';

export function HallPage(): ReactNode {
  const name = useArcadeName();
  const welcome = useServerInfo()?.welcome || DEFAULT_WELCOME;
  const gameViews = useEnabledViews();
  useEffect(() => void askServer(), []);
  return (
    <>
      <title>{name}</title>
      <div className={styles.hall}>
        <Skyline />
        <div className={styles.welcome}>
          <h1 className={styles.sign} dir="auto">
            {name}
          </h1>
          <p dir="auto">{welcome}</p>
        </div>
        <ul className={`centered ${styles.cabinets}`} aria-label="Games">
          {gameViews.map((gameView) => (
            <GameTile key={gameView.id} gameView={gameView} />
          ))}
        </ul>
      </div>
      <Deferred fallback={null}>
        <WhatsOn />
      </Deferred>
      <LiveRooms />
    </>
  );
}
