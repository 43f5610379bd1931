import { TAU, type Point } from 'fairground/game';

export const ORIGIN: Point = { x: 0, y: 0 };

export function traceDisk(context: CanvasRenderingContext2D, { x, y }: Point, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, TAU);
}

export function fillDisk(
  context: CanvasRenderingContext2D,
  at: Point,
  radius: number,
  fill: string | CanvasGradient,
): void {
  traceDisk(context, at, radius);
  context.fillStyle = fill;
  context.fill();
}

export function stroke(context: CanvasRenderingContext2D, color: string, width: number): void {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

export function traceStar(
  context: CanvasRenderingContext2D,
  points: number,
  outer: number,
  inner: number,
): void {
  context.beginPath();
  for (let corner = 0; corner < 2 * points; corner++) {
    const [reach, angle] = [corner % 2 === 0 ? outer : inner, (corner * Math.PI) / points];
    context.lineTo(reach * Math.sin(angle), -reach * Math.cos(angle));
  }
  context.closePath();
}

/** A soft light about the origin. `color` is six hex digits. */
export function fillHalo(context: CanvasRenderingContext2D, radius: number, color: string): void {
  const light = context.createRadialGradient(0, 0, 0, 0, 0, radius);
  light.addColorStop(0, `${color}88`);
  light.addColorStop(0.45, `${color}30`);
  light.addColorStop(1, `${color}00`);
  fillDisk(context, ORIGIN, radius, light);
}

/** A ball lit from the upper left. */
export function fillBall(
  context: CanvasRenderingContext2D,
  radius: number,
  lit: string,
  shade: string,
): void {
  const light = context.createRadialGradient(-radius / 3, -radius / 3, 0, 0, 0, radius);
  light.addColorStop(0, lit);
  light.addColorStop(1, shade);
  fillDisk(context, ORIGIN, radius, light);
}

export function writeCentred(
  context: CanvasRenderingContext2D,
  text: string,
  { x, y }: Point,
  font: string,
  color: string,
): void {
  Object.assign(context, { font, fillStyle: color, textAlign: 'center', textBaseline: 'middle' });
  context.fillText(text, x, y);
}
