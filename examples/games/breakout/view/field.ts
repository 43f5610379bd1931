import type { Point } from 'fairground/game';
import { fill, type Context } from 'fairground/view';
import { BALL_RADIUS, COLUMNS, EMPTY, HEIGHT, WIDTH } from '../constants.ts';
import { centreOf } from '../grid.ts';
import { LEVELS } from '../levels.ts';
import type { Entity } from '../state.ts';
import { backdrop } from './backdrop.ts';
import { brickColor, faded, SEAT_COLORS } from './colors.ts';
import { traceLine } from './shapes.ts';
import { ballSprite, brickSprite, capsuleSprite, paddleSprite, shotSprite } from './sprites.ts';
import type { GameScene } from './types.ts';

const TICKS_PER_APPEARING_ROW = 3;
const TRAIL_TICKS = 9;
const RIVAL_OPACITY = 0.55;

type Trail = (Point & { tick: number })[];
let trails = new Map<number, Trail>();

function drawBricks(context: Context, { view, density, reducedMotion }: GameScene): void {
  const { layout } = LEVELS[view.level - 1];
  // The first wall is there from the start, since the countdown shows it.
  const isAppearing = view.status === 'intro' && view.level > 1 && !reducedMotion;
  const rows = isAppearing ? Math.floor((view.tick - view.statusTick) / TICKS_PER_APPEARING_ROW) : Infinity;
  for (let cell = 0; cell < Math.min(view.bricks.length, rows * COLUMNS); cell++) {
    const brick = view.bricks[cell];
    if (brick === EMPTY) continue;
    const { x, y } = centreOf(cell);
    brickSprite(layout[cell], brick, brickColor(view.level, cell)).drawSharp(context, density, x, y);
  }
}

function drawTrail(context: Context, trail: Trail, color: string): void {
  const head = trail[trail.length - 1];
  const sideOf = (side: number): number[][] =>
    trail.slice(1).map((point, index) => {
      const heading = Math.atan2(point.y - trail[index].y, point.x - trail[index].x);
      const reach = side * BALL_RADIUS * (1 - (head.tick - point.tick) / TRAIL_TICKS);
      return [point.x - reach * Math.sin(heading), point.y + reach * Math.cos(heading)];
    });
  traceLine(context, [...sideOf(1), ...sideOf(-1).reverse()].flat());
  fill(context, faded(color, 0.35));
}

function drawTrails(context: Context, { view, seat }: GameScene): void {
  const previous = trails;
  trails = new Map();
  for (const ball of view.entities) {
    if (ball.kind !== 'ball' || ball.held) continue;
    // A replay can jump either way, so later points go as well as old ones.
    const recent = (previous.get(ball.id) ?? []).filter(
      ({ tick }) => tick < view.tick && tick > view.tick - TRAIL_TICKS,
    );
    const trail = [...recent, { x: ball.x, y: ball.y, tick: view.tick }];
    trails.set(ball.id, trail);
    if (seat === undefined || seat === ball.seat) drawTrail(context, trail, SEAT_COLORS[ball.seat]);
  }
}

function drawEntity(context: Context, entity: Entity, { view, density }: GameScene): void {
  const { x, y } = entity;
  switch (entity.kind) {
    case 'paddle': {
      const hasLaser = view.tick < view.powers[entity.seat].laser;
      return paddleSprite(entity.seat, Math.round(entity.halfWidth), hasLaser).draw(context, density, x, y);
    }
    case 'ball':
      return ballSprite(entity.seat).draw(context, density, x, y);
    case 'capsule':
      return capsuleSprite(entity.power).draw(context, density, x, y);
    case 'shot':
      return shotSprite().draw(context, density, x, y);
  }
}

export function drawField(context: Context, scene: GameScene): void {
  backdrop.drawSharp(context, scene.density, WIDTH / 2, HEIGHT / 2);
  drawBricks(context, scene);
  if (!scene.reducedMotion) drawTrails(context, scene);

  // The rival is dimmer and behind, so that a player never loses sight of their own paddle.
  const isRivals = (entity: Entity): boolean =>
    scene.seat !== undefined && entity.kind !== 'capsule' && entity.seat !== scene.seat;
  context.globalAlpha = RIVAL_OPACITY;
  for (const entity of scene.view.entities) if (isRivals(entity)) drawEntity(context, entity, scene);
  context.globalAlpha = 1;
  for (const entity of scene.view.entities) if (!isRivals(entity)) drawEntity(context, entity, scene);
}
