import { TAU, type Point } from 'fairground/game';
import { fill, fillDisk, stroke, type Context } from 'fairground/view';
import { at, fillPolygon, glow, scatter } from './drawing.ts';
import type { Edge } from './terrain.ts';

/** No growth, nor its light, reaches further than this from its root, in pixels. */
export const GROWTH_REACH = 150;
/** A face is a floor or a ceiling if the air lies at least this steeply above or below it. */
const LEVEL = 0.6;
/** Lights come in hues this far apart, since each hue keeps a bitmap. */
const HUE_STEP = 20;

/** Numbers from 0 to 1 that belong to one place. */
type PlaceRandom = (salt: number) => number;

function randomAt({ x, y }: Edge): PlaceRandom {
  return (salt) => scatter(Math.round(x), Math.round(y), salt);
}

function lightOf(hue: number): string {
  return `hsl(${HUE_STEP * Math.round(hue / HUE_STEP)} 100% 62%)`;
}

/** Upwards from the origin, or downwards for a negative length. */
function drawSpike(context: Context, width: number, length: number, color: string, lit: string): void {
  const tip = { x: width * 0.1, y: -length };
  const foot = Math.sign(length) * 14;
  const left = [{ x: -width, y: foot }, { x: -width * 0.42, y: -length * 0.38 }, tip];
  fillPolygon(context, [...left, { x: width * 0.5, y: -length * 0.3 }, { x: width, y: foot }], color);
  fillPolygon(context, [...left, { x: -width * 0.15, y: foot }], lit);
}

function drawCrystals(context: Context, random: PlaceRandom, hue: number): void {
  for (const lean of [-0.75, 0.7, -0.3, 0.32, 0]) {
    const length = (44 - 30 * Math.abs(lean)) * (0.65 + 0.7 * random(20 + lean * 100));
    const half = 3.5 + length / 11;
    at(context, lean * 14, 8, () => {
      context.rotate(lean * 0.8 + random(8) * 0.3 - 0.15);
      const [foot, tip] = [
        { x: 0, y: 0 },
        { x: 0, y: -length - 10 },
      ];
      const side = (x: number): Point[] => [foot, { x: x * 0.7, y: 0 }, { x, y: -length }, tip];
      fillPolygon(context, side(-half), `hsl(${hue} 100% 80%)`);
      fillPolygon(context, side(half), `hsl(${hue} 85% 56%)`);
      fillPolygon(context, [tip, { x: -half, y: -length }, { x: 0, y: 3 - length }], `hsl(${hue} 100% 94%)`);
    });
  }
}

function drawMushrooms(context: Context, random: PlaceRandom, hue: number): void {
  for (const place of [-1, 1, 0]) {
    const height = (place === 0 ? 24 : 10) + 12 * random(30 + place);
    const [x, cap] = [place * 13 + 8 * random(34 + place) - 4, 4 + height / 3.2];
    context.beginPath();
    context.moveTo(place * 7, 8);
    context.quadraticCurveTo(place * 7, -height / 2, x, -height);
    stroke(context, `hsl(${hue} 45% 78%)`, 2 + height / 14);
    context.beginPath();
    context.ellipse(x, 2 - height, cap, cap * 0.75, place * 0.3, TAU / 2, TAU);
    fill(context, `hsl(${hue} 95% 64%)`);
    for (const dot of [-0.45, 0.3])
      fillDisk(context, { x: x + dot * cap, y: -height - cap * 0.22 }, cap / 7, '#ffffffd0');
  }
}

/** A vine, or a glow-worm's thread. */
function drawStrand(context: Context, random: PlaceRandom, hue: number): void {
  const [length, sway] = [30 + 70 * random(40), 14 * random(41) - 7];
  const isThread = random(42) < 0.45;
  const xAt = (y: number): number => (isThread ? 0 : sway * Math.sin(y / 22));
  context.beginPath();
  for (let y = -6; y < length; y += 5) context.lineTo(xAt(y), y);
  context.strokeStyle = context.fillStyle = isThread
    ? `hsl(${hue - 50} 80% 75% / 0.35)`
    : `hsl(${hue - 70} 45% 30%)`;
  context.lineWidth = isThread ? 1 : 2;
  context.stroke();
  for (let y = 12, side = 1; y < length; y += isThread ? 17 : 9, side = -side) {
    if (isThread) {
      fillDisk(context, { x: 0, y }, 1 + y / 70, `hsl(${hue - 50} 100% 85%)`);
      glow(context, { x: 0, y }, 13, lightOf(hue - 50), 0.6);
    } else {
      context.beginPath();
      context.ellipse(xAt(y) + side * 4, y, 5.5, 2.4, side * 0.7, 0, TAU);
      context.fill();
    }
  }
}

/** Dim spikes, well behind the way that a dragon flies. */
export function drawSpikes(context: Context, edge: Edge, hue: number): void {
  const random = randomAt(edge);
  if (Math.abs(edge.outY) < LEVEL || random(1) > (edge.outY > 0 ? 0.42 : 0.16)) return;
  const length = 45 + 95 * random(2) ** 2;
  const lightness = 11 + 4 * random(3);
  at(context, edge.x, edge.y, () =>
    drawSpike(
      context,
      12 + length / 7,
      -Math.sign(edge.outY) * length,
      `hsl(${hue} 42% ${lightness}%)`,
      `hsl(${hue} 38% ${lightness + 4}%)`,
    ),
  );
}

/** What grows on a face, if anything does, and the colour of its light. */
function growthAt(
  edge: Edge,
  hue: number,
): { draw: typeof drawStrand; hue: number; isLamp: boolean } | undefined {
  const roll = randomAt(edge)(4);
  if (roll < 0.035) return { draw: drawCrystals, hue: hue + (roll < 0.02 ? -45 : 70), isLamp: true };
  if (edge.outY < -LEVEL && roll < 0.11) return { draw: drawMushrooms, hue: hue - 65, isLamp: true };
  return edge.outY > LEVEL && roll < 0.24 ? { draw: drawStrand, hue, isLamp: false } : undefined;
}

export function drawGrowth(context: Context, edge: Edge, hue: number): void {
  const growth = growthAt(edge, hue);
  if (!growth) return;
  at(context, edge.x, edge.y, () => {
    if (growth.draw === drawCrystals) context.rotate(Math.atan2(edge.outX, -edge.outY));
    growth.draw(context, randomAt(edge), growth.hue);
  });
}

export function drawGrowthLight(context: Context, edge: Edge, hue: number): void {
  const growth = growthAt(edge, hue);
  const centre = { x: edge.x + 18 * edge.outX, y: edge.y + 18 * edge.outY };
  if (growth?.isLamp) glow(context, centre, GROWTH_REACH - 20, lightOf(growth.hue), 0.42);
}

/** The lit rim of the rock from one edge to the next, with moss and grass where it is a floor. */
export function drawRim(context: Context, edge: Edge, next: Edge, hue: number): void {
  const line = (color: string, width: number, sunk: number): void => {
    context.beginPath();
    context.moveTo(edge.x, edge.y + sunk);
    context.lineTo(next.x, next.y + sunk);
    stroke(context, color, width);
  };
  if (edge.outY > -LEVEL) return line(`hsl(${hue} 42% ${46 - 12 * edge.outY}%)`, 2.5, 0);
  const [random, moss] = [randomAt(edge), hue - 70];
  const thickness = 6 + 5 * random(5);
  line(`hsl(${moss} 48% 24%)`, thickness, 2 + thickness / 2);
  line(`hsl(${moss} 56% 46%)`, 5, 0);
  for (let blade = 0; blade < 7 * random(6) - 2; blade++) {
    const share = random(10 + blade);
    const [x, y] = [edge.x + (next.x - edge.x) * share, edge.y + (next.y - edge.y) * share];
    const tip = { x: x + 10 * random(50 + blade) - 5, y: y - 6 - 9 * random(60 + blade) };
    fillPolygon(context, [{ x: x - 2, y }, tip, { x: x + 2, y }], `hsl(${moss} 60% 52%)`);
  }
}
