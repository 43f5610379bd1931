import { TAU, type Point } from 'fairground/game';
import type { Context } from 'fairground/view';
import { createBitmap, fillPolygon, scatter, type DragonScene } from './drawing.ts';
import { drawGrowth, drawGrowthLight, drawRim, drawSpikes, GROWTH_REACH } from './growth.ts';
import { LIT_DEPTH, type Edge, type Terrain } from './terrain.ts';

/** A tile's side in the screen's own pixels, at a density of 1. Small tiles are quick, so painting one drops no frame. */
const TILE_PIXELS = 256;
const DEEP_ROCK = '#090714';
const STONE_CORNERS = 7;

interface Area {
  left: number;
  top: number;
  size: number;
}

/** A boulder with a lit top and a dark underside. The deeper it lies, the darker it is. */
function drawStone(context: Context, terrain: Terrain, column: number, row: number, depth: number): void {
  const { cell } = terrain.grid;
  const random = (salt: number): number => scatter(column, row, salt);
  const centre = { x: (column + 0.15 + 0.7 * random(0)) * cell, y: (row + 0.15 + 0.7 * random(1)) * cell };
  const size = cell * (0.55 + 0.5 * random(2) ** 2);
  const corners = Array.from({ length: STONE_CORNERS }, (_, corner) => {
    const angle = (TAU * (corner + 0.6 * random(10 + corner))) / STONE_CORNERS;
    return { x: 1.25 * size * Math.cos(angle), y: 0.85 * size * Math.sin(angle) };
  });
  const light = (1 - Math.max(0, depth - 1) / (LIT_DEPTH - 1)) ** 1.7 * (0.8 + 0.35 * random(3));
  const hue = terrain.hueAt(centre) + 14 * random(4) + 12;
  const facet = (scale: number, shift: Point, brightness: number): void =>
    fillPolygon(
      context,
      corners.map(({ x, y }) => ({ x: centre.x + x * scale + shift.x, y: centre.y + y * scale + shift.y })),
      `hsl(${hue} ${38 - 14 * light}% ${5.5 + brightness * light}%)`,
    );
  facet(1.04, { x: 1, y: 4 }, 8);
  facet(0.97, { x: 0, y: -1.5 }, 36);
  facet(0.95, { x: 0.5, y: 1 }, 22);
  facet(0.66, { x: -size * 0.14, y: -size * 0.16 }, 27);
}

function drawStones(context: Context, terrain: Terrain, { left, top, size }: Area): void {
  const { cell } = terrain.grid;
  const stones: { column: number; row: number; depth: number; order: number }[] = [];
  for (let row = Math.floor(top / cell) - 2; row < (top + size) / cell + 1; row++) {
    for (let column = Math.floor(left / cell) - 2; column < (left + size) / cell + 2; column++) {
      const depth = terrain.depthAt(column, row);
      if (depth > 0 && depth < LIT_DEPTH)
        stones.push({ column, row, depth, order: depth + scatter(column, row, 5) });
    }
  }
  for (const { column, row, depth } of stones.sort((a, b) => b.order - a.order))
    drawStone(context, terrain, column, row, depth);
}

/** From the back: ledges and spikes, what grows, the rock itself, its rim, and the light on all of them. */
function paintArea(context: Context, terrain: Terrain, area: Area): void {
  const { left, top, size } = area;
  const isNear = (from: number, value: number): boolean =>
    Math.abs(value - from - size / 2) < size / 2 + GROWTH_REACH;
  const edges = terrain.loops.flatMap((loop) =>
    loop.flatMap((edge, index): [Edge, Edge, number][] =>
      isNear(left, edge.x) && isNear(top, edge.y)
        ? [[edge, loop[(index + 1) % loop.length] ?? edge, terrain.hueAt(edge)]]
        : [],
    ),
  );
  context.lineCap = context.lineJoin = 'round';
  for (const [edge, , hue] of edges) drawSpikes(context, edge, hue);
  for (const [edge, , hue] of edges) {
    const random = (salt: number): number => scatter(Math.round(edge.x), Math.round(edge.y), salt);
    const corners = [0, 1, 2, 3, 4, 5].map((corner) => {
      const [angle, reach] = [corner + random(70), 20 + 24 * random(71) + 6 * random(72 + corner)];
      return { x: edge.x + reach * Math.cos(angle), y: edge.y + reach * Math.sin(angle) };
    });
    fillPolygon(context, corners, `hsl(${hue} 40% ${9 + 2.5 * random(80)}%)`);
  }
  for (const [edge, , hue] of edges) drawGrowth(context, edge, hue);

  const rock = new Path2D(terrain.outline);
  rock.rect(left - 1, top - 1, size + 2, size + 2);
  context.save();
  context.clip(rock, 'evenodd');
  context.fillStyle = DEEP_ROCK;
  context.fillRect(left, top, size, size);
  drawStones(context, terrain, area);
  context.restore();
  for (const [edge, next, hue] of edges) drawRim(context, edge, next, hue);
  for (const [edge, , hue] of edges) drawGrowthLight(context, edge, hue);
}

/** The cavern's rock, painted a tile at a time at the screen's resolution, and kept while it is near the frame. */
export class RockTiles {
  private tiles = new Map<string, HTMLCanvasElement>();
  private density = 0;

  constructor(private readonly terrain: Terrain) {}

  draw(context: Context, { density }: DragonScene): void {
    if (density !== this.density) this.tiles.clear();
    this.density = density;
    const pixels = TILE_PIXELS * Math.max(1, Math.round(density));
    const { width, height } = context.canvas;
    // Whole pixels make each tile a plain copy, with no seams.
    const { e, f } = context.getTransform();
    const [originX, originY] = [Math.round(e), Math.round(f)];
    const kept = new Map<string, HTMLCanvasElement>();
    // The ring round the frame is painted ahead of need, one tile a picture.
    let mayPaintAhead = this.tiles.size > 0;
    context.save();
    context.resetTransform();
    for (let row = Math.floor(-originY / pixels) - 1; originY + (row - 1) * pixels < height; row++) {
      for (
        let column = Math.floor(-originX / pixels) - 1;
        originX + (column - 1) * pixels < width;
        column++
      ) {
        const [x, y, key] = [originX + column * pixels, originY + row * pixels, `${column},${row}`];
        const shows = x > -pixels && y > -pixels && x < width && y < height;
        let tile = this.tiles.get(key);
        if (!tile && (shows || mayPaintAhead))
          [tile, mayPaintAhead] = [this.paint(column, row, pixels), false];
        if (tile) kept.set(key, tile);
        if (tile && shows) context.drawImage(tile, x, y);
      }
    }
    context.restore();
    this.tiles = kept;
  }

  private paint(column: number, row: number, pixels: number): HTMLCanvasElement {
    const { density, terrain } = this;
    const size = pixels / density;
    return createBitmap(pixels, pixels, (context) => {
      context.setTransform(density, 0, 0, density, -column * pixels, -row * pixels);
      paintArea(context, terrain, { left: column * size, top: row * size, size });
    });
  }
}
