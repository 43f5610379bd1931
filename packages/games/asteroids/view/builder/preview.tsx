import { clamp, type Point } from 'fairground/game';
import { usePixelRatio } from 'fairground/view';
import { useEffect, useRef, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import type { Flight } from '../../scene/flight.ts';
import type { Picture } from '../../scene/picture.ts';
import { SCREEN } from '../../scene/ranges.ts';
import { playSiren } from '../render/sounds.ts';
import styles from './builder.module.css';
import { paintPicture } from './canvas-picture.ts';
import type { Row } from './draft.ts';

/** Pixels that an arrow key moves an object. With Shift it moves one. */
const NUDGE = 8;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

type OnMove = (row: Row, to: Point) => void;

function percent(pixels: number, whole: number): string {
  return `${(100 * pixels) / whole}%`;
}

/** Lies unseen over one object, for a pointer to drag and for the arrow keys to move. */
function Handle({ row, onMove }: { row: Row; onMove: OnMove }): ReactNode {
  const { x, y, reach, name } = row;
  /** From the pointer to the object's centre, so that it does not jump when it is picked up. */
  const grip = useRef<Point>({ x: 0, y: 0 });

  const moveTo = (to: Point): void =>
    onMove(row, {
      x: clamp(Math.round(to.x), x.range.min, x.range.max),
      y: clamp(Math.round(to.y), y.range.min, y.range.max),
    });

  const pointed = ({ currentTarget, clientX, clientY }: PointerEvent): Point => {
    const { left, top, width } = (currentTarget.parentElement ?? currentTarget).getBoundingClientRect();
    return { x: ((clientX - left) * SCREEN.width) / width, y: ((clientY - top) * SCREEN.width) / width };
  };

  const pickUp = (event: PointerEvent): void => {
    const at = pointed(event);
    grip.current = { x: x.value - at.x, y: y.value - at.y };
    event.currentTarget.setPointerCapture(event.pointerId);
  };

  const drag = (event: PointerEvent): void => {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const at = pointed(event);
    moveTo({ x: at.x + grip.current.x, y: at.y + grip.current.y });
  };

  const nudge = (event: KeyboardEvent): void => {
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    const step = event.shiftKey ? 1 : NUDGE;
    moveTo({ x: x.value + way.x * step, y: y.value + way.y * step });
  };

  return (
    <button
      type="button"
      className={styles.handle}
      style={{
        left: percent(x.value, SCREEN.width),
        top: percent(y.value, SCREEN.height),
        width: percent(2 * reach, SCREEN.width),
      }}
      aria-label={`Move ${name.toLowerCase()}`}
      data-name={name}
      data-wrong={[x, y, row.size].some((entry) => entry?.problem)}
      onPointerDown={pickUp}
      onPointerMove={drag}
      onKeyDown={nudge}
    />
  );
}

/** The flights that the server planned, and the `performance.now()` at which they took off. */
export interface Animation {
  flights: Flight[];
  startMs: number;
}

interface PreviewProps {
  picture: Picture;
  rows: Row[];
  animation: Animation | undefined;
  onMove: OnMove;
}

export function Preview({ picture, rows, animation, onMove }: PreviewProps): ReactNode {
  const canvasRef = useRef<HTMLCanvasElement>(null);
  const ratio = usePixelRatio();

  useEffect(() => {
    const canvas = canvasRef.current;
    if (!canvas) return undefined;
    const flown = (): number => (performance.now() - (animation?.startMs ?? 0)) / 1000;
    let [request, seconds] = [0, flown()];
    const paint = (): void => {
      const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
        Math.round(side * ratio),
      );
      if (canvas.width !== width) Object.assign(canvas, { width, height });
      paintPicture(canvas, picture, animation?.flights, seconds);
    };
    const fly = (): void => {
      const before = seconds;
      seconds = flown();
      playSiren('large', { seconds, elapsed: seconds - before });
      paint();
      request = requestAnimationFrame(fly);
    };
    // It also reports the size that the canvas has now, which paints the first picture.
    const resizing = new ResizeObserver(paint);
    resizing.observe(canvas);
    if (animation) fly();
    return () => {
      resizing.disconnect();
      cancelAnimationFrame(request);
    };
  }, [picture, animation, ratio]);

  return (
    <div className={styles.preview}>
      <canvas ref={canvasRef} role="img" aria-label={`${picture.description} ${picture.caption.text}`} />
      {/* Small objects go on top, where they can be picked up from a large one. */}
      {rows
        .toSorted((a, b) => b.reach - a.reach)
        .map((row) => (
          <Handle key={row.name} row={row} onMove={onMove} />
        ))}
    </div>
  );
}
