import { TAU } from '@fairground/protocol';
import { ORIGIN, stroke, traceDisk, writeCentred, type Context } from './canvas.ts';
import type { Point } from './geometry.ts';
import { LinkedList } from './linked-list.ts';

/** Past this many, the oldest make way. */
const MAX_EFFECTS = 700;
/** With reduced motion, a burst has this share of its sparks. */
const REDUCED_MOTION_SHARE = 0.25;
/** A spark is as long as the way that it goes in this many seconds. */
const SPARK_SECONDS = 0.035;
const SHAKE_FADE_PER_SECOND = 9;

/** Something short-lived that only this screen knows about. */
export interface Effect extends Point {
  vx?: number;
  vy?: number;
  /** How fast it slows, per second. */
  drag?: number;
  seconds: number;
  /** The origin is at the effect, `age` runs from 0 to 1, and the context already fades it out. */
  paint(context: Context, age: number, effect: Required<Effect>): void;
}

interface Burst {
  color: string;
  count: number;
  /** Of the fastest spark, in px/s. */
  speed: number;
  seconds?: number;
  width?: number;
  /** Radians. All round by default. */
  heading?: number;
  spread?: number;
}

/** The sparks, smoke and shaking of one canvas, in the world's pixels. */
export class Effects {
  /** How far the picture is thrown about, in pixels. */
  shaking = 0;
  private readonly live = new LinkedList<Required<Effect> & { lived: number }>();

  constructor(private readonly isMotionReduced: () => boolean) {}

  add(effect: Effect): void {
    if (this.live.size >= MAX_EFFECTS) this.live.remove(0);
    this.live.add({ vx: 0, vy: 0, drag: 0, ...effect, lived: 0 });
  }

  sparks({ x, y }: Point, burst: Burst): void {
    const { color, count, speed, seconds = 0.6, width = 2.5, heading = 0, spread = TAU } = burst;
    const paint: Effect['paint'] = (context, _age, { vx, vy }) => {
      context.lineCap = 'round';
      context.beginPath();
      context.moveTo(0, 0);
      context.lineTo(-vx * SPARK_SECONDS, -vy * SPARK_SECONDS);
      stroke(context, color, width);
    };
    for (
      let left = count * (this.isMotionReduced() ? REDUCED_MOTION_SHARE : 1);
      left > Math.random();
      left--
    ) {
      const angle = heading + (Math.random() - 0.5) * spread;
      const pace = speed * (0.3 + 0.7 * Math.random());
      const [vx, vy] = [pace * Math.cos(angle), pace * Math.sin(angle)];
      this.add({ x, y, vx, vy, drag: 3, seconds: seconds * (0.6 + 0.4 * Math.random()), paint });
    }
  }

  /** A shock wave that spreads to this radius. */
  ring({ x, y }: Point, color: string, radius: number, seconds: number = 0.45): void {
    const paint: Effect['paint'] = (context, age) => {
      traceDisk(context, ORIGIN, radius * (1 - (1 - age) ** 3));
      stroke(context, color, 1 + 5 * (1 - age));
    };
    this.add({ x, y, seconds, paint });
  }

  /** Words that rise and fade. `font` is as in CSS. */
  label({ x, y }: Point, text: string, color: string, font: string, seconds: number = 0.9): void {
    const paint: Effect['paint'] = (context) => writeCentred(context, text, ORIGIN, font, color);
    this.add({ x, y, vy: -60, drag: 2, seconds, paint });
  }

  shake(pixels: number): void {
    if (!this.isMotionReduced()) this.shaking = Math.max(this.shaking, pixels);
  }

  clear(): void {
    this.live.removeWhere(() => true);
  }

  advance(seconds: number): void {
    this.shaking *= Math.exp(-SHAKE_FADE_PER_SECOND * seconds);
    this.live.removeWhere((effect) => (effect.lived += seconds) >= effect.seconds);
    for (const effect of this.live) {
      // The exact solution, so that a spark flies as far at 30 Hz as at 144.
      const kept = Math.exp(-effect.drag * seconds);
      const travel = effect.drag > 0 ? (1 - kept) / effect.drag : seconds;
      effect.x += effect.vx * travel;
      effect.y += effect.vy * travel;
      effect.vx *= kept;
      effect.vy *= kept;
    }
  }

  draw(context: Context): void {
    for (const effect of this.live) {
      const age = effect.lived / effect.seconds;
      context.save();
      context.translate(effect.x, effect.y);
      context.globalAlpha = 1 - age * age;
      effect.paint(context, age, effect);
      context.restore();
    }
  }
}
