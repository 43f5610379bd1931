import {
  accentOf,
  MonitorContext,
  mute,
  useRoomState,
  type GameView,
  type SnapshotSource,
} from '@fairground/view';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { Deferred } from '../ui/deferred.tsx';
import styles from './monitor.module.css';

const KINDS = {
  feature: { frameMs: 0, isSilent: false },
  tile: { frameMs: 30, isSilent: true },
  thumbnail: { frameMs: 120, isSilent: true },
};

/** The smallest page, in CSS pixels, on which every view is laid out as on a desktop. */
const PAGE = { width: 1000, height: 620 };

/** Lays the view out on a page of the box's shape, and scales that page until all of it fits. */
function fit(box: HTMLElement, page: HTMLElement): void {
  const { clientWidth: width, clientHeight: height } = box;
  if (width === 0 || height === 0) return;
  const scale = Math.min(width / Math.min(PAGE.width, innerWidth), height / PAGE.height);
  page.style.width = `${width / scale}px`;
  page.style.setProperty('--monitor-height', `${height / scale}px`);
  page.style.scale = String(Math.min(scale, height / page.offsetHeight));
}

interface MonitorProps {
  source: SnapshotSource;
  gameView: GameView;
  kind: keyof typeof KINDS;
}

/** A game's own room view, scaled to fill its positioned parent. It is out of reach of keys, focus and screen readers. */
export function Monitor({ source, gameView, kind }: MonitorProps): ReactNode {
  const { lobby } = useRoomState(source);
  const box = useRef<HTMLDivElement>(null);
  const page = useRef<HTMLDivElement>(null);
  const mode = KINDS[kind];
  useLayoutEffect(() => (mode.isSilent ? mute() : undefined), [mode]);
  useLayoutEffect(() => {
    const [outer, inner] = [box.current, page.current];
    if (!outer || !inner) return undefined;
    fit(outer, inner);
    // An observer may not resize what it observes before the next frame.
    const resizing = new ResizeObserver(() => requestAnimationFrame(() => fit(outer, inner)));
    for (const element of [outer, inner]) resizing.observe(element);
    return () => resizing.disconnect();
  }, []);

  const poster = (
    <div className={`artwork ${styles.poster}`}>
      <gameView.Artwork />
    </div>
  );
  return (
    <div
      ref={box}
      className={styles.monitor}
      style={accentOf(gameView)}
      data-monitor={kind}
      aria-hidden="true"
      inert
    >
      <div ref={page} className={`stack ${styles.page}`}>
        <MonitorContext value={mode}>
          <Deferred fallback={poster}>
            {lobby ? poster : <gameView.RoomView source={source} controls={undefined} />}
          </Deferred>
        </MonitorContext>
      </div>
    </div>
  );
}
