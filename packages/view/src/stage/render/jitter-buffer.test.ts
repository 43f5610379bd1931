import { expect, test } from 'vitest';
import { JitterBuffer } from './jitter-buffer.ts';
import type { FieldSnapshot } from './renderer.ts';
import { snapshotOf, viewAt } from './testing/snapshots.ts';

const TICK_MS = 1000 / 60;
const cruising = (tick: number, fields?: Partial<FieldSnapshot>) =>
  snapshotOf(viewAt(tick, { x: tick, vx: 60 }), fields);

/** Ten seconds of a body at 60 px/s. Gives each picture's speed and delay over the last three. */
function watch(hertz: number, delayOf: (frame: number) => number, gap = 3) {
  const buffer = new JitterBuffer();
  const pictures = [];
  let [frame, lastX] = [0, 0];
  for (let now = 0; now < 10_000; now += 1000 / hertz) {
    for (let at; (at = frame * gap * TICK_MS + delayOf(frame)) <= now; frame++)
      buffer.push(cruising(gap * frame), at);
    const x = buffer.advance(now, {})?.view.entities[0].x ?? 0;
    if (now > 7000) pictures.push({ speed: (x - lastX) * hertz, delay: now - x * TICK_MS });
    lastX = x;
  }
  return pictures;
}

test.each([30, 60, 144])('at %i Hz on a clean link, motion is even and one frame behind', (hertz) => {
  for (const { speed, delay } of watch(hertz, () => 0)) {
    expect(speed).toBeCloseTo(60, 1);
    expect(delay).toBeCloseTo(55, 0);
  }
});

test.each([30, 60, 144])(
  'at %i Hz with 100 ms of delay and 30 ms of jitter, speed stays within 5%',
  (hertz) => {
    for (const { speed, delay } of watch(hertz, (frame) => 100 + 30 * Math.sin(frame * frame))) {
      expect(Math.abs(speed - 60)).toBeLessThan(3);
      expect(delay).toBeLessThan(190);
    }
  },
);

test('with five frames to a packet and 30 ms of jitter, speed stays within 5%', () => {
  const delayOf = (frame) => 220 - 50 * (frame % 5) + 15 + 15 * Math.sin(Math.floor(frame / 5) ** 2);
  for (const { speed, delay } of watch(60, delayOf)) {
    expect(Math.abs(speed - 60)).toBeLessThan(3);
    expect(delay).toBeLessThan(310);
  }
});

test('the delay shrinks again once the link is calm', () => {
  const pictures = watch(60, (frame) => (frame < 40 ? 80 * (frame % 2) : 0));
  expect(pictures.at(-1)?.delay).toBeCloseTo(55, 0);
});

test('five frames a second are shown as evenly, and as little behind, as twenty', () => {
  for (const { speed, delay } of watch(60, () => 0, 12)) {
    expect(speed).toBeCloseTo(60, 1);
    expect(delay).toBeCloseTo(55, 0);
  }
});

test.each([3, 12])('with a frame every %i ticks, the delay follows the link up and down', (gap) => {
  const from = (ms: number, frame: number) => frame * gap * TICK_MS >= ms;
  const slower = watch(60, (frame) => (from(6000, frame) ? 150 : 0), gap);
  expect(slower[0].delay).toBeGreaterThan(190);
  expect(Math.min(...slower.map(({ speed }) => speed))).toBeGreaterThan(0);
  const faster = watch(60, (frame) => (from(5000, frame) ? 0 : 40), gap);
  expect(faster.at(-1)?.delay).toBeLessThan(57);
});

test('when snapshots stop, the picture goes on for a quarter of a second, and stops', () => {
  const buffer = new JitterBuffer();
  for (const frame of [0, 1, 2]) buffer.push(cruising(3 * frame), 50 * frame);
  expect(buffer.advance(5000, {})?.view.entities[0].x).toBeCloseTo(21);
});

test('a long pause adds no delay, and a recovery that goes back in time is shown at once', () => {
  const buffer = new JitterBuffer();
  buffer.push(cruising(57), 0);
  buffer.push(cruising(60, { phase: 'paused' }), 50);
  for (const now of [50, 60_000]) buffer.advance(now, {});
  buffer.push(cruising(60), 60_000);
  buffer.advance(60_050, {});
  buffer.push(cruising(63), 60_050);
  expect(Math.abs((buffer.advance(60_075, {})?.view.tick ?? 0) - 61.5)).toBeLessThan(1);
  buffer.push(cruising(30, { epoch: 2 }), 60_080);
  expect(buffer.advance(60_090, {})?.view.tick).toBe(30);
});

test('each event is given once, when the picture reaches it, and none from before joining', () => {
  const buffer = new JitterBuffer();
  const events = [0, 5, 8].map((tick, id) => ({ id, tick, kind: 'goal', x: 0, y: 0 }));
  const given = [];
  for (let tick = 0; tick < 30; tick++) {
    const view = { ...viewAt(tick), events: events.filter((event) => event.tick <= tick) };
    if (tick % 3 === 0) buffer.push(snapshotOf(view), tick * TICK_MS);
    const moment = buffer.advance(tick * TICK_MS, {});
    for (const event of moment?.events ?? [])
      given.push([event.id, Math.abs((moment?.view.tick ?? 0) - event.tick) <= 1]);
  }
  expect(given).toEqual([
    [1, true],
    [2, true],
  ]);
});
