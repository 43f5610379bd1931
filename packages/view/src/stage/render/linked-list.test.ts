import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LinkedList } from './linked-list.ts';

test('the list behaves as an array does, under any run of changes', () => {
  const steps = fc.tuple(fc.constantFrom('add', 'add', 'set', 'remove', 'sweep'), fc.nat(99));
  fc.assert(
    fc.property(fc.array(steps, { size: 'medium' }), (run) => {
      const list = new LinkedList<number>();
      let model: number[] = [];
      for (const [step, n] of run) {
        const index = n % model.length;
        if (step === 'add' || model.length === 0) {
          list.add(n);
          model.push(n);
        } else if (step === 'set') list.set(index, (model[index] = n));
        else if (step === 'remove') expect(list.remove(index)).toBe(model.splice(index, 1)[0]);
        else {
          list.removeWhere((item) => item % 3 === n % 3);
          model = model.filter((item) => item % 3 !== n % 3);
        }
        expect([list.size, [...list], model.map((_, at) => list.get(at))]).toEqual([
          model.length,
          model,
          model,
        ]);
      }
    }),
    { seed: 1 },
  );
});

test.each([-1, 1, 0.5, NaN])('index %d of a list of one is refused, and changes nothing', (index) => {
  const list = new LinkedList<string>();
  list.add('spark');
  for (const use of [() => list.get(index), () => list.set(index, 'smoke'), () => list.remove(index)])
    expect(use).toThrow(RangeError);
  expect([...list]).toEqual(['spark']);
});
