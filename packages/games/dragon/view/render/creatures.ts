import { clamp, TAU, type Body } from 'fairground/game';
import { ORIGIN, type Context } from 'fairground/view';
import type { DragonBody } from '../../spec.ts';
import { at, drawShapes, glow, type DragonScene } from './drawing.ts';
import { dragonParts, HATCHLING, JOINTS, type Shape } from './figures.ts';
import { COLORS, hideOf } from './palette.ts';

/** The figure is drawn this much smaller than its paths, so that little of it overhangs the rock. */
const FIGURE_SCALE = 0.92;
/** Wingbeats a second when hovering, and how many more for each px/s. */
const HOVER_BEATS = 1.7;
const BEATS_PER_SPEED = 1 / 220;
const TURN_PER_SECOND = 16;
/** Radians of climb or dive for each px/s. */
const PITCH_PER_SPEED = 1 / 520;
const GAPE_SECONDS = 0.35;

/** Seen from the side, a wing goes from full height above the back to most of that below it. */
function drawWing(context: Context, shapes: Shape[], beat: number): void {
  // It hurries through the middle of the stroke, where it is seen edge on.
  const lift = Math.tanh(1.8 * Math.sin(beat));
  context.transform(1, 0, 0.22 * Math.cos(beat), 0.18 + 0.85 * lift, 0, 0);
  drawShapes(context, shapes);
}

/** One dragon's wingbeat, turn and jaws, which carry over from picture to picture. */
export class DragonFigure {
  private beat = TAU / 4;
  /** 1 facing right, -1 facing left, and in between while it turns. */
  private turn: number | undefined;
  private gapedAt = -Infinity;

  gape(seconds: number): void {
    this.gapedAt = seconds;
  }

  draw(context: Context, dragon: DragonBody, { elapsed, seconds, reducedMotion, view }: DragonScene): void {
    const parts = dragonParts(hideOf(dragon.seat));
    const facing = dragon.facing === 'left' ? -1 : 1;
    const step = reducedMotion ? 2 : TURN_PER_SECOND * elapsed;
    const turn = (this.turn = clamp((this.turn ?? facing) + facing * step, -1, 1));
    const beat = (this.beat +=
      TAU * elapsed * (HOVER_BEATS + Math.hypot(dragon.vx, dragon.vy) * BEATS_PER_SPEED));
    const gape = Math.sin(Math.PI * clamp((seconds - this.gapedAt) / GAPE_SECONDS, 0, 1) ** 0.5);
    const pitch = dragon.vy * PITCH_PER_SPEED;
    const joint = (name: keyof typeof JOINTS, angle: number, draw: () => void): void =>
      at(context, JOINTS[name][0], JOINTS[name][1], () => {
        context.rotate(angle);
        draw();
      });

    at(context, dragon.x, dragon.y + 3 * Math.sin(beat), () => {
      if (view.tick < dragon.safeUntil) glow(context, ORIGIN, 120, COLORS.hurt, 1);
      context.scale(turn * FIGURE_SCALE, FIGURE_SCALE);
      context.rotate(pitch);
      joint('wing', 0.3, () => drawWing(context, parts.farWing, beat + 0.35));
      joint('tail', 0.16 * Math.sin(beat - 1), () => {
        joint('tailTip', 0.35 * Math.sin(beat - 2), () => drawShapes(context, parts.tailTip));
        drawShapes(context, parts.tail);
      });
      drawShapes(context, parts.body);
      joint('head', 0.05 * Math.cos(beat) - 0.25 * gape, () => {
        joint('jaw', 0.7 * gape, () => drawShapes(context, parts.jaw));
        drawShapes(context, parts.head);
        if (view.tick >= dragon.fireAt)
          glow(context, { x: 27, y: 2 }, 20, COLORS.ember, 0.85 + 0.15 * Math.sin(beat * 2));
      });
      joint('wing', 0, () => drawWing(context, parts.wing, beat));
    });
  }
}

export function drawHatchling(context: Context, hatchling: Body, { seconds }: DragonScene): void {
  const beat = seconds * 26 + hatchling.id;
  glow(context, hatchling, 80, COLORS.brood, 0.45);
  at(context, hatchling.x, hatchling.y + 3 * Math.sin(beat / 3), () => {
    context.scale(hatchling.vx < 0 ? -1.15 : 1.15, 1.15);
    context.rotate(hatchling.vy * PITCH_PER_SPEED);
    at(context, 0, -6, () => drawWing(context, HATCHLING.wing, beat + 0.8));
    at(context, 0, 5, () => {
      context.rotate(0.3 + 0.3 * Math.sin(beat / 2));
      drawShapes(context, HATCHLING.jaw);
    });
    drawShapes(context, HATCHLING.body);
    at(context, -8, 0, () => drawWing(context, HATCHLING.wing, beat));
  });
}
