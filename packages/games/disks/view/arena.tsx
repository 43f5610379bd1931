import {
  Arena,
  ArenaShips,
  colorOfSeat,
  displayFont,
  fillDisk,
  noise,
  ORIGIN,
  Sprite,
  stroke,
  tone,
  writeCentred,
  type Renderer,
  type RoomViewProps,
} from 'fairground/view';
import { useState, type ReactNode } from 'react';
import type { DiskShip, DisksSnapshot, disksSpec, DisksView } from '../spec.ts';
import { ARENA_KEYS } from './arena-keys.ts';
import type { DiskEvent } from './bursts.ts';
import { COLORS } from './palette.ts';
import { traceStar } from './shapes.ts';
import type { DisksScene } from './ship.ts';
import { arenaSprite } from './sprites.ts';

function shipsOf({ entities }: DisksView): DiskShip[] {
  return entities.filter((entity) => entity.kind === 'ship');
}

/** With no glow, since a crowd has dozens of them. A spilled goal shows its points. */
function pieceSprite(kind: 'goal' | 'hazard', radius: number, points: number): Sprite {
  return new Sprite({ width: 3.2 * radius, height: 3.2 * radius }, (context) => {
    if (kind === 'hazard') {
      traceStar(context, 9, radius * 1.5, radius * 0.85);
      context.fillStyle = COLORS.hazard;
      context.fill();
      return fillDisk(context, ORIGIN, radius * 0.55, '#30040f');
    }
    fillDisk(context, ORIGIN, points > 1 ? radius * 1.3 : radius, COLORS.goal);
    stroke(context, '#0c9c57', 3);
    if (points > 1) writeCentred(context, String(points), ORIGIN, displayFont(radius * 1.4), COLORS.ground);
  });
}

function createRenderer(): Renderer<DisksSnapshot> {
  const fonts = { small: displayFont(26), large: displayFont(40), huge: displayFont(110) };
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
      if (kind === 'goal') effects.label({ x, y: y - 34 }, `+${value}`, color, fonts.small, 0.6);
      if (kind === 'bump') effects.ring({ x, y }, COLORS.white, 60, 0.25);
      if (kind === 'level') effects.label({ x, y }, 'DOUBLE POINTS!', COLORS.charge, fonts.huge, 2);
      if (kind !== 'crash') return;
      effects.ring({ x, y }, COLORS.hazard, 120);
      effects.label({ x, y: y - 50 }, value > 0 ? `-${value}` : 'OUCH', COLORS.hazard, fonts.large, 1.1);
    },
    draw(context, scene) {
      const { view, density } = scene;
      const sky = spriteOf(`sky ${view.width}`, () => arenaSprite(view, [], 1));
      sky.drawSharp(context, density, view.width / 2, view.height / 2);
      // Hazards have the lowest ids, and go on top.
      for (const piece of view.entities.toReversed()) {
        if (piece.kind === 'ship') continue;
        const { kind, radius, spilled = 1, x, y } = piece;
        spriteOf(`${kind} ${spilled}`, () => pieceSprite(kind, radius, spilled)).drawSharp(
          context,
          density,
          x,
          y,
        );
      }
      const all = { shown: shipsOf(view), newest: shipsOf(scene.latest.view) };
      ships.draw(context, scene, all, ({ pushX, pushY }) => ({ x: pushX, y: pushY }));
    },
  };
}

/** Quieter in a crowd, where something happens at every moment. */
function playEvent({ kind, seat = 0, id }: DiskEvent, scene: DisksScene): void {
  const volume = seat === scene.seat ? 0.3 : 0.35 / Math.sqrt(scene.view.scores.length);
  if (kind === 'goal') tone({ frequency: 523 * 1.122 ** (id % 6), duration: 0.12, volume, wave: 'triangle' });
  if (kind === 'bump') tone({ frequency: 330, to: 90, duration: 0.12, volume, wave: 'sine' });
  if (kind === 'crash') noise({ frequency: 1800, to: 60, duration: 0.5, volume: 2 * volume });
  if (kind === 'level') tone({ frequency: 220, to: 1320, duration: 0.8, volume: 0.2, wave: 'sawtooth' });
}

export function DiskArena(props: RoomViewProps<typeof disksSpec>): ReactNode {
  const [renderer] = useState(createRenderer);
  return (
    <Arena
      {...props}
      label="A crowd of ships among round green goals and spiked red hazards"
      renderer={renderer}
      keys={ARENA_KEYS}
      onEvent={playEvent}
    />
  );
}
