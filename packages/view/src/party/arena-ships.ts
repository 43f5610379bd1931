import { clamp, type Body, type Seat } from '@fairground/protocol';
import { fill, fillDisk, stroke, traceDisk, type Context } from '../stage/render/canvas.ts';
import type { Point } from '../stage/render/geometry.ts';
import type { FieldSnapshot, FieldView, Scene } from '../stage/render/renderer.ts';
import { Sprite } from '../stage/render/sprite.ts';
import { hasNamesake, tagOf } from '../ui/player-name.tsx';
import { lookOf } from './emblems.ts';

export interface ArenaSnapshot extends FieldSnapshot {
  view: FieldView & { scores: number[]; endTick?: number };
}

export interface ArenaShip extends Body {
  seat: number;
  safeUntil: number;
  stunnedUntil?: number;
  flash?: boolean;
}

const INK = '#05060f';
/** In the world's pixels. A longer name is cut short. */
const LABEL = { width: 210, height: 38, font: 27, gap: 19 };
/** An emblem is drawn a little larger than its ship, since most shapes do not fill their circle. */
const EMBLEM_SCALE = 0.112;
const FLASHES_PER_SECOND = 2.5;
/** A player's own ship is pointed out for this long. */
const POINTER_TICKS = 150;

const CROWN = new Sprite({ width: 40, height: 30 }, (context) => {
  const path = new Path2D('M-14 10l-3-19 9 8 8-12 8 12 9-8-3 19z');
  Object.assign(context, { fillStyle: '#ffd166', strokeStyle: INK, lineWidth: 3, lineJoin: 'round' });
  context.stroke(path);
  context.fill(path);
});

export function colorOfSeat({ snapshot }: Scene<ArenaSnapshot>, seat: number | undefined): string {
  return seat === undefined ? '#ffffff' : lookOf(snapshot.seats[seat]?.emblem ?? seat).color;
}

function bodySprite(emblem: number, radius: number): Sprite {
  const { color, path } = lookOf(emblem);
  return new Sprite({ width: 3 * radius, height: 3 * radius }, (context) => {
    const shape = new Path2D(path);
    context.scale(radius * EMBLEM_SCALE, radius * EMBLEM_SCALE);
    Object.assign(context, { fillStyle: color, strokeStyle: INK, lineWidth: 2.4, lineJoin: 'round' });
    context.stroke(shape);
    context.fill(shape);
  });
}

function labelSprite(seat: Seat, seats: readonly Seat[]): Sprite {
  const family = getComputedStyle(document.documentElement).getPropertyValue('--font-text');
  const font = `${seat.kind === 'house' ? 'italic 400' : '700'} ${LABEL.font}px ${family}`;
  const tag = seat.playerId !== null && hasNamesake(seat, seats) ? ` ${tagOf(seat.playerId)}` : '';
  const measure = document.createElement('canvas').getContext('2d');
  if (measure) measure.font = font;
  const widthOf = (text: string): number => (measure?.measureText(text).width ?? 0) + 8;
  const letters = Array.from(seat.name);
  // The marks keep a right-to-left name, and the dots that cut it short, from reordering the tag.
  const textOf = (count: number): string =>
    `\u2068${letters.slice(0, count).join('')}${count < letters.length ? '…' : ''}\u2069${tag}`;
  let count = letters.length;
  while (count > 1 && widthOf(textOf(count)) > LABEL.width) count--;
  return new Sprite({ width: widthOf(textOf(count)), height: LABEL.height }, (context) => {
    Object.assign(context, { font, textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });
    Object.assign(context, {
      fillStyle: seat.kind === 'house' ? '#b9aedb' : '#ffffff',
      strokeStyle: INK,
      lineWidth: 5,
    });
    context.strokeText(textOf(count), 0, 0);
    context.fillText(textOf(count), 0, 0);
  });
}

/** Draws an arena's ships: each as its player's emblem, with a name, a crown for the leader, and rings when it flashes. */
export class ArenaShips {
  private readonly sprites = new Map<number, { key: string; body: Sprite; label: Sprite }>();

  /** `pushOf` gives the way that a ship's keys point. It is asked of the newest snapshot, so that a flame answers soonest. */
  draw<Ship extends ArenaShip>(
    context: Context,
    scene: Scene<ArenaSnapshot>,
    ships: { shown: Ship[]; newest: Ship[] },
    pushOf: (ship: Ship) => Point,
  ): void {
    const { view, density, latest } = scene;
    const newest = new Map(ships.newest.map((ship) => [ship.seat, ship]));
    const best = Math.max(...view.scores);
    const leader =
      view.scores.indexOf(best) === view.scores.lastIndexOf(best) ? view.scores.indexOf(best) : -1;
    for (const ship of ships.shown) {
      const now = newest.get(ship.seat) ?? ship;
      const isOwn = ship.seat === scene.seat;
      if (now.flash || (isOwn && view.tick < POINTER_TICKS)) this.drawFlash(context, ship, scene);
      if (latest.phase === 'playing') this.drawFlame(context, ship, pushOf(now));
    }
    for (const ship of ships.shown) this.drawBody(context, ship, scene);
    for (const ship of ships.shown) {
      const below = ship.y + ship.radius + LABEL.gap;
      const y = below + LABEL.height / 2 > view.height ? ship.y - ship.radius - LABEL.gap : below;
      const label = this.spritesOf(ship, scene)?.label;
      const half = (label?.size.width ?? 0) / 2;
      label?.drawSharp(context, density, clamp(ship.x, half, view.width - half), y);
      if (ship.seat === leader && best > 0) CROWN.draw(context, density, ship.x, ship.y - ship.radius - 14);
    }
  }

  private spritesOf(
    ship: ArenaShip,
    { snapshot }: Scene<ArenaSnapshot>,
  ): { body: Sprite; label: Sprite } | undefined {
    const seat = snapshot.seats[ship.seat];
    if (!seat) return undefined;
    const emblem = seat.emblem ?? ship.seat;
    const key = `${snapshot.matchId} ${emblem} ${document.fonts.status} ${seat.name}`;
    const known = this.sprites.get(ship.seat);
    if (known?.key === key) return known;
    const body = bodySprite(emblem, ship.radius);
    const made = { key, body, label: labelSprite(seat, snapshot.seats) };
    this.sprites.set(ship.seat, made);
    return made;
  }

  private drawBody(context: Context, ship: ArenaShip, scene: Scene<ArenaSnapshot>): void {
    const { view, density, seconds, reducedMotion } = scene;
    const body = this.spritesOf(ship, scene)?.body;
    if (view.tick >= (ship.stunnedUntil ?? 0)) {
      body?.drawSharp(context, density, ship.x, ship.y);
      if (view.tick >= ship.safeUntil && ship.seat !== scene.seat) return;
      traceDisk(context, ship, ship.radius * 1.45);
      return stroke(context, ship.seat === scene.seat ? '#ffffff' : '#ffffff70', 2);
    }
    context.save();
    context.translate(ship.x, ship.y);
    context.rotate(reducedMotion ? Math.PI : seconds * 14);
    context.globalAlpha = 0.55;
    body?.draw(context, density);
    context.restore();
  }

  private drawFlame(context: Context, { x, y, radius }: ArenaShip, push: Point): void {
    const length = Math.hypot(push.x, push.y);
    if (length === 0) return;
    const [alongX, alongY] = [(push.x / length) * radius, (push.y / length) * radius];
    context.beginPath();
    context.moveTo(x - alongY * 0.6, y + alongX * 0.6);
    context.lineTo(x - alongX * 2.1, y - alongY * 2.1);
    context.lineTo(x + alongY * 0.6, y - alongX * 0.6);
    fill(context, '#ffb454b0');
  }

  private drawFlash(context: Context, ship: ArenaShip, scene: Scene<ArenaSnapshot>): void {
    const beat = scene.reducedMotion ? 0.5 : (scene.seconds * FLASHES_PER_SECOND) % 1;
    const color = colorOfSeat(scene, ship.seat);
    fillDisk(context, ship, ship.radius * 2.6, `${color}50`);
    traceDisk(context, ship, ship.radius * (6 - 3.4 * beat));
    stroke(context, color, 7);
  }
}
