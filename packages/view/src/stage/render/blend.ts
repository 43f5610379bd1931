import { shortWay, TAU, TICKS_PER_FRAME, TICKS_PER_SECOND, type Body } from '@fairground/protocol';
import { lastQuietTick, predictView } from './predict.ts';
import type { FieldSnapshot, FieldView, Moment, Topology } from './renderer.ts';

/** A body that has gone further than its speed explains, by this factor and these pixels, has jumped. */
const JUMP_FACTOR = 1.5;
const JUMP_SLACK = 24;
/** Over a longer gap, two speeds say too little about the path between them. */
const MAX_TURN_SECONDS = (2 * TICKS_PER_FRAME) / TICKS_PER_SECOND;

/**
 * The way covered along one axis. A straight line would cut the corner of a bounce, so where one change of speed
 * explains the whole step, the body keeps its first speed up to that change, and its second after it.
 */
function covered(step: number, first: number, second: number, seconds: number, share: number): number {
  const turnAt = (step - second * seconds) / (first - second);
  if (!(turnAt > 0 && turnAt < seconds && seconds <= MAX_TURN_SECONDS)) return step * share;
  const now = share * seconds;
  return now < turnAt ? first * now : step - second * (seconds - now);
}

function blendAngles(from: Body, to: Body, share: number, names: readonly string[]): object {
  const angles = names.flatMap((name): [string, number][] => {
    const first: unknown = Reflect.get(from, name);
    const second: unknown = Reflect.get(to, name);
    if (typeof first !== 'number' || typeof second !== 'number') return [];
    return [[name, first + shortWay(first, second, TAU) * share]];
  });
  return Object.fromEntries(angles);
}

/** The view at a tick between two others. What is in only one of them, or has jumped, is shown as the nearer has it. */
export function blendViews<View extends FieldView>(
  from: View,
  to: View,
  tick: number,
  topology: Topology,
): View {
  const { wraps } = topology;
  const angles = Object.keys(topology.angles ?? {});
  const seconds = (to.tick - from.tick) / TICKS_PER_SECOND;
  const share = (tick - from.tick) / (to.tick - from.tick);
  const nearer = share < 0.5 ? from : to;
  const earlier = new Map(from.entities.map((body) => [body.id, body]));
  const later = new Map(to.entities.map((body) => [body.id, body]));

  const entities = nearer.entities.map((body) => {
    const [a, b] = [earlier.get(body.id), later.get(body.id)];
    if (!a || !b) return body;
    const dx = wraps ? shortWay(a.x, b.x, to.width) : b.x - a.x;
    const dy = wraps ? shortWay(a.y, b.y, to.height) : b.y - a.y;
    const speed = Math.max(Math.hypot(a.vx, a.vy), Math.hypot(b.vx, b.vy));
    if (Math.hypot(dx, dy) > speed * seconds * JUMP_FACTOR + JUMP_SLACK) return body;
    const x = a.x + covered(dx, a.vx, b.vx, seconds, share);
    const y = a.y + covered(dy, a.vy, b.vy, seconds, share);
    return {
      ...body,
      ...blendAngles(a, b, share, angles),
      x: wraps ? (x + to.width) % to.width : x,
      y: wraps ? (y + to.height) % to.height : y,
      vx: a.vx + (b.vx - a.vx) * share,
      vy: a.vy + (b.vy - a.vy) * share,
    };
  });
  return { ...nearer, tick, entities };
}

/** The picture at a tick from one snapshot on, up to the next. While there is no next, `to` is `from`. */
export function pictureAt<S extends FieldSnapshot>(
  from: S,
  to: S,
  tick: number,
  topology: Topology,
): Omit<Moment<S>, 'latest'> {
  if (tick >= to.view.tick) return { snapshot: to, view: predictView(to.view, tick, topology) };
  const quietTick = lastQuietTick(from.view.tick, to.view.tick);
  const predicted = predictView(from.view, Math.min(tick, quietTick), topology);
  return {
    snapshot: tick - quietTick < to.view.tick - tick ? from : to,
    view: tick <= quietTick ? predicted : blendViews(predicted, to.view, tick, topology),
  };
}
