import type { Size } from './geometry.ts';

/** A drawing that is costly, such as one with a glow, kept as a bitmap at the screen's own resolution. */
export class Sprite {
  private bitmap: HTMLCanvasElement | undefined;
  private density = 0;

  /** `paint` draws about the origin, in the world's pixels. A `shadowBlur` must be multiplied by its `density`. */
  constructor(
    readonly size: Size,
    private readonly paint: (context: CanvasRenderingContext2D, density: number) => void,
  ) {}

  /** Centred on (x, y). `density` is the scene's. */
  draw(context: CanvasRenderingContext2D, density: number, x: number = 0, y: number = 0): void {
    const bitmap = this.bitmap && this.density === density ? this.bitmap : this.prepare(density);
    const [width, height] = [bitmap.width / density, bitmap.height / density];
    context.drawImage(bitmap, x - width / 2, y - height / 2, width, height);
  }

  /** Likewise, but on whole pixels of the canvas. That keeps text crisp, and is quicker without a graphics card. */
  drawSharp(context: CanvasRenderingContext2D, density: number, x: number, y: number): void {
    context.imageSmoothingEnabled = false;
    this.draw(context, density, x, y);
    context.imageSmoothingEnabled = true;
  }

  private prepare(density: number): HTMLCanvasElement {
    const bitmap = (this.bitmap = document.createElement('canvas'));
    this.density = density;
    bitmap.width = Math.max(1, Math.round(this.size.width * density));
    bitmap.height = Math.max(1, Math.round(this.size.height * density));
    const context = bitmap.getContext('2d');
    context?.setTransform(density, 0, 0, density, bitmap.width / 2, bitmap.height / 2);
    if (context) this.paint(context, density);
    return bitmap;
  }
}
