import { noise, tone } from 'fairground/view';
import type { Draw } from '../spec.ts';
import type { Pull } from './machine/animator.ts';

/** Shares of a pull's time, as in machine.module.css. */
const FIRST_COIN = 0.08;
const COIN_GAP = 0.035;
const HANDLE_DOWN = 0.32;

const TICKS_PER_SECOND = 8;
/** C major, upwards. A dearer prize gets more of it. */
const FANFARE = [523, 659, 784, 1047, 1319, 1568, 2093];
const NOTE_SECONDS = 0.085;
const TRAY_SECONDS = 0.6;

export function playPull({ draw, ms }: Pull): void {
  const seconds = ms / 1000;
  for (let coin = 0; coin < draw.guess; coin++) {
    const delay = seconds * (FIRST_COIN + coin * COIN_GAP);
    tone({ wave: 'triangle', frequency: 2200 + 180 * coin, duration: 0.14, delay, volume: 0.2 });
  }
  noise({ frequency: 900, to: 150, duration: 0.16, delay: seconds * HANDLE_DOWN, volume: 0.5 });
  const ticks = Math.round(seconds * TICKS_PER_SECOND);
  for (let tick = 0; tick < ticks; tick++) {
    // The gaps widen as the reel slows.
    const delay = seconds * (HANDLE_DOWN + (1 - HANDLE_DOWN) * (tick / ticks) ** 2);
    tone({ frequency: 620, to: 380, duration: 0.03, delay, volume: 0.1 });
  }
}

export function playLanding({ guess, drawn }: Draw): void {
  noise({ frequency: 500, duration: 0.08, volume: 0.4 });
  if (guess !== drawn) return tone({ wave: 'triangle', frequency: 220, to: 130, duration: 0.3, delay: 0.05 });
  for (const [index, frequency] of FANFARE.slice(0, guess + 2).entries())
    tone({ frequency, duration: 0.3, delay: index * NOTE_SECONDS, volume: 0.14 });
  tone({ wave: 'sine', frequency: 140, to: 50, duration: 0.2, delay: TRAY_SECONDS, volume: 0.6 });
}
