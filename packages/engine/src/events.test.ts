import { expect, test } from 'vitest';
import { emitEvent, createEvents, expireEvents, viewEvents } from './events.ts';

test('an event stays for half a second, and its id is never used again', () => {
  const events = createEvents<'goal'>();
  emitEvent(events, 10, 'goal', { x: -0.2, y: 7.6 }, { seat: 0 });
  expireEvents(events, 39);
  expect(viewEvents(events)).toStrictEqual([{ id: 0, kind: 'goal', tick: 10, x: 0, y: 8, seat: 0 }]);
  expireEvents(events, 40);
  emitEvent(events, 40, 'goal', { x: 1, y: 1 });
  expect(viewEvents(events).map(({ id }) => id)).toEqual([1]);
});
