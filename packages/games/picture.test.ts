import { shortWay, TAU } from '@fairground/protocol';
import { beforeAll, describe, expect, test } from 'vitest';
import { pictureAt } from '../view/src/stage/render/blend.ts';
import { rulesFor } from './testing/rules-for.ts';
import { broadcast, draw, jittery, packed, TICK_MS, type Broadcast } from './testing/broadcast.ts';
import { loadSample } from './testing/sample.ts';

const MATCHES = [
  { id: 'disks', options: { mode: 'classic' }, topology: {} },
  { id: 'disks', options: { mode: 'arcade' }, topology: {} },
  { id: 'asteroids', options: { seats: 2 }, topology: { wraps: true, angles: { angle: 'turn' } } },
  { id: 'dragon', options: {}, topology: {} },
];

const NETWORKS = { clean: jittery(5, 1), bad: jittery(100, 30), packed };

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
const find = (view, id) => view?.entities.find((body) => body.id === id);

/** How far each body is from its true place and angle. One that comes or goes within two ticks has no path to keep to. */
function errorsOf(view, { truth }: Broadcast) {
  const tick = Math.floor(view.tick);
  return view.entities.flatMap((body) => {
    const [before, from, to, after] = [-2, 0, 1, 3].map((ticks) => find(truth[tick + ticks], body.id));
    if (!before || !from || !to || !after) return [];
    const off = (name, size) =>
      shortWay(from[name] + shortWay(from[name], to[name], size) * (view.tick - tick), body[name], size);
    const degrees = 'angle' in body ? Math.abs((off('angle', TAU) * 360) / TAU) : 0;
    return [{ pixels: Math.hypot(off('x', view.width), off('y', view.height)), degrees }];
  });
}

const worst = (views, sent, unit) =>
  Math.max(...views.flatMap((view) => errorsOf(view, sent).map((error) => error[unit])));

/** The picture at each whole tick of a recording. */
function replay({ frames }: Broadcast, topology) {
  return Array.from({ length: frames.at(-1).view.tick }, (_, tick) => {
    const next = frames.findIndex(({ view }) => view.tick > tick);
    return pictureAt(frames[next - 1], frames[next], tick, topology).view;
  });
}

describe.each(MATCHES)('$id with $options', ({ id, options, topology }) => {
  let dense: Broadcast;
  let sparse: Broadcast;
  beforeAll(async () => {
    const [game, sample] = [rulesFor(id, options), await loadSample(id)];
    [dense, sparse] = [false, true].map((isSparse) => broadcast(game, sample, options, isSparse));
    expect(sparse.frames.length).toBeLessThan(dense.frames.length);
  });

  test('a replay of sparse frames is as true at every tick as one of dense frames', () => {
    const { truth } = sparse;
    const [before, now] = [dense, sparse].map((each) => replay(each, topology));
    for (const unit of ['pixels', 'degrees'])
      expect(worst(now, sparse, unit)).toBeLessThan(worst(before, dense, unit) + 2);
    for (const [tick, view] of now.entries()) {
      // Nothing comes or goes more than a tick early or late.
      const near = truth.slice(Math.max(0, tick - 1), tick + 2);
      for (const body of view.entities) expect(near.some((each) => find(each, body.id))).toBe(true);
      for (const body of truth[tick].entities)
        if (near.every((each) => find(each, body.id))) expect(find(view, body.id)).toBeDefined();
    }
  });

  test.each(Object.keys(NETWORKS))('on a %s link, sparse frames are drawn as well as dense ones', (name) => {
    const [before, now] = [dense, sparse].map((each) => draw(each, NETWORKS[name], topology));
    const errors = now.flatMap(({ view }) => errorsOf(view, sparse).map(({ pixels }) => pixels));
    expect(percentile(errors, 0.99)).toBeLessThan(2);

    const steps = now.slice(1).map(({ view }, place) => view.tick - now[place].view.tick);
    expect(steps.filter((step) => Math.abs(step - 1) > 0.25).length / steps.length).toBeLessThan(0.002);

    const delay = (pictures) =>
      percentile(
        pictures.map(({ nowMs, view }) => nowMs - view.tick * TICK_MS),
        0.5,
      );
    expect(delay(now)).toBeLessThan(delay(before) + 2);

    const shownAt = (pictures) =>
      new Map(pictures.flatMap(({ events, nowMs }) => events.map((event) => [event.id, nowMs])));
    const [then, shown] = [shownAt(before), shownAt(now)];
    expect(then.size).toBeGreaterThan(0);
    for (const [event, ms] of then) expect(shown.get(event)).toBeLessThan(ms + 1.5 * TICK_MS);
  });
});
