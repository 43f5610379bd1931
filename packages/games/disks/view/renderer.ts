import {
  displayFont,
  fill,
  fillDisk,
  stroke,
  traceDisk,
  writeCentred,
  type Context,
  type Renderer,
  type Sprite,
} from 'fairground/view';
import type { DiskPiece, DiskShip, DisksSnapshot } from '../spec.ts';
import { burst } from './bursts.ts';
import { COLORS, seatColor } from './palette.ts';
import { drawAura, drawFlame, Trail, type DisksScene } from './ship.ts';
import { arenaSprite, goalSprite, hazardSprite, shipSprite } from './sprites.ts';

/** A hazard's wake shows where it was this many seconds ago, and so where it is going. */
const WAKE_SECONDS = 0.3;
const POINTER_TICKS = 120;
/** A goal must never hide a hazard. */
const LAYERS = { goal: 0, hazard: 1, ship: 2 };

function remember<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

/** In a race, each ship wears its number, and the viewer's own is pointed out until it has got going. */
function drawBadge(context: Context, ship: DiskShip, scene: DisksScene, font: string): void {
  if (scene.view.scores.length === 1) return;
  fillDisk(context, ship, ship.radius * 0.62, seatColor(ship.seat));
  writeCentred(context, String(ship.seat + 1), ship, font, COLORS.ground);
  if (ship.seat === scene.seat && scene.view.tick < POINTER_TICKS)
    writeCentred(context, 'YOU', { x: ship.x, y: ship.y - ship.radius - 30 }, font, COLORS.white);
}

/** Plain disks on black. A cross marks a hazard and a ring a goal, for eyes that cannot tell red from green. */
function drawClassic(context: Context, scene: DisksScene, font: string): void {
  context.beginPath();
  context.rect(0, 0, scene.view.width, scene.view.height);
  fill(context, '#000000');
  stroke(context, '#8b93a8', 4);
  for (const entity of scene.view.entities) {
    const { x, y, radius } = entity;
    if (entity.kind === 'ship') {
      drawFlame(context, entity, scene);
      fillDisk(context, entity, radius, COLORS.white);
      drawBadge(context, entity, scene, font);
    } else if (entity.kind === 'goal') {
      fillDisk(context, entity, radius, COLORS.goal);
      traceDisk(context, entity, radius + 7);
      stroke(context, `${COLORS.goal}70`, 1.5);
    } else {
      fillDisk(context, entity, radius, COLORS.hazard);
      context.beginPath();
      for (const arm of [radius / 2, -radius / 2]) {
        context.moveTo(x - arm, y - radius / 2);
        context.lineTo(x + arm, y + radius / 2);
      }
      stroke(context, '#000000', 2.5);
    }
  }
}

export function createDisksRenderer(): Renderer<DisksSnapshot> {
  const font = displayFont(17);
  const sprites = new Map<string, Sprite>();
  const trails = new Map<number, Trail>();
  let arena: { key: string; sprite: Sprite } | undefined;

  function drawArena(context: Context, { snapshot, view, density }: DisksScene): void {
    const key = `${snapshot.matchId}:${snapshot.view.level}`;
    if (arena?.key !== key) {
      if (view.tick === 0) trails.clear();
      arena = { key, sprite: arenaSprite(view, snapshot.stage?.walls ?? [], snapshot.view.level) };
    }
    arena.sprite.drawSharp(context, density, view.width / 2, view.height / 2);
  }

  function drawPiece(context: Context, piece: DiskPiece, scene: DisksScene): void {
    const { id, kind, x, y, vx, vy, radius } = piece;
    const beat = scene.reducedMotion ? 0 : scene.seconds;
    context.translate(x, y);
    if (kind === 'hazard') {
      const across = Math.atan2(vy, vx);
      context.beginPath();
      context.arc(0, 0, radius * 0.8, across - Math.PI / 2, across + Math.PI / 2);
      context.lineTo(
        -vx * WAKE_SECONDS - radius * Math.cos(across),
        -vy * WAKE_SECONDS - radius * Math.sin(across),
      );
      fill(context, `${COLORS.hazard}50`);
      context.rotate(beat * (id % 2 === 0 ? 2 : -2));
    } else {
      const pulse = 1 + 0.1 * Math.sin(beat * 5 + id);
      context.scale(pulse, pulse);
    }
    const make = kind === 'goal' ? goalSprite : hazardSprite;
    remember(sprites, `${kind}:${radius}`, () => make(radius)).draw(context, scene.density);
  }

  function drawShip(context: Context, ship: DiskShip, scene: DisksScene): void {
    const { seat, radius, x, y } = ship;
    drawFlame(context, ship, scene);
    remember(sprites, `${seat}:${radius}`, () => shipSprite(radius, seatColor(seat))).draw(
      context,
      scene.density,
      x,
      y,
    );
    drawBadge(context, ship, scene, font);
    context.translate(x, y);
    drawAura(context, ship, scene);
  }

  return {
    react: burst,
    draw(context, scene) {
      if (scene.snapshot.options.mode === 'classic') return drawClassic(context, scene, font);
      drawArena(context, scene);
      for (const ship of scene.view.entities) {
        if (ship.kind === 'ship') remember(trails, ship.seat, () => new Trail()).draw(context, ship, scene);
      }
      for (const entity of scene.view.entities.toSorted((a, b) => LAYERS[a.kind] - LAYERS[b.kind])) {
        context.save();
        if (entity.kind === 'ship') drawShip(context, entity, scene);
        else drawPiece(context, entity, scene);
        context.restore();
      }
    },
  };
}
