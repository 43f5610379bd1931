import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BODY_COLUMNS } from '../realtime.ts';
import { FrameDecoder } from './decoder.ts';
import { FrameEncoder } from './encoder.ts';

const TABLES = {
  things: {
    ...BODY_COLUMNS,
    kind: { values: ['a', 'b', 'c'] },
    lit: { values: [false, true] },
    seat: { step: 1 },
  },
};
const PRECISION = { x: 0.25, y: 0.25, vx: 0.5, vy: 0.5, radius: 0.125 };

const number = (limit) => fc.double({ min: -limit, max: limit, noNaN: true });
const thing = fc.record(
  {
    x: number(1e6),
    y: number(1000),
    vx: number(5000),
    vy: number(1),
    radius: number(100),
    kind: fc.constantFrom('a', 'b', 'c'),
    lit: fc.boolean(),
    seat: fc.integer({ min: -3, max: 3 }),
  },
  { requiredKeys: ['x', 'y', 'vx', 'vy', 'radius', 'kind'] },
);

/** Rows move at their own speed from step to step, unless a step adds, replaces or removes them. */
const runs = fc
  .array(
    fc.record({
      ticks: fc.integer({ min: -5, max: 200 }),
      edits: fc.array(fc.tuple(fc.constantFrom(0, 1, 2, 127, 128, 70_000), fc.option(thing)), {
        maxLength: 3,
      }),
      note: fc.option(fc.oneof(fc.string({ unit: 'binary' }), fc.array(fc.nat()), fc.constant(null)), {
        nil: undefined,
      }),
      phase: fc.constantFrom('playing', 'paused'),
    }),
    { minLength: 1, maxLength: 30, size: 'max' },
  )
  .map((steps) => {
    let things = new Map();
    let tick = 1000;
    return steps.map(({ ticks, edits, note, phase }, index) => {
      tick += ticks;
      const glide = (row) => ({ ...row, x: row.x + (row.vx * ticks) / 60, y: row.y + (row.vy * ticks) / 60 });
      things = new Map([...things].map(([id, row]) => [id, glide(row)]));
      for (const [id, row] of edits) {
        if (row) things.set(id, { id, ...row });
        else things.delete(id);
      }
      const view = { tick, note, things: [...things.values()].sort((a, b) => a.id - b.id) };
      return { roomId: 'room', seq: index + 1, phase, view };
    });
  });

function expectClose({ snapshot }, sent) {
  const exact = ({ view, ...rest }) => ({
    ...rest,
    ...view,
    things: view.things.map(({ id, kind, lit, seat }) => [id, kind, lit, seat + 0]),
  });
  expect(exact(snapshot)).toEqual(exact(sent));
  for (const [index, row] of sent.view.things.entries()) {
    for (const [name, precision] of Object.entries(PRECISION)) {
      expect(Math.abs(snapshot.view.things[index][name] - row[name])).toBeLessThanOrEqual(precision + 1e-9);
    }
  }
}

function drifting(seq, extra = {}) {
  const things = Array.from({ length: 40 }, (_, id) => ({
    id,
    kind: 'a',
    x: id + seq * 5,
    y: 0,
    vx: 100,
    vy: 0,
    radius: 9,
  }));
  return { roomId: 'room', seq, view: { tick: seq * 3, things }, ...extra };
}

function joined(channel = 1, extra = {}, decoder = new FrameDecoder()) {
  const encoder = new FrameEncoder(channel, TABLES);
  encoder.delta(drifting(1, extra));
  return { encoder, decoder, first: decoder.decode(encoder.keyframe('live')) };
}

test('any run of views comes back within its precision, and exactly alike for one who joins late', () => {
  fc.assert(
    fc.property(runs, fc.nat(), (run, pick) => {
      const encoder = new FrameEncoder(300, TABLES);
      const [early, late] = [new FrameDecoder(), new FrameDecoder()];
      const joinsAt = pick % run.length;
      for (const [index, snapshot] of run.entries()) {
        const { live } = encoder.delta(snapshot);
        const decoded = early.decode(index === 0 ? encoder.keyframe('live') : live);
        expectClose(decoded, snapshot);
        if (index >= joinsAt)
          expect(late.decode(index === joinsAt ? encoder.keyframe('live') : live)).toEqual(decoded);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('things that keep their course cost nothing', () => {
  const { encoder } = joined();
  expect(atob(encoder.delta(drifting(2)).live)).toHaveLength(5);
});

test('the stage comes with a keyframe and when it changes', () => {
  const { encoder, decoder, first } = joined(1, { stage: [1] });
  const next = (seq, stage) => decoder.decode(encoder.delta(drifting(seq, { stage })).live).snapshot.stage;
  expect([first.snapshot.stage, next(2, [1]), next(3, [2])]).toEqual([[1], undefined, [2]]);
});

test('one decoder keeps rooms apart, and names the room that missed a frame', () => {
  const one = joined();
  const two = joined(2, { roomId: 'other' }, one.decoder);
  two.encoder.delta(drifting(2, { roomId: 'other' }));
  expect(one.decoder.decode(two.encoder.delta(drifting(3, { roomId: 'other' })).live)).toEqual({
    kind: 'gap',
    roomId: 'other',
  });
  expectClose(one.decoder.decode(one.encoder.delta(drifting(2)).live), drifting(2));
});

test('junk, and any frame that is cut short or padded, is rejected and changes nothing', () => {
  const { encoder, decoder } = joined();
  const next = drifting(2, { phase: 'over', view: { tick: 6, things: drifting(9).view.things.slice(5, 9) } });
  const { live } = encoder.delta(next);
  const damaged = [live, encoder.keyframe('live')]
    .map(atob)
    .flatMap((bytes) => [`${bytes}\0`, ...Array.from(bytes, (_, end) => bytes.slice(0, end))]);
  const noise = fc
    .sample(fc.uint8Array({ maxLength: 60 }), { seed: 1, numRuns: 2000 })
    .map((bytes) => String.fromCharCode(...bytes));
  const junk = [...damaged, ...noise, ...noise.map((bytes) => `\x08${bytes}`)].map(btoa);
  expect(new Set([...junk, 'not base64!'].map((frame) => decoder.decode(frame).kind))).toEqual(
    new Set(['junk']),
  );
  expectClose(decoder.decode(live), next);
});

test.each([{ x: NaN }, { x: 1e300 }, { kind: 'z' }])(
  'the encoder throws on %j, which its table cannot hold',
  (change) => {
    const snapshot = drifting(1);
    Object.assign(snapshot.view.things[0], change);
    expect(() => new FrameEncoder(1, TABLES).delta(snapshot)).toThrow('cannot hold');
  },
);
