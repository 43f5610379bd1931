import { TAU, type Point } from 'fairground/game';
import { fillDisk, type Context } from 'fairground/view';
import { createBitmap, scatter, type DragonScene } from './drawing.ts';
import { COLORS } from './palette.ts';

/** The backdrop repeats after this many of the world's pixels. */
const PATTERN = { width: 1200, height: 900 };
/** `pace` is the share of the camera's movement that a layer follows, and `shade` how much darker it is than the haze. */
const LAYERS = [
  { pace: 0.22, shade: 0.2, pillars: 7, girth: 20 },
  { pace: 0.5, shade: 0.36, pillars: 3, girth: 42 },
];
const MOTE_SPACING = 190;
/** The dark is never so deep that the shape of the cave is lost. */
const DARKEST = 0.66;

type Layer = (typeof LAYERS)[number];

/** Pillars that swell into shelves, with stalactites under each. The pattern joins up with itself on every side. */
function tracePillars({ pillars, girth }: Layer): Path2D {
  const { width, height } = PATTERN;
  const path = new Path2D();
  for (let pillar = 0; pillar < pillars; pillar++) {
    const random = (salt: number): number => scatter(pillar, girth, salt);
    const middle = ((pillar + 0.7 * random(0)) * width) / pillars;
    const shelf = Math.round(random(1) * 60) * 15;
    const halfAt = (y: number, side: number): number => {
      const swell = (1 + Math.cos((TAU * (y - shelf)) / height)) / 2;
      const ripple = Math.sin((3 * TAU * y) / height + TAU * random(3 + side));
      return girth * (0.55 + 2.6 * swell ** 6 + 0.2 * ripple + 0.22 * scatter(pillar, y % height, side));
    };
    const heights = Array.from({ length: height / 30 + 1 }, (_, step) => 30 * step);
    path.moveTo(middle, 0);
    for (const y of heights) path.lineTo(middle + halfAt(y, 1), y);
    for (const y of heights.toReversed()) path.lineTo(middle - halfAt(y, -1), y);
    path.closePath();
    for (const across of [-2.7, -1.9, 1.7, 2.6]) {
      const x = middle + across * girth;
      path.moveTo(x - girth * 0.45, shelf);
      path.lineTo(x + girth * 0.45, shelf);
      path.lineTo(x, shelf + 130 + girth * 3 * random(20 + across * 10));
      path.closePath();
    }
  }
  return path;
}

function paintLayer(layer: Layer, density: number): HTMLCanvasElement {
  const [width, height] = [Math.round(PATTERN.width * density), Math.round(PATTERN.height * density)];
  const pillars = tracePillars(layer);
  return createBitmap(width, height, (context) => {
    const whole = new Path2D();
    for (const across of [-1, 0, 1])
      for (const down of [-1, 0])
        whole.addPath(pillars, { e: across * PATTERN.width, f: down * PATTERN.height });
    context.scale(width / PATTERN.width, height / PATTERN.height);
    context.fillStyle = `rgb(5 4 22 / ${layer.shade})`;
    context.fill(whole);
  });
}

/** The haze and the far pillars behind the rock, which drift by more slowly the deeper they stand. */
export class Backdrop {
  private bitmaps: HTMLCanvasElement[] = [];
  private density = 0;

  draw(context: Context, { camera, density, reducedMotion }: DragonScene, hue: number): void {
    if (density !== this.density) this.bitmaps = LAYERS.map((layer) => paintLayer(layer, density));
    this.density = density;
    const { width, height } = context.canvas;
    context.save();
    context.resetTransform();
    context.fillStyle = `hsl(${hue - 12} 52% 27%)`;
    context.fillRect(0, 0, width, height);
    this.bitmaps.forEach((bitmap, index) => {
      const pace = reducedMotion ? 1 : (LAYERS[index]?.pace ?? 1);
      const first = (at: number, size: number): number => -(Math.round(at * density * pace) % size);
      for (let y = first(camera.y, bitmap.height); y < height; y += bitmap.height)
        for (let x = first(camera.x, bitmap.width); x < width; x += bitmap.width)
          context.drawImage(bitmap, x, y);
    });
    context.restore();
  }
}

/** Specks that wander in the air. */
export function drawMotes(
  context: Context,
  { camera, frame, seconds, reducedMotion }: DragonScene,
  hue: number,
): void {
  if (reducedMotion) return;
  const [across, down] = [frame.width / camera.scale / 2, frame.height / camera.scale / 2];
  const first = (at: number): number => Math.floor(at / MOTE_SPACING) - 1;
  for (let row = first(camera.y - down); row * MOTE_SPACING < camera.y + down + MOTE_SPACING; row++) {
    for (
      let column = first(camera.x - across);
      column * MOTE_SPACING < camera.x + across + MOTE_SPACING;
      column++
    ) {
      const random = (salt: number): number => scatter(column, row, salt);
      const beat = seconds * (0.25 + 0.3 * random(0)) + TAU * random(1);
      const x = (column + random(2)) * MOTE_SPACING + 40 * Math.sin(beat);
      const y = (row + random(3)) * MOTE_SPACING + 30 * Math.cos(beat * 0.7);
      const color = `hsl(${hue - 60} 100% 85% / ${0.4 + 0.35 * Math.sin(beat * 4)})`;
      fillDisk(context, { x, y }, 1.2 + 1.4 * random(4), color);
    }
  }
}

/** The dark that closes in at the limit of sight. It is painted once, since a gradient costs far more than a copy. */
export class Gloom {
  private bitmap: HTMLCanvasElement | undefined;

  draw(context: Context, { density }: DragonScene, centre: Point, sight: number): void {
    const radius = Math.round(1.25 * sight * density);
    const dark = (share: number): string =>
      `${COLORS.dark}${Math.round(255 * DARKEST * share)
        .toString(16)
        .padStart(2, '0')}`;
    if (this.bitmap?.width !== 2 * radius) {
      this.bitmap = createBitmap(2 * radius, 2 * radius, (gloom) => {
        const fade = gloom.createRadialGradient(radius, radius, radius / 4, radius, radius, radius);
        for (const stop of [0, 0.2, 0.4, 0.6, 0.8, 1])
          fade.addColorStop(stop, dark(stop * stop * (3 - 2 * stop)));
        gloom.fillStyle = fade;
        gloom.fillRect(0, 0, 2 * radius, 2 * radius);
      });
    }
    const { x, y } = context.getTransform().transformPoint(centre);
    const [left, top] = [Math.round(x) - radius, Math.round(y) - radius];
    context.save();
    context.resetTransform();
    context.drawImage(this.bitmap, left, top);
    context.beginPath();
    context.rect(0, 0, context.canvas.width, context.canvas.height);
    context.rect(left, top, 2 * radius, 2 * radius);
    context.fillStyle = dark(1);
    context.fill('evenodd');
    context.restore();
  }
}
