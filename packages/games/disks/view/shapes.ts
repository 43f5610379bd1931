import { fillDisk, ORIGIN, type Context } from 'fairground/view';

export function traceStar(context: Context, points: number, outer: number, inner: number): void {
  context.beginPath();
  for (let corner = 0; corner < 2 * points; corner++) {
    const [reach, angle] = [corner % 2 === 0 ? outer : inner, (corner * Math.PI) / points];
    context.lineTo(reach * Math.sin(angle), -reach * Math.cos(angle));
  }
  context.closePath();
}

/** A soft light about the origin. `color` is six hex digits. */
export function fillHalo(context: Context, radius: number, color: string): void {
  const light = context.createRadialGradient(0, 0, 0, 0, 0, radius);
  light.addColorStop(0, `${color}88`);
  light.addColorStop(0.45, `${color}30`);
  light.addColorStop(1, `${color}00`);
  fillDisk(context, ORIGIN, radius, light);
}

/** A ball lit from the upper left. */
export function fillBall(context: Context, radius: number, lit: string, shade: string): void {
  const light = context.createRadialGradient(-radius / 3, -radius / 3, 0, 0, 0, radius);
  light.addColorStop(0, lit);
  light.addColorStop(1, shade);
  fillDisk(context, ORIGIN, radius, light);
}
