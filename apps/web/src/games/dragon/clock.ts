import { TICKS_PER_SECOND } from '@fairground/protocol';

/** Whole seconds, rounded up, so that a countdown never shows 0 while it runs. */
export function secondsIn(ticks: number): number {
  return Math.ceil(ticks / TICKS_PER_SECOND);
}

/** Such as 1:07. */
export function clockTime(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
