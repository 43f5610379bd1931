import type { MonitorMode } from '../../common/monitor-mode.ts';
import { Effects } from './effects.ts';
import type { Size } from './geometry.ts';
import type { FrameSource } from './jitter-buffer.ts';
import type { Camera, EventOf, FieldSnapshot, Moment, Renderer, Scene } from './renderer.ts';

/** The camera covers about two thirds of the way to its target in this long. */
export const CAMERA_SECONDS = 0.12;
/** After a longer wait between pictures, animations carry on from where they were. */
const MAX_STEP_SECONDS = 0.25;
/** A shake of fewer pixels would only blur the picture. */
const MIN_SHAKE = 0.3;

type OnScene<S extends FieldSnapshot> = (scene: Scene<S>, events: EventOf<S>[]) => void;

/** Keeps one canvas sharp, and draws a source on it once a screen refresh, outside React. */
export class Painter<S extends FieldSnapshot> {
  seat: number | undefined;
  monitor: MonitorMode | undefined;
  /** Hears of each picture after it is drawn, with the events that it reached. Sounds hang on this. */
  onScene: OnScene<S> | undefined;
  private readonly reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  private readonly effects = new Effects(() => this.reducedMotion.matches);
  private readonly resizing = new ResizeObserver(([entry]) => entry && this.resize(entry));
  private readonly context: CanvasRenderingContext2D | null;
  private frame: Size = { width: 0, height: 0 };
  private camera: Camera | undefined;
  private matchId: string | undefined;
  private request: number;
  private paintedAtMs: number | undefined;
  private seconds = 0;

  /** CSS decides the canvas's size. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly source: FrameSource<S>,
    private readonly renderer: Renderer<S>,
  ) {
    this.context = canvas.getContext('2d', { alpha: false });
    this.resizing.observe(canvas);
    this.request = requestAnimationFrame(this.refresh);
  }

  stop(): void {
    cancelAnimationFrame(this.request);
    this.resizing.disconnect();
  }

  private readonly refresh = (nowMs: number): void => {
    this.request = requestAnimationFrame(this.refresh);
    if (this.monitor && nowMs - (this.paintedAtMs ?? -Infinity) < this.monitor.frameMs) return;
    this.paint(nowMs);
  };

  private resize({ contentRect: { width, height } }: ResizeObserverEntry): void {
    this.frame = { width, height };
    // Otherwise the browser would show a blank or a stretched picture for one refresh.
    this.paint(this.paintedAtMs ?? Number(document.timeline.currentTime));
  }

  /** Zooming, or a move to another screen, changes the pixel ratio with no other sign. */
  private sharpen(): void {
    // A monitor scales the whole view, which the frame's size does not show.
    const shown = this.monitor ? this.canvas.getBoundingClientRect() : this.frame;
    const ratio = devicePixelRatio * (this.monitor?.scale ?? 1);
    const width = Math.round(shown.width * ratio);
    const height = Math.round(shown.height * ratio);
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
  }

  private aim(moment: Moment<S>, elapsed: number): Camera {
    const { frame, camera } = this;
    const { width, height } = moment.view;
    const target = this.renderer.follow?.(moment, this.seat, frame);
    if (!target)
      return { x: width / 2, y: height / 2, scale: Math.min(frame.width / width, frame.height / height) };
    if (!camera) return target;
    const kept = Math.exp(-elapsed / CAMERA_SECONDS);
    return {
      ...target,
      x: target.x + (camera.x - target.x) * kept,
      y: target.y + (camera.y - target.y) * kept,
    };
  }

  private paint(nowMs: number): void {
    const { context, frame, renderer, effects } = this;
    const next = frame.width > 0 && frame.height > 0 ? this.source.advance(nowMs, renderer) : undefined;
    if (!context || !next) return;
    const { events, ...moment } = next;
    const step = Math.min((nowMs - (this.paintedAtMs ?? nowMs)) / 1000, MAX_STEP_SECONDS);
    const { pace = 1 } = this.source;
    const elapsed = moment.latest.phase === 'paused' ? 0 : Math.min(step * pace, MAX_STEP_SECONDS);
    this.paintedAtMs = nowMs;
    if (this.matchId !== moment.snapshot.matchId) {
      this.matchId = moment.snapshot.matchId;
      this.camera = undefined;
      effects.clear();
    }

    this.sharpen();
    // A monitor that is being taken off the page has no size.
    if (this.canvas.width === 0 || this.canvas.height === 0) return;
    const ratio = this.canvas.width / frame.width;
    const camera = (this.camera = this.aim(moment, Math.max(step, elapsed)));
    const scene: Scene<S> = {
      ...moment,
      seat: this.seat,
      frame,
      camera,
      density: camera.scale * ratio,
      seconds: (this.seconds += elapsed),
      elapsed,
      reducedMotion: this.reducedMotion.matches,
      effects,
    };
    effects.advance(elapsed);
    for (const event of events) renderer.react?.(event, scene);
    this.draw(context, scene, ratio);
    this.onScene?.(scene, events);
  }

  private draw(context: CanvasRenderingContext2D, scene: Scene<S>, ratio: number): void {
    const { frame, camera, effects, density, elapsed } = scene;
    const shaking = elapsed > 0 && effects.shaking > MIN_SHAKE ? effects.shaking : 0;
    const jolt = (): number => (Math.random() * 2 - 1) * shaking;
    const left = (frame.width * ratio) / 2 - (camera.x + jolt()) * density;
    const top = (frame.height * ratio) / 2 - (camera.y + jolt()) * density;
    if (shaking > 0) {
      // A jolt uncovers an edge, where the last picture would show.
      context.resetTransform();
      context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    }
    context.setTransform(density, 0, 0, density, left, top);
    context.save();
    this.renderer.draw(context, scene);
    context.restore();
    effects.draw(context);
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.save();
    this.renderer.drawOver?.(context, scene);
    context.restore();
  }
}
