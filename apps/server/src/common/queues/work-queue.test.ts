import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ManualClock } from '../../testing/manual-clock.ts';
import { WorkQueue } from './work-queue.ts';

function setUp() {
  const clock = new ManualClock();
  const done: string[] = [];
  const job = (name, ms) => () => {
    clock.advance(ms);
    done.push(name);
  };
  return { queue: new WorkQueue(clock), done, job };
}

test('jobs run at once until a slice is used up, and then one slice for each turn of the event loop', async () => {
  const { queue, done, job } = setUp();
  const lane = queue.lane();
  for (const name of 'abcde') lane.post(job(name, 2));
  expect([done.join(''), queue.waiting]).toEqual(['ab', 3]);
  await setImmediate();
  expect(done.join('')).toBe('abcd');
  await setImmediate();
  expect([done.join(''), queue.waiting]).toEqual(['abcde', 0]);
});

test('a lane of cheap jobs overtakes a lane of costly ones', async () => {
  const { queue, done, job } = setUp();
  const [heavy, light] = [queue.lane(), queue.lane()];
  const all = [...'ABC'].map((name) => heavy.run(job(name, 5)));
  all.push(...[...'abc'].map((name) => light.run(job(name, 0.1))));
  await Promise.all(all);
  expect(done.join('')).toBe('AabcBC');
});

test('a job that throws fails alone, and steps give their result', async () => {
  const { queue, job } = setUp();
  const lane = queue.lane();
  function* count() {
    for (let step = 0; step < 3; step++) yield job('', 5)();
    return 'counted';
  }
  const counted = lane.runSteps(count());
  await expect(lane.run(() => JSON.parse('{'))).rejects.toThrow(SyntaxError);
  expect(await counted).toBe('counted');
});
