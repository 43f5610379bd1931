import { noise, tone, useIsMonitor } from 'fairground/view';
import { useEffect, useRef } from 'react';
import type { Shot } from '../schemas.ts';

/** Seconds. They match `--flight` and `--wait` in the styles. */
const FLIGHT_TIME = 0.2;
const HOUSE_WAIT = 0.7;

export function playClick(): void {
  tone({ frequency: 520, to: 700, duration: 0.07, volume: 0.25, wave: 'triangle' });
}

export function playReady(): void {
  tone({ frequency: 1180, duration: 0.7, volume: 0.3, wave: 'sine' });
  tone({ frequency: 1180, duration: 0.6, delay: 0.3, volume: 0.1, wave: 'sine' });
}

function playShot(result: Shot['result'], wait: number): void {
  tone({ frequency: 1500, to: 600, duration: FLIGHT_TIME, delay: wait, volume: 0.12, wave: 'sine' });
  const delay = wait + FLIGHT_TIME;
  if (result === 'miss') {
    noise({ frequency: 3200, to: 600, duration: 0.35, delay, volume: 0.25 });
    return;
  }
  noise({ frequency: 900, to: 90, duration: 0.55, delay, volume: 0.6 });
  tone({ frequency: 130, to: 45, duration: 0.4, delay, volume: 0.5, wave: 'triangle' });
  if (result === 'sunk')
    tone({ frequency: 330, to: 55, duration: 1, delay: delay + 0.2, volume: 0.2, wave: 'sawtooth' });
}

/** Plays each new shot. A jump in a replay, or a page that has just opened, stays silent. */
export function useShotSounds(shots: Shot[], isByHouse: boolean): void {
  const isMonitor = useIsMonitor();
  const heard = useRef(shots.length);
  useEffect(() => {
    const isNew = shots.length === heard.current + 1;
    heard.current = shots.length;
    if (isNew && !isMonitor) playShot(shots[shots.length - 1].result, isByHouse ? HOUSE_WAIT : 0);
  }, [shots, isByHouse, isMonitor]);
}
