import {
  Arena,
  ArenaShips,
  colorOfSeat,
  displayFont,
  fill,
  noise,
  Sprite,
  stroke,
  tone,
  type Context,
  type Renderer,
  type RoomViewProps,
  type Size,
} from 'fairground/view';
import { useState, type ReactNode } from 'react';
import { rockShape, SPACE, scatter } from '../scene/shapes.ts';
import type { AsteroidsEntity, AsteroidsSnapshot, asteroidsSpec, AsteroidsView } from '../spec.ts';
import { ARENA_KEYS } from './arena-keys.ts';
import { paintShape } from './render/canvas-shape.ts';
import type { AsteroidsEvent, AsteroidsScene } from './render/debris.ts';

const STARS = 160;
/** Outlines for each size of rock. */
const ROCK_KINDS = 5;
/** A shot's streak shows where it was this many seconds ago. */
const STREAK_SECONDS = 0.03;

function shipsOf({ entities }: AsteroidsView): AsteroidsEntity<'ship'>[] {
  return entities.filter((entity) => entity.kind === 'ship');
}

function skySprite({ width, height }: Size): Sprite {
  return new Sprite({ width, height }, (context) => {
    const next = scatter(1);
    context.fillStyle = SPACE;
    context.fillRect(-width / 2, -height / 2, width, height);
    context.fillStyle = '#c8dcff60';
    for (let star = 0; star < STARS; star++)
      context.fillRect((next() - 0.5) * width, (next() - 0.5) * height, 2, 2);
  });
}

function rockSprite(kind: number, radius: number): Sprite {
  const size = { width: 2.4 * radius, height: 2.4 * radius };
  return new Sprite(size, (context) => paintShape(context, rockShape(kind, radius, 'painted')));
}

/** A point ahead of the ship shows where it fires. */
function drawNose(context: Context, { x, y, radius, angle }: AsteroidsEntity<'ship'>, color: string): void {
  context.beginPath();
  for (const [turn, reach] of [
    [-0.22, 1.4],
    [0, 1.95],
    [0.22, 1.4],
  ] as const)
    context.lineTo(x + radius * reach * Math.cos(angle + turn), y + radius * reach * Math.sin(angle + turn));
  fill(context, color);
}

function createRenderer(): Renderer<AsteroidsSnapshot> {
  const font = displayFont(30);
  const ships = new ArenaShips();
  const sprites = new Map<string, Sprite>();
  const spriteOf = (key: string, make: () => Sprite): Sprite => {
    const sprite = sprites.get(key) ?? make();
    sprites.set(key, sprite);
    return sprite;
  };
  return {
    react({ kind, seat, value = 0, x, y }, scene) {
      const { effects } = scene;
      const color = colorOfSeat(scene, seat);
      if (kind === 'rock')
        effects.sparks({ x, y }, { color: '#c9bfb2', count: 4, speed: 220, seconds: 0.35, width: 4 });
      if (kind === 'crash') effects.ring({ x, y }, color, 90, 0.35);
      if (kind === 'extra') effects.label({ x, y: y - 44 }, `+${value}`, color, font, 0.8);
    },
    draw(context, scene) {
      const { view, density } = scene;
      spriteOf(`sky ${view.width}`, () => skySprite(view)).drawSharp(
        context,
        density,
        view.width / 2,
        view.height / 2,
      );
      for (const entity of view.entities) {
        const { id, x, y, vx, vy, radius } = entity;
        if (entity.kind === 'rock') {
          const kind = id % ROCK_KINDS;
          spriteOf(`${kind} ${radius}`, () => rockSprite(kind, radius)).drawSharp(context, density, x, y);
        } else if (entity.kind === 'shot') {
          context.beginPath();
          context.moveTo(x, y);
          context.lineTo(x - vx * STREAK_SECONDS, y - vy * STREAK_SECONDS);
          stroke(context, colorOfSeat(scene, entity.seat), 1.4 * radius);
        } else if (entity.kind === 'ship' && view.tick >= (entity.stunnedUntil ?? 0))
          drawNose(context, entity, colorOfSeat(scene, entity.seat));
      }
      const all = { shown: shipsOf(view), newest: shipsOf(scene.latest.view) };
      ships.draw(context, scene, all, ({ thrust, angle }) => ({
        x: thrust ? Math.cos(angle) : 0,
        y: thrust ? Math.sin(angle) : 0,
      }));
    },
  };
}

/** Quieter in a crowd, where something happens at every moment. */
function playEvent({ kind, seat, value = 1 }: AsteroidsEvent, scene: AsteroidsScene): void {
  const volume = seat !== undefined && seat === scene.seat ? 0.5 : 0.5 / Math.sqrt(scene.view.scores.length);
  if (kind === 'rock') noise({ frequency: 26_000 / value, to: 90, duration: 0.3, volume });
  if (kind === 'crash') tone({ frequency: 240, to: 40, duration: 0.5, volume: volume / 2, wave: 'sawtooth' });
  if (kind === 'extra') tone({ frequency: 1319, duration: 0.12, volume: volume / 3 });
}

export function AsteroidsArena(props: RoomViewProps<typeof asteroidsSpec>): ReactNode {
  const [renderer] = useState(createRenderer);
  return (
    <Arena
      {...props}
      label="A crowd of ships that fire at each other, among drifting rocks"
      renderer={renderer}
      keys={ARENA_KEYS}
      onEvent={playEvent}
    />
  );
}
