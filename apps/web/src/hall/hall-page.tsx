import { onDemand, useInterval } from '@fairground/view';
import { useEffect, type ReactNode } from 'react';
import { askServer, useArcadeName, useEnabledViews, useServerInfo } from '../api/server-info.ts';
import { Deferred } from '../ui/deferred.tsx';
import { longestWordOf } from '../ui/longest-word.ts';
import { GameTile } from './game-tile.tsx';
import styles from './hall-page.module.css';
import { LiveRooms } from './live-rooms.tsx';
import { Skyline } from './skyline.tsx';

const WhatsOn = onDemand(() => import('./whats-on.tsx'));

const GameShelf = onDemand(() => import('./game-shelf.tsx'));

/** Up to `most` games are all cabinets, in rows of up to `perRow`. With more, one row is, and the rest go on a shelf. */
const CABINETS = { most: 8, perRow: 5 };
const CHECK_MS = 10_000;

const DEFAULT_WELCOME = 'Open all night. Pick a cabinet, or watch over somebody’s shoulder.';

export function HallPage(): ReactNode {
  const name = useArcadeName();
  const welcome = useServerInfo()?.welcome || DEFAULT_WELCOME;
  const gameViews = useEnabledViews();
  const cabinets = gameViews.slice(0, gameViews.length > CABINETS.most ? CABINETS.perRow : undefined);
  const perRow = Math.ceil(cabinets.length / Math.ceil(cabinets.length / CABINETS.perRow));
  useEffect(() => void askServer(), []);
  useInterval(() => document.hidden || void askServer(), CHECK_MS);
  return (
    <>
      <title>{name}</title>
      <div className={styles.hall}>
        <Skyline />
        <div className={styles.welcome}>
          <h1 className={styles.sign} style={longestWordOf(name)} dir="auto">
            {name}
          </h1>
          <p dir="auto">{welcome}</p>
        </div>
        <ul className={`centered ${styles.cabinets}`} aria-label="Games" style={{ '--per-row': perRow }}>
          {cabinets.map((gameView) => (
            <GameTile key={gameView.id} gameView={gameView} />
          ))}
        </ul>
      </div>
      <Deferred fallback={null}>
        {gameViews.length > cabinets.length && <GameShelf games={gameViews.slice(cabinets.length)} />}
        <WhatsOn />
      </Deferred>
      <LiveRooms />
    </>
  );
}
