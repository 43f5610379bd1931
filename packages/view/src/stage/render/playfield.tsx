import { use, useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { MonitorContext } from '../../common/monitor-mode.ts';
import type { SnapshotSource } from '../../match/source.ts';
import { JitterBuffer } from './jitter-buffer.ts';
import { Painter } from './painter.ts';
import type { EventOf, FieldSnapshot, Renderer, Scene } from './renderer.ts';
import { ReplayFrames } from './replay-frames.ts';

export interface PlayfieldProps<S extends FieldSnapshot> {
  source: SnapshotSource<S>;
  /** The same object on every render: `const [renderer] = useState(createRenderer)`. */
  renderer: Renderer<S>;
  /** What the picture shows, for somebody who cannot see it. */
  label: string;
  /** Called once for each event, as the picture reaches it. Play its sound here. */
  onEvent?: (event: EventOf<S>, scene: Scene<S>) => void;
  /** Called after each picture, for lasting sounds and for overlays that follow the camera. */
  onScene?: (scene: Scene<S>) => void;
}

/** A source's picture, on a canvas that its parent's CSS must size. It takes no input and makes no sound. */
export function Playfield<S extends FieldSnapshot>(
  props: PlayfieldProps<S> & { seat: number | undefined },
): ReactNode {
  const { source, seat, renderer, label, onEvent, onScene } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const monitor = use(MonitorContext);
  const onPicture = useEffectEvent((scene: Scene<S>, events: EventOf<S>[]) => {
    for (const event of events) onEvent?.(event, scene);
    onScene?.(scene);
  });

  useEffect(() => {
    if (!canvas.current) return undefined;
    const live = new JitterBuffer<S>();
    const recorded = source.playback && new ReplayFrames(source, source.playback);
    const push = (snapshot: S): void => live.push(snapshot, performance.now());
    push(source.snapshot);
    const unsubscribe = recorded ? undefined : source.snapshots.add(push);
    const painter = new Painter(canvas.current, recorded ?? live, renderer);
    painter.seat = seat;
    painter.monitor = monitor;
    painter.onScene = (scene, events) => onPicture(scene, events);
    return () => {
      unsubscribe?.();
      painter.stop();
    };
  }, [source, renderer, seat, monitor]);

  return <canvas ref={canvas} role="img" aria-label={label} />;
}
