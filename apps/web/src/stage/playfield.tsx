import { Take, type Room } from '@fairground/client';
import { isSnapshotOf, type GameId, type Snapshot, type SnapshotOf } from '@fairground/protocol';
import { use, useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { TakeSource } from '../replay/take-source.ts';
import { MonitorContext } from '../tv/monitor-mode.ts';
import { Painter } from './painter.ts';
import type { EventOf, FieldSnapshot, Renderer, Scene } from './renderer.ts';
import { Timeline } from './timeline.ts';

type Live<Id extends GameId> = Extract<SnapshotOf<Id>, FieldSnapshot>;

export interface PlayfieldProps<Id extends GameId> {
  room: Room;
  game: Id;
  seat: number | undefined;
  /** The same object on every render: `const [renderer] = useState(createRenderer)`. */
  renderer: Renderer<Live<Id>>;
  /** What the picture shows, for somebody who cannot see it. */
  label: string;
  /** Called once for each event, as the picture reaches it. Play its sound here. */
  onEvent?: (event: EventOf<Live<Id>>, scene: Scene<Live<Id>>) => void;
  /** Called after each picture, for lasting sounds and for overlays that follow the camera. */
  onScene?: (scene: Scene<Live<Id>>) => void;
}

function isLive<Id extends GameId>(snapshot: Snapshot, game: Id): snapshot is Live<Id> {
  return isSnapshotOf(snapshot, game) && 'entities' in snapshot.view;
}

/** A room's live picture, on a canvas that its parent's CSS must size. It takes no input and makes no sound. */
export function Playfield<Id extends GameId>(props: PlayfieldProps<Id>): ReactNode {
  const { room, game, seat, renderer, label, onEvent, onScene } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const monitor = use(MonitorContext);
  const onPicture = useEffectEvent((scene: Scene<Live<Id>>, events: EventOf<Live<Id>>[]) => {
    for (const event of events) onEvent?.(event, scene);
    onScene?.(scene);
  });

  useEffect(() => {
    if (!canvas.current) return undefined;
    const timeline = new Timeline<Live<Id>>();
    const push = (snapshot: Snapshot): void => {
      if (isLive(snapshot, game)) timeline.push(snapshot, performance.now());
    };
    const recorded =
      room instanceof Take ? new TakeSource<Live<Id>>(room, (snapshot) => isLive(snapshot, game)) : undefined;
    push(room.snapshot);
    const unsubscribe = recorded ? undefined : room.snapshots.add(push);
    const painter = new Painter(canvas.current, recorded ?? timeline, renderer);
    painter.seat = seat;
    painter.monitor = monitor;
    painter.onScene = (scene, events) => onPicture(scene, events);
    return () => {
      unsubscribe?.();
      painter.stop();
    };
  }, [room, game, renderer, seat, monitor]);

  return <canvas ref={canvas} role="img" aria-label={label} />;
}
