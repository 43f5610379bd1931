// The fair at night, and the neon frame. It is dim, so that a ball always stands out.
import { fill, fillDisk, Sprite, stroke, traceDisk, type Context } from 'fairground/view';
import { HEIGHT, LEFT, RIGHT, TOP, WIDTH } from '../constants.ts';
import { faded, GOLD, NIGHT, SEAT_COLORS, VIOLET, WHITE } from './colors.ts';
import { FULL_TURN, traceBox, traceLine, verticalGradient, withGlow } from './shapes.ts';

const HORIZON = HEIGHT - 92;
const STARS = 90;
const WHEEL = { x: 140, y: HORIZON - 128, radius: 100, spokes: 12 };
const OUTLINE = '#43267a';
const SILHOUETTE = '#190d38';
const LAMP_COLORS = [GOLD, ...SEAT_COLORS];
const RAIL_GAP = 4;

function paintSky(context: Context): void {
  context.fillStyle = verticalGradient(context, 0, HORIZON, [NIGHT, '#110a2e', '#1a0e40', '#3a1559']);
  context.fillRect(0, 0, WIDTH, HORIZON);
  for (let star = 1; star <= STARS; star++) {
    const at = { x: (star * star * 37) % WIDTH, y: TOP + ((star * 197) % 430) };
    fillDisk(context, at, 0.7 + (star % 3) * 0.35, faded(WHITE, 0.12 + (star % 4) * 0.08));
  }
}

function paintWheel(context: Context): void {
  const { x, y, radius, spokes } = WHEEL;
  for (const ring of [radius, radius * 0.62, 8]) {
    traceDisk(context, WHEEL, ring);
    stroke(context, OUTLINE, 2.5);
  }
  traceLine(context, [x - 50, HORIZON, x, y, x + 50, HORIZON]);
  stroke(context, OUTLINE, 5);
  for (let spoke = 0; spoke < spokes; spoke++) {
    const angle = (FULL_TURN * spoke) / spokes;
    const tip = { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
    traceLine(context, [x, y, tip.x, tip.y]);
    stroke(context, OUTLINE, 1.5);
    traceBox(context, 16, 12, 4, { x: tip.x, y: tip.y + 10 });
    fill(context, OUTLINE);
    fillDisk(context, tip, 2.5, faded(LAMP_COLORS[spoke % LAMP_COLORS.length], 0.55));
  }
}

function paintCoaster(context: Context): void {
  const track: number[] = [];
  for (let x = 390; x <= WIDTH; x += 6) {
    const y = HORIZON - (x - 390) * (0.3 + 0.13 * Math.sin(x / 27));
    track.push(x, y);
    if (x % 18 !== 0) continue;
    traceLine(context, [x, y, x, HORIZON]);
    stroke(context, faded(OUTLINE, 0.7), 1.5);
  }
  traceLine(context, track);
  stroke(context, OUTLINE, 4);
}

function paintTent(context: Context, x: number, size: number): void {
  const eaves = HORIZON - size * 0.45;
  const peak = HORIZON - size * 1.1;
  context.beginPath();
  context.moveTo(x - size * 0.85, HORIZON);
  context.lineTo(x - size * 0.8, eaves);
  context.lineTo(x - size, eaves);
  context.quadraticCurveTo(x - size * 0.25, eaves - size * 0.2, x, peak);
  context.quadraticCurveTo(x + size * 0.25, eaves - size * 0.2, x + size, eaves);
  context.lineTo(x + size * 0.8, eaves);
  context.lineTo(x + size * 0.85, HORIZON);
  fill(context, SILHOUETTE);
  traceLine(context, [x, peak, x, peak - 14, x + 14, peak - 9, x + 1, peak - 4]);
  fill(context, faded(SEAT_COLORS[1], 0.4));
  traceLine(context, [x - size * 0.18, HORIZON, x, eaves + 6, x + size * 0.18, HORIZON]);
  fill(context, faded(GOLD, 0.25));
  for (let lamp = -4; lamp <= 4; lamp++) {
    fillDisk(context, { x: x + lamp * size * 0.22, y: eaves }, 1.5, faded(GOLD, 0.5));
  }
}

function paintFloor(context: Context): void {
  context.fillStyle = verticalGradient(context, HORIZON, HEIGHT, [SILHOUETTE, NIGHT]);
  context.fillRect(0, HORIZON, WIDTH, HEIGHT - HORIZON);
  for (let line = -10; line <= 10; line++) {
    traceLine(context, [WIDTH / 2 + line * 40, HORIZON, WIDTH / 2 + line * 95, HEIGHT]);
    stroke(context, faded(VIOLET, 0.09), 1);
  }
  for (const depth of [0, 10, 26, 50, 84]) {
    traceLine(context, [0, HORIZON + depth, WIDTH, HORIZON + depth]);
    stroke(context, faded(VIOLET, 0.11), 1);
  }
}

function paintFrame(context: Context, density: number): void {
  context.fillStyle = NIGHT;
  context.fillRect(0, 0, WIDTH, TOP);
  context.fillRect(0, 0, LEFT, HEIGHT);
  context.fillRect(RIGHT, 0, WIDTH - RIGHT, HEIGHT);
  context.beginPath();
  context.roundRect(LEFT - RAIL_GAP, TOP - RAIL_GAP, RIGHT - LEFT + 2 * RAIL_GAP, HEIGHT, 14);
  withGlow(context, '#a050ff', 20 * density, () => {
    stroke(context, '#a050ff', 7);
    stroke(context, VIOLET, 5);
  });
  stroke(context, '#f6ecff', 2);
}

export const backdrop = new Sprite({ width: WIDTH, height: HEIGHT }, (context, density) => {
  context.translate(-WIDTH / 2, -HEIGHT / 2);
  paintSky(context);
  paintWheel(context);
  paintCoaster(context);
  paintTent(context, 350, 74);
  paintTent(context, 250, 40);
  paintTent(context, 590, 44);
  paintFloor(context);
  paintFrame(context, density);
});
