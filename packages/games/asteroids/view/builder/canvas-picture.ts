import { placeInFlight, type Flight } from '../../scene/flight.ts';
import type { Picture } from '../../scene/picture.ts';
import { SCREEN } from '../../scene/ranges.ts';
import { lineScaleAt, paintShape } from '../render/canvas-shape.ts';

/** Fills a canvas of any size with the picture, as it stands this many seconds into its aliens' flights. */
export function paintPicture(
  canvas: HTMLCanvasElement,
  picture: Picture,
  flights: Flight[] = [],
  seconds: number = 0,
): void {
  const context = canvas.getContext('2d');
  if (!context) return;
  const { sky, figures, caption } = picture;
  context.setTransform(canvas.width / SCREEN.width, 0, 0, canvas.height / SCREEN.height, 0, 0);
  const gradient = context.createLinearGradient(0, 0, 0, SCREEN.height);
  sky.forEach((color, offset) => gradient.addColorStop(offset, color));
  context.fillStyle = gradient;
  context.fillRect(0, 0, SCREEN.width, SCREEN.height);

  // A canvas that is not on the page has no size there, and is saved as it is.
  const lineScale = lineScaleAt(canvas.clientWidth / SCREEN.width || 1);
  const aliens = figures.filter(({ kind }) => kind === 'alien');
  for (const figure of figures) {
    const { shape, angle = 0, scale = 1 } = figure;
    const flight = flights[aliens.indexOf(figure)];
    const { x, y } = (flight && placeInFlight(flight, seconds)) ?? figure;
    context.save();
    context.translate(x, y);
    context.rotate((angle * Math.PI) / 180);
    context.scale(scale, scale);
    paintShape(context, shape, lineScale);
    context.restore();
  }
  context.font = `${caption.size}px ${caption.font}`;
  context.fillStyle = caption.fill;
  context.textAlign = 'center';
  context.fillText(caption.text, caption.x, caption.y, SCREEN.width);
}
