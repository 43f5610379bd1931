import { TAU, type Point } from 'fairground/game';
import { fillDisk, ORIGIN, type Context } from 'fairground/view';
import type { DragonStage, DragonView, Nest } from '../../spec.ts';
import { at, createBitmap, fillPolygon, strokeDial } from './drawing.ts';
import { isRipe } from './nests.ts';
import { COLORS, hideOf } from './palette.ts';
import type { Terrain } from './terrain.ts';

const UNKNOWN = '#0a0818';
const SEEN_ROCK = '#211b40';
const SEEN_AIR = '#7673b8';

/** All that the dragons have seen of the cavern, this many pixels wide. */
export function paintChart(
  terrain: Terrain,
  view: DragonView,
  { sector }: DragonStage,
  width: number,
): HTMLCanvasElement {
  const scale = width / view.width;
  return createBitmap(Math.round(width), Math.round(view.height * scale), (context) => {
    context.scale(scale, scale);
    context.fillStyle = UNKNOWN;
    context.fillRect(0, 0, view.width, view.height);
    context.beginPath();
    for (const { id: row, sectors } of view.explored) {
      for (let column = 0; sectors >> column > 0; column++) {
        if (((sectors >> column) & 1) === 0) continue;
        context.moveTo((column + 0.5) * sector, (row + 0.5) * sector);
        context.arc((column + 0.5) * sector, (row + 0.5) * sector, sector * Math.SQRT1_2, 0, TAU);
      }
    }
    context.clip();
    context.fillStyle = SEEN_ROCK;
    context.fillRect(0, 0, view.width, view.height);
    context.fillStyle = SEEN_AIR;
    context.fill(terrain.outline, 'evenodd');
  });
}

/** A ring that fills for an unripe egg, a diamond for a ripe one, and a speck for an empty nest. */
function markNest(context: Context, nest: Nest, tick: number): void {
  if (nest.fate !== 'waiting') return fillDisk(context, ORIGIN, 1.5, COLORS.dark);
  if (isRipe(nest, tick)) {
    const diamond = [
      { x: 0, y: -7 },
      { x: 6, y: 0 },
      { x: 0, y: 7 },
      { x: -6, y: 0 },
    ];
    fillPolygon(context, diamond, COLORS.shine);
    return fillDisk(context, ORIGIN, 2.2, COLORS.spot);
  }
  fillDisk(context, ORIGIN, 5.5, COLORS.dark);
  strokeDial(context, 4.5, 1, COLORS.white, 1);
  strokeDial(context, 2.25, tick / nest.ripeAt, COLORS.white, 4.5);
}

/** The chart in a corner of the frame, with what is on it now. */
export class Minimap {
  private painted: { key: string; bitmap: HTMLCanvasElement } | undefined;

  constructor(private readonly terrain: Terrain) {}

  /** From the origin, in CSS pixels. */
  draw(context: Context, view: DragonView, stage: DragonStage, width: number): void {
    const pixels = width * context.getTransform().a;
    const key = `${pixels}:${view.explored.map(({ sectors }) => sectors).join()}`;
    if (this.painted?.key !== key)
      this.painted = { key, bitmap: paintChart(this.terrain, view, stage, pixels) };
    const scale = width / view.width;
    context.globalAlpha = 0.88;
    context.drawImage(this.painted.bitmap, 0, 0, width, view.height * scale);
    context.globalAlpha = 1;
    context.strokeStyle = `${SEEN_AIR}90`;
    context.lineWidth = 1;
    context.strokeRect(-0.5, -0.5, width + 1, view.height * scale + 1);

    const mark = ({ x, y }: Point, draw: () => void): void =>
      at(context, x * scale, y * scale, () => {
        context.scale(Math.min(1, width / 150), Math.min(1, width / 150));
        draw();
      });
    for (const nest of view.nests) mark(nest, () => markNest(context, nest, view.tick));
    for (const entity of view.entities.toReversed()) {
      if (entity.kind === 'hatchling') mark(entity, () => fillDisk(context, ORIGIN, 2.6, COLORS.hatched));
      if (entity.kind !== 'dragon') continue;
      const way = entity.facing === 'left' ? -1 : 1;
      const arrow = (size: number): Point[] => [
        { x: size * way, y: 0 },
        { x: -0.7 * size * way, y: 0.8 * size },
        { x: -0.7 * size * way, y: -0.8 * size },
      ];
      mark(entity, () => {
        fillPolygon(context, arrow(8), COLORS.dark);
        fillPolygon(context, arrow(5.5), hideOf(entity.seat).wing);
      });
    }
  }
}
