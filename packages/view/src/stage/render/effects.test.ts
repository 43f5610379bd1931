import { expect, test } from 'vitest';
import { Effects } from './effects.ts';

/** Where each effect is drawn. */
function placesOf(effects: Effects) {
  const places: number[] = [];
  const nothing = () => {};
  const context = new Proxy(
    {},
    { get: (_, name) => (name === 'translate' ? (x: number) => places.push(x) : nothing) },
  );
  effects.draw(context as CanvasRenderingContext2D);
  return places;
}

test.each([30, 60, 144])('at %i Hz a spark flies as far, and is gone as soon', (hertz) => {
  const effects = new Effects(() => false);
  effects.add({ x: 0, y: 0, vx: 300, drag: 3, seconds: 0.9, paint() {} });
  const passHalfASecond = () => Array.from({ length: hertz / 2 }, () => effects.advance(1 / hertz));
  passHalfASecond();
  expect(placesOf(effects)).toEqual([expect.closeTo(77.687)]);
  passHalfASecond();
  expect(placesOf(effects)).toEqual([]);
});

test('past 700 effects, the oldest make way', () => {
  const effects = new Effects(() => false);
  for (let x = 0; x < 1000; x++) effects.add({ x, y: 0, seconds: 1, paint() {} });
  expect(placesOf(effects)).toEqual(Array.from({ length: 700 }, (_, at) => 300 + at));
});

test('with reduced motion nothing shakes, and a burst has a quarter of its sparks', () => {
  const effects = new Effects(() => true);
  effects.shake(10);
  effects.sparks({ x: 0, y: 0 }, { color: 'red', count: 40, speed: 100 });
  expect([effects.shaking, placesOf(effects).length]).toEqual([0, 10]);
});
