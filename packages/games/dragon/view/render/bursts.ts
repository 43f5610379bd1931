import { TAU, type Body, type Point } from 'fairground/game';
import {
  displayFont,
  fill,
  fillDisk,
  ORIGIN,
  type Context,
  type Effect,
  type EventOf,
} from 'fairground/view';
import type { DragonSnapshot } from '../../spec.ts';
import { fillPolygon, glow, write, type DragonScene } from './drawing.ts';
import { COLORS, hideOf } from './palette.ts';

export type DragonEvent = EventOf<DragonSnapshot>;

const FLAMES_PER_SECOND = 150;
const PUFFS_PER_SECOND = 26;
/** From a dragon's centre, where its breath starts, to its mouth. */
const MOUTH = 40;

/** A tongue that points up, and cools from yellow to red as it shrinks. */
const paintFlame: Effect['paint'] = (context, age, { vx }) => {
  const size = 14 * (1 - 0.75 * age);
  context.globalCompositeOperation = 'lighter';
  context.rotate(vx / 90);
  context.beginPath();
  context.arc(0, 0, size, -0.4, Math.PI + 0.4);
  context.lineTo(0, -2.4 * size);
  fill(context, `hsl(${34 - 34 * age} 100% ${46 - 10 * age}% / 0.6)`);
};

function paintCloud(color: string): Effect['paint'] {
  return (context, age) => {
    context.globalAlpha *= 0.45;
    fillDisk(context, ORIGIN, 6 + 16 * Math.sqrt(age), color);
  };
}

function paintShard(color: string): Effect['paint'] {
  return (context, age, { vx }) => {
    context.translate(0, 90 * age * age);
    context.rotate(age * 6 + vx / 40);
    fillPolygon(
      context,
      [
        { x: -6, y: -4 },
        { x: 7, y: -2 },
        { x: 0, y: 6 },
      ],
      color,
    );
  };
}

/** `count` need not be whole: it is the number to expect. */
function spray(
  { effects, reducedMotion }: DragonScene,
  from: Point,
  count: number,
  speed: number,
  seconds: number,
  paint: Effect['paint'],
): void {
  for (let left = reducedMotion ? count / 2 : count; left > Math.random(); left--) {
    const [angle, pace] = [TAU * Math.random(), speed * Math.random()];
    const [vx, vy] = [pace * Math.cos(angle), pace * Math.sin(angle) - 25];
    effects.add({
      x: from.x,
      y: from.y,
      vx,
      vy,
      drag: 2.5,
      seconds: seconds * (0.6 + 0.4 * Math.random()),
      paint,
    });
  }
}

function flash({ effects }: DragonScene, { x, y }: Point, radius: number, color: string): void {
  effects.add({ x, y, seconds: 0.45, paint: (context) => glow(context, ORIGIN, radius, color, 0.9) });
}

function shout({ effects, camera }: DragonScene, { x, y }: Point, words: string, color: string): void {
  const font = displayFont(Math.max(22, 14 / camera.scale));
  const paint: Effect['paint'] = (context) => write(context, words, ORIGIN, font, color);
  effects.add({ x, y: y - 62, vy: -50, drag: 1.5, seconds: 1.5, paint });
}

/** It keeps its place on the screen, since the egg may be anywhere. */
function warnOfHatching({ effects, camera, frame }: DragonScene, words: string): void {
  const font = displayFont(Math.min(22, frame.width / 24));
  const paint: Effect['paint'] = (context) => {
    const ratio = context.canvas.width / frame.width;
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    write(context, words, { x: frame.width / 2, y: frame.height / 5 }, font, COLORS.hatched);
  };
  effects.add({ x: camera.x, y: camera.y, seconds: 2.5, paint });
}

/** Draws a fireball, and leaves its flames behind it. */
export function drawFireball(context: Context, fireball: Body, scene: DragonScene): void {
  const { x, y, vx, vy } = fireball;
  for (const share of [0, 0.5]) {
    const behind = { x: x - vx * scene.elapsed * share, y: y - vy * scene.elapsed * share };
    spray(scene, behind, (FLAMES_PER_SECOND * scene.elapsed) / 2, 110, 0.42, paintFlame);
  }
  glow(context, fireball, 260, COLORS.ember, 0.6);
  fillDisk(context, fireball, 19, COLORS.ember);
  fillDisk(context, fireball, 14, COLORS.flame);
  fillDisk(context, fireball, 9, COLORS.white);
}

export function trailSmoke({ x, y, vx, vy }: Body, scene: DragonScene): void {
  const speed = Math.hypot(vx, vy) || 1;
  const place = { x: x + (MOUTH * vx) / speed, y: y + (MOUTH * vy) / speed - 10 };
  spray(scene, place, PUFFS_PER_SECOND * scene.elapsed, 50, 0.8, paintCloud(COLORS.smoke));
}

export function burst(event: DragonEvent, scene: DragonScene, isFollowed: boolean): void {
  const { effects } = scene;
  const shake = (pixels: number): void => effects.shake(isFollowed ? pixels : 0);
  switch (event.kind) {
    case 'find':
      return effects.ring(event, COLORS.white, 110, 0.7);
    case 'ripen':
      effects.ring(event, COLORS.shine, 150, 0.8);
      return effects.sparks(event, { color: COLORS.shine, count: 16, speed: 260 });
    case 'eat':
      flash(scene, event, 260, COLORS.shine);
      effects.ring(event, COLORS.flame, 130, 0.6);
      effects.sparks(event, { color: COLORS.flame, count: 32, speed: 480, seconds: 0.9 });
      spray(scene, event, 12, 300, 0.9, paintShard('#5f7dff'));
      return shout(scene, event, `Egg ${event.value}!`, COLORS.flame);
    case 'poison':
      shake(11);
      spray(scene, event, 26, 230, 1.4, paintCloud(COLORS.poison));
      spray(scene, event, 10, 280, 0.9, paintShard(COLORS.shell));
      return shout(scene, event, `Unripe! −${event.value}`, COLORS.poison);
    case 'hatch':
      effects.ring(event, COLORS.brood, 130, 0.6);
      spray(scene, event, 14, 320, 0.9, paintShard('#5f7dff'));
      return warnOfHatching(scene, 'An egg has hatched!');
    case 'screech':
      return warnOfHatching(scene, 'A hidden egg has hatched!');
    case 'bite':
      shake(8);
      effects.sparks(event, { color: COLORS.hurt, count: 20, speed: 380, width: 3.5 });
      return shout(scene, event, `−${event.value}`, COLORS.hurt);
    case 'fall':
      shake(18);
      flash(scene, event, 340, COLORS.ember);
      spray(scene, event, 30, 420, 1.5, paintShard(hideOf(event.seat).scales));
      return spray(scene, event, 24, 200, 1.8, paintCloud(COLORS.smoke));
    case 'fire':
      return shake(3);
    case 'slay':
      shake(6);
      flash(scene, event, 300, COLORS.ember);
      spray(scene, event, 10, 340, 0.9, paintShard(COLORS.brood));
      return spray(scene, event, 34, 340, 0.65, paintFlame);
    case 'scorch':
      flash(scene, event, 190, COLORS.ember);
      effects.sparks(event, { color: COLORS.flame, count: 12, speed: 320 });
      return spray(scene, event, 14, 200, 0.5, paintFlame);
    case 'smoke':
    case 'recharge':
      return;
  }
}
