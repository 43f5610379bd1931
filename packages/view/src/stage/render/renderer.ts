import type { Body, GameEvent, Snapshot } from '@fairground/protocol';
import type { Effects } from './effects.ts';
import type { Point, Size } from './geometry.ts';

export interface FieldView extends Size {
  tick: number;
  entities: Body[];
  events?: GameEvent[];
}

/** The snapshot of any real-time game. */
export interface FieldSnapshot extends Snapshot {
  view: FieldView;
}

export type EventOf<S extends FieldSnapshot> = NonNullable<S['view']['events']>[number];

/** The point of the world at the frame's centre, and CSS pixels for each of the world's. */
export interface Camera extends Point {
  scale: number;
}

/** The moment on screen. */
export interface Moment<S extends FieldSnapshot> {
  /** The snapshot nearest to it, for its `stage`, `seats` and `phase`. */
  snapshot: S;
  /** With entities moved on from a snapshot, and a `tick` that need not be whole. */
  view: S['view'];
  /** The newest snapshot, which holds any change a few ticks before the picture does. A flame drawn from it answers a key sooner. */
  latest: S;
}

export interface Scene<S extends FieldSnapshot> extends Moment<S> {
  /** The viewer's own. */
  seat: number | undefined;
  /** In CSS pixels. */
  frame: Size;
  camera: Camera;
  /** The canvas's pixels for each of the world's: the resolution at which to prepare a sprite. */
  density: number;
  /** A clock for animation, and its step since the last picture. It stands still in a pause. */
  seconds: number;
  elapsed: number;
  reducedMotion: boolean;
  effects: Effects;
}

/** Whether one of `rate` beats a second fell in the `elapsed` seconds that have just passed. */
export function isDue({ seconds, elapsed }: { seconds: number; elapsed: number }, rate: number): boolean {
  return Math.floor(seconds * rate) > Math.floor((seconds - elapsed) * rate);
}

/** How entities move between two snapshots, beyond `x` by `vx` and `y` by `vy`. */
export interface Topology {
  /** What leaves by one edge comes back by the other. */
  wraps?: boolean;
  /** The fields of an entity that hold radians, each with the field that holds its radians a second. */
  angles?: Record<string, string>;
}

/** Draws one game on one canvas, from snapshots alone. It may keep caches and trails, but decides nothing. */
export interface Renderer<S extends FieldSnapshot> extends Topology {
  /** For a world larger than the frame: where the camera should glide to. The frame then takes the screen's shape. */
  follow?(moment: Moment<S>, seat: number | undefined, frame: Size): Camera;
  /** In the world's pixels, under the effects. It must cover the frame. */
  draw(context: CanvasRenderingContext2D, scene: Scene<S>): void;
  /** In CSS pixels, over the effects. */
  drawOver?(context: CanvasRenderingContext2D, scene: Scene<S>): void;
  /** Adds the effects for an event, once, as the picture reaches it. */
  react?(event: EventOf<S>, scene: Scene<S>): void;
}
