import { KEYS, type Key } from '@fairground/protocol';
import type { Point } from '../render/geometry.ts';

/** A stick within this share of its reach is at rest. */
const DEAD_ZONE = 0.3;
/** The sine of 22.5°, which parts the circle into eight equal directions. */
const SECTOR = 0.3827;

/** Merges what the keyboard, touches and gamepads hold, and reports each change once. */
export class HeldKeys {
  private readonly bySource = new Map<string, readonly Key[]>();
  private sent = '';

  constructor(
    private readonly used: readonly Key[],
    private readonly send: (keys: Key[]) => void,
  ) {}

  /** A source is one physical key, finger or gamepad. */
  hold(source: string, keys: readonly Key[]): void {
    this.bySource.set(source, keys);
    this.report();
  }

  release(source: string): void {
    if (this.bySource.delete(source)) this.report();
  }

  releaseAll(): void {
    this.bySource.clear();
    this.report();
  }

  private report(): void {
    const held = [...this.bySource.values()].flat();
    const keys = KEYS.filter((key) => this.used.includes(key) && held.includes(key));
    if (keys.join() === this.sent) return;
    this.sent = keys.join();
    this.send(keys);
  }
}

/** The keys for a stick, whose reach is 1. */
export function stickKeys({ x, y }: Point): Key[] {
  const tilt = Math.hypot(x, y);
  const keys: Key[] = [];
  if (tilt < DEAD_ZONE) return keys;
  if (Math.abs(y) > SECTOR * tilt) keys.push(y < 0 ? 'up' : 'down');
  if (Math.abs(x) > SECTOR * tilt) keys.push(x < 0 ? 'left' : 'right');
  return keys;
}
