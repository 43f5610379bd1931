// Whatever glows is drawn once, and then stamped.
import {
  displayFont,
  fill,
  fillDisk,
  ORIGIN,
  Sprite,
  stroke,
  traceDisk,
  writeCentred,
  type Context,
} from 'fairground/view';
import {
  BALL_RADIUS,
  BOMB,
  BRICK_HEIGHT,
  BRICK_WIDTH,
  PADDLE_RADIUS,
  STEEL,
  type Power,
} from '../constants.ts';
import { faded, GOLD, NIGHT, POWER_STYLES, SEAT_COLORS, WHITE } from './colors.ts';
import { fillHeart, FULL_TURN, traceBox, traceLine, verticalGradient, withGlow } from './shapes.ts';

const GLOW = 12;
const FACE_WIDTH = BRICK_WIDTH - 4;
const FACE_HEIGHT = BRICK_HEIGHT - 4;
const CAPSULE_WIDTH = 52;
const CAPSULE_HEIGHT = 30;

const sprites = new Map<string, Sprite>();

/** `paint` is given the shadowBlur for a glow. */
function cached(
  key: string,
  width: number,
  height: number,
  paint: (context: Context, blur: number) => void,
): Sprite {
  const size = { width: width + 2 * GLOW, height: height + 2 * GLOW };
  const sprite =
    sprites.get(key) ?? new Sprite(size, (context, density) => paint(context, GLOW * 0.8 * density));
  sprites.set(key, sprite);
  return sprite;
}

function paintGloss(context: Context, height: number): void {
  fill(
    context,
    verticalGradient(context, -height / 2, height / 2, [
      faded(WHITE, 0.5),
      faded(WHITE, 0),
      faded(NIGHT, 0.4),
    ]),
  );
}

function paintPlain(context: Context, color: string, blur: number): void {
  withGlow(context, faded(color, 0.7), blur, () => fill(context, color));
  paintGloss(context, FACE_HEIGHT);
  traceBox(context, FACE_WIDTH - 2, FACE_HEIGHT - 2, 4);
  stroke(context, faded(WHITE, 0.35), 1);
  traceBox(context, 18, 2.5, 1, { x: -11, y: -6 });
  fill(context, faded(WHITE, 0.65));
}

function paintSteel(context: Context, color: string): void {
  fill(context, color);
  paintGloss(context, FACE_HEIGHT);
  context.clip();
  for (let x = -36; x <= 36; x += 14) {
    traceLine(context, [x - 12, 14, x + 12, -14]);
    stroke(context, faded(NIGHT, 0.55), 5);
  }
  traceBox(context, FACE_WIDTH, FACE_HEIGHT, 5);
  stroke(context, '#b4bad4', 4);
}

function paintTube(context: Context, color: string, blur: number): void {
  fill(context, NIGHT);
  fill(context, faded(color, 0.3));
  traceBox(context, FACE_WIDTH - 3, FACE_HEIGHT - 3, 4);
  withGlow(context, color, blur, () => stroke(context, color, 3));
}

/** It has a stud for each hit that it still needs. */
function paintTough(context: Context, color: string, hits: number, isCracked: boolean): void {
  if (isCracked) {
    traceLine(context, [-14, -10, -20, -2, -14, 2, -18, 10]);
    stroke(context, faded(WHITE, 0.8), 1.5);
    traceLine(context, [18, -10, 14, -3, 21, 2, 16, 10]);
    stroke(context, faded(WHITE, 0.8), 1.5);
  }
  for (let stud = 0; stud < hits; stud++) {
    const at = { x: (stud - (hits - 1) / 2) * 13, y: 0 };
    fillDisk(context, at, 5, color);
    fillDisk(context, at, 3.2, WHITE);
  }
}

function paintBurst(context: Context): void {
  const corners = 16;
  const points = Array.from({ length: corners }, (_, corner) => {
    const angle = (FULL_TURN * corner) / corners;
    const reach = corner % 2 === 0 ? 11 : 5;
    return [1.6 * reach * Math.cos(angle), reach * Math.sin(angle)];
  });
  traceLine(context, points.flat());
  fill(context, GOLD);
  fillDisk(context, ORIGIN, 4, WHITE);
}

/** `original` is the cell's character in the level's layout, and `brick` is what it is now. */
export function brickSprite(original: string, brick: string, color: string): Sprite {
  return cached(`brick ${original} ${brick}`, FACE_WIDTH, FACE_HEIGHT, (context, blur) => {
    traceBox(context, FACE_WIDTH, FACE_HEIGHT, 5);
    if (brick === STEEL) return paintSteel(context, color);
    if (/[a-z]/.test(original)) return paintPlain(context, color, blur);
    paintTube(context, color, blur);
    if (brick === BOMB) paintBurst(context);
    else paintTough(context, color, Number(brick), brick !== original);
  });
}

/** The second seat's ball is a ring, so the two differ by more than colour. */
export function ballSprite(seat: number): Sprite {
  return cached(`ball ${seat}`, 3 * BALL_RADIUS, 3 * BALL_RADIUS, (context, blur) => {
    const color = SEAT_COLORS[seat];
    withGlow(context, color, blur * 1.4, () => fillDisk(context, ORIGIN, BALL_RADIUS + 2, color));
    traceDisk(context, ORIGIN, BALL_RADIUS - 1.5);
    fill(context, WHITE);
    if (seat > 0) fillDisk(context, ORIGIN, BALL_RADIUS - 5, NIGHT);
  });
}

export function paddleSprite(seat: number, halfWidth: number, hasLaser: boolean): Sprite {
  const width = 2 * halfWidth;
  const height = 2 * PADDLE_RADIUS;
  return cached(`paddle ${seat} ${width} ${hasLaser}`, width, 2 * height, (context, blur) => {
    const color = SEAT_COLORS[seat];
    for (const side of hasLaser ? [-1, 1] : []) {
      traceBox(context, 8, 20, 3, { x: side * (halfWidth - PADDLE_RADIUS), y: -12 });
      withGlow(context, POWER_STYLES.laser.color, blur, () => fill(context, POWER_STYLES.laser.color));
    }
    traceBox(context, width, height, PADDLE_RADIUS);
    withGlow(context, color, blur * 1.2, () => fill(context, color));
    paintGloss(context, height);
    traceBox(context, width - 40, height - 7, 4);
    fill(context, NIGHT);
    traceBox(context, width - 54, 3, 1.5);
    withGlow(context, color, blur / 2, () => fill(context, WHITE));
    fillDisk(context, ORIGIN, 9, NIGHT);
    fillDisk(context, ORIGIN, 6, WHITE);
    if (seat > 0) fillDisk(context, ORIGIN, 3.5, NIGHT);
  });
}

export function capsuleSprite(power: Power): Sprite {
  return cached(`capsule ${power}`, CAPSULE_WIDTH, CAPSULE_HEIGHT, (context, blur) => {
    const { letter, color } = POWER_STYLES[power];
    traceBox(context, CAPSULE_WIDTH, CAPSULE_HEIGHT, CAPSULE_HEIGHT / 2);
    withGlow(context, color, blur, () => fill(context, color));
    stroke(context, WHITE, 2);
    if (power === 'life') fillHeart(context, { x: 0, y: 1 }, 10, NIGHT);
    else writeCentred(context, letter, { x: 0, y: 1 }, displayFont(25), NIGHT);
  });
}

export function shotSprite(): Sprite {
  return cached('shot', 6, 24, (context, blur) => {
    const { color } = POWER_STYLES.laser;
    traceBox(context, 5, 24, 2.5);
    withGlow(context, color, blur, () => stroke(context, color, 3));
    fill(context, WHITE);
  });
}
