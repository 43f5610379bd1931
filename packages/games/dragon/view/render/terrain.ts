import { TAU, type Point, type Wall } from 'fairground/game';
import { isRock, rockFaces, unpackCavern, type CavernGrid, type CavernMap } from '../../map.ts';
import { scatter } from './drawing.ts';

/** Rock further than this many cells from the air is too dark to show its stones. */
export const LIT_DEPTH = 6;
/** How far the drawn face strays from the true one, in pixels. */
const ROUGHNESS = 3.5;

/** A point of the rock's face, with the direction of the air from it. */
export interface Edge extends Point {
  outX: number;
  outY: number;
}

/** A map, made ready to draw. */
export interface Terrain {
  grid: CavernGrid;
  /** Closed loops round the air, and the same as one path. */
  loops: Edge[][];
  outline: Path2D;
  /** Cells from the nearest air, up to `LIT_DEPTH`. */
  depthAt: (column: number, row: number) => number;
  /** Each region has its own colour, from green to violet, which helps a player to know where they are. */
  hueAt: (place: Point) => number;
}

function traceLoops(grid: CavernGrid): Point[][] {
  const byStart = new Map<string, Wall>();
  for (let row = 0; row < grid.rows; row++) {
    for (let column = 0; column < grid.columns; column++)
      for (const face of rockFaces(grid, column, row)) byStart.set(`${face.x1},${face.y1}`, face);
  }
  const loops: Point[][] = [];
  for (const first of byStart.values()) {
    const loop: Point[] = [];
    for (let face: Wall | undefined = first; face; face = byStart.get(`${face.x2},${face.y2}`)) {
      byStart.delete(`${face.x1},${face.y1}`);
      loop.push({ x: face.x1, y: face.y1 });
    }
    loops.push(loop);
  }
  return loops;
}

/** Cuts the grid's corners, and chips what is left. */
function roughen(loop: Point[]): Edge[] {
  return loop.flatMap((from, index) => {
    const to = loop[(index + 1) % loop.length] ?? from;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const [outX, outY] = [dy / Math.hypot(dx, dy), -dx / Math.hypot(dx, dy)];
    return [0.25, 0.75].map((share, half) => {
      const chip = (2 * scatter(from.x, from.y, half) - 1) * ROUGHNESS;
      return { x: from.x + dx * share + outX * chip, y: from.y + dy * share + outY * chip, outX, outY };
    });
  });
}

function measureDepths(grid: CavernGrid): Terrain['depthAt'] {
  const span = Array.from({ length: 2 * LIT_DEPTH + 1 }, (_, step) => step - LIT_DEPTH);
  const around = span
    .flatMap((down) => span.map((across) => ({ across, down, depth: Math.hypot(across, down) })))
    .filter(({ depth }) => depth < LIT_DEPTH)
    .sort((a, b) => a.depth - b.depth);
  return (column, row) =>
    around.find(({ across, down }) => !isRock(grid, column + across, row + down))?.depth ?? LIT_DEPTH;
}

export function surveyTerrain(map: CavernMap): Terrain {
  const grid = unpackCavern(map);
  const loops = traceLoops(grid).map(roughen);
  const outline = new Path2D();
  for (const loop of loops) {
    loop.forEach(({ x, y }, index) => (index === 0 ? outline.moveTo(x, y) : outline.lineTo(x, y)));
    outline.closePath();
  }
  const phase = (salt: number): number => TAU * scatter(loops.flat().length, loops.length, salt);
  const [across, down] = [phase(0), phase(1)];
  return {
    grid,
    loops,
    outline,
    depthAt: measureDepths(grid),
    hueAt: ({ x, y }) => 228 + 42 * Math.sin(x / 620 + across) + 26 * Math.sin(y / 480 + down),
  };
}
