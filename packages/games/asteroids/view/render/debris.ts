import { clamp, TAU, type Point } from 'fairground/game';
import { ORIGIN, stroke, traceDisk, wrappedPlaces, type EventOf, type Scene } from 'fairground/view';
import { letteringPath } from '../../scene/lettering.ts';
import { glowing, INKS, PHOSPHOR } from '../../scene/shapes.ts';
import type { AsteroidsSnapshot } from '../../spec.ts';
import { paintShape } from './canvas-shape.ts';
import { FLAME_INK, SAUCER_INK, seatInk } from './palette.ts';

export type AsteroidsScene = Scene<AsteroidsSnapshot>;
export type AsteroidsEvent = EventOf<AsteroidsSnapshot>;

/** Pixels. A burst nearer than this to an edge also shows at the other. */
const BURST_REACH = 140;
/** Pixels that words keep from the edges. */
const WORDS_MARGIN = 70;

interface Wreckage {
  ink: string;
  count: number;
  /** Pixels, px/s and seconds. */
  length: number;
  speed: number;
  seconds: number;
}

/** The lines that a thing was drawn with come apart, and tumble away. */
function shatter(
  { effects, reducedMotion }: AsteroidsScene,
  at: Point,
  { ink, count, length, speed, seconds }: Wreckage,
): void {
  const line = glowing(`M${-length / 2} 0h${length}`, ink);
  for (let piece = 0; piece < count; piece++) {
    const heading = (TAU * (piece + Math.random())) / count;
    const [pace, spin] = [speed * (0.4 + Math.random()), reducedMotion ? 0 : 9 * (Math.random() - 0.5)];
    const [across, down] = [Math.cos(heading), Math.sin(heading)];
    effects.add({
      x: at.x + across * length,
      y: at.y + down * length,
      vx: across * pace,
      vy: down * pace,
      drag: 1.2,
      seconds: seconds * (0.7 + 0.3 * Math.random()),
      paint(context, age) {
        context.rotate(heading + TAU / 4 + spin * age);
        paintShape(context, line);
      },
    });
  }
}

/** Rings that close on a ship, so that the eye finds where it has arrived. */
function converge({ effects }: AsteroidsScene, { x, y }: Point, ink: string): void {
  for (const radius of [70, 130]) {
    effects.add({
      x,
      y,
      seconds: 0.5,
      paint(context, age) {
        traceDisk(context, ORIGIN, 16 + radius * (1 - age) ** 2);
        stroke(context, ink, 2.5);
      },
    });
  }
}

function say({ effects, view }: AsteroidsScene, at: Point, text: string, ink: string, height: number): void {
  const words = glowing(letteringPath(text, height, 'center'), ink);
  effects.add({
    x: clamp(at.x, 1.5 * WORDS_MARGIN, view.width - 1.5 * WORDS_MARGIN),
    y: clamp(at.y, WORDS_MARGIN, view.height - WORDS_MARGIN),
    vy: -30,
    drag: 1,
    seconds: 1.6,
    paint: (context) => paintShape(context, words),
  });
}

function explode({ kind, value = 0 }: AsteroidsEvent, scene: AsteroidsScene, at: Point, ink: string): void {
  const { effects } = scene;
  if (kind === 'rock') {
    const length = 4 + Math.min(value, 40) / 3;
    shatter(scene, at, {
      ink: PHOSPHOR,
      count: 4 + Math.round(value / 8),
      length,
      speed: 60 + value,
      seconds: 0.7,
    });
    effects.sparks(at, { color: PHOSPHOR, count: 8 + value / 3, speed: 200 + 2 * value, width: 1.8 });
  } else if (kind === 'saucer') {
    shatter(scene, at, { ink: SAUCER_INK, count: 9, length: 14, speed: 90, seconds: 1.1 });
    effects.sparks(at, { color: INKS.yellow, count: 26, speed: 380, width: 2 });
    effects.ring(at, SAUCER_INK, 70);
  } else if (kind === 'crash') {
    shatter(scene, at, { ink, count: 5, length: 20, speed: 45, seconds: 1.9 });
    effects.sparks(at, { color: FLAME_INK, count: 40, speed: 420, seconds: 0.9, width: 2 });
    effects.ring(at, ink, 110, 0.6);
  } else if (kind === 'jump') {
    effects.sparks(at, { color: ink, count: 24, speed: 520, seconds: 0.3, width: 1.5 });
  } else if (kind === 'arrive') {
    converge(scene, at, ink);
  }
}

export function react(event: AsteroidsEvent, scene: AsteroidsScene): void {
  const { kind, seat, value = 0, x, y } = event;
  const ink = seat === undefined ? PHOSPHOR : seatInk(scene.snapshot.options, seat);
  for (const at of wrappedPlaces(event, BURST_REACH, scene.view)) explode(event, scene, at, ink);
  if (kind === 'rock') scene.effects.shake(Math.min(4, value / 14));
  if (kind === 'crash') scene.effects.shake(seat === scene.seat ? 9 : 4);
  if (kind === 'saucer' && seat !== undefined) say(scene, { x, y: y - 30 }, `+${value}`, ink, 16);
  if (kind === 'extra') say(scene, { x, y: y - 50 }, 'EXTRA SHIP', ink, 16);
  if (kind === 'wave') say(scene, { x, y: y / 2 }, `WAVE ${value}`, PHOSPHOR, 40);
}
