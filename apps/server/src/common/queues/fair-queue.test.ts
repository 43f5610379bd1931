import { expect, test } from 'vitest';
import { FairQueue } from './fair-queue.ts';

test('addresses take turns, and so do the players at each', async () => {
  const queue = new FairQueue(1);
  const order = [];
  const callers = [...Array(5).fill('school flood'), 'school ann', 'home bo'];
  await Promise.all(callers.map((caller) => queue.run(caller.split(' '), async () => order.push(caller))));
  expect(order.slice(0, 4)).toEqual(['school flood', 'school flood', 'home bo', 'school ann']);
  expect(order).toHaveLength(callers.length);
});

test('a turn that fails, or is ended twice, frees one place', async () => {
  const queue = new FairQueue(1);
  await expect(queue.run([], () => Promise.reject(new Error('broken')))).rejects.toThrow('broken');
  const leave = await queue.enter([]);
  const started = [];
  const [first] = ['a', 'b'].map((name) => queue.enter([name]).then(() => started.push(name)));
  leave();
  leave();
  await first;
  expect(started).toEqual(['a']);
});
