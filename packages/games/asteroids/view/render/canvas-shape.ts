import type { Part, Shape } from '../../scene/shapes.ts';

/** On a small screen, lines are thickened to at least this share of their width on a large one. */
const LEAST_LINE_SHARE = 0.65;

/** The `lineScale` for a picture that is shown at this many CSS pixels to each of its own. */
export function lineScaleAt(scale: number): number {
  return Math.max(1, LEAST_LINE_SHARE / scale);
}

const paths = new WeakMap<Part, Path2D>();

/** Paints a shape around the origin, within the context's own opacity. */
export function paintShape(context: CanvasRenderingContext2D, shape: Shape, lineScale: number = 1): void {
  const { globalAlpha } = context;
  context.lineCap = context.lineJoin = 'round';
  for (const part of shape) {
    const { fill, stroke, width = 1, opacity = 1 } = part;
    const path = paths.get(part) ?? new Path2D(part.path);
    paths.set(part, path);
    context.globalAlpha = globalAlpha * opacity;
    if (fill) {
      context.fillStyle = fill;
      context.fill(path);
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width * lineScale;
      context.stroke(path);
    }
  }
  context.globalAlpha = globalAlpha;
}
