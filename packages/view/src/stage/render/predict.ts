// A server checks every `TICKS_PER_FRAME` ticks whether anything has left its path, and may send no frame if nothing has.
import {
  TICKS_PER_FRAME,
  TICKS_PER_SECOND,
  TICKS_PER_SPARSE_FRAME,
  wrap,
  type Body,
} from '@fairground/protocol';
import type { FieldView, Topology } from './renderer.ts';

/** How many checks led to a frame, its own included. A longer gap than the server leaves means that frames were missed. */
export function checksBetween(fromTick: number, toTick: number): number {
  const ticks = toTick - fromTick;
  return ticks > TICKS_PER_SPARSE_FRAME ? 1 : Math.max(1, Math.ceil(ticks / TICKS_PER_FRAME));
}

/** Up to this tick, everything kept to the speeds of the earlier frame. What the later one shows happened after it. */
export function lastQuietTick(fromTick: number, toTick: number): number {
  return fromTick + (checksBetween(fromTick, toTick) - 1) * TICKS_PER_FRAME;
}

function turned(body: Body, seconds: number, angles: Record<string, string>): object {
  const moved = Object.entries(angles).flatMap(([name, rateName]): [string, number][] => {
    const angle: unknown = Reflect.get(body, name);
    const rate: unknown = Reflect.get(body, rateName);
    return typeof angle === 'number' && typeof rate === 'number' ? [[name, angle + rate * seconds]] : [];
  });
  return Object.fromEntries(moved);
}

/** The view at a later tick, if everything keeps its speed. */
export function predictView<View extends FieldView>(view: View, tick: number, topology: Topology): View {
  if (tick <= view.tick) return view;
  const { wraps, angles = {} } = topology;
  const seconds = (tick - view.tick) / TICKS_PER_SECOND;
  const entities = view.entities.map((body) => {
    const [x, y] = [body.x + body.vx * seconds, body.y + body.vy * seconds];
    return {
      ...body,
      ...turned(body, seconds, angles),
      x: wraps ? wrap(x, view.width) : x,
      y: wraps ? wrap(y, view.height) : y,
    };
  });
  return { ...view, tick, entities };
}
