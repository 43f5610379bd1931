import { KEYS } from '@fairground/protocol';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Keyboard } from './keyboard.ts';

/** Each item is the messages that arrive before one tick. */
function ticks(messages) {
  const keyboard = new Keyboard();
  let keys = [];
  return messages.map((batch) => {
    for (const held of batch) keyboard.hold(held);
    return (keys = keyboard.next(keys) ?? keys);
  });
}

test('a tap shorter than a tick is held for one tick', () => {
  expect(ticks([[['fire'], []], [], []])).toEqual([['fire'], [], []]);
});

test('letting go and pressing again within a tick is a new press', () => {
  expect(ticks([[['fire']], [[], ['fire']], [], []])).toEqual([['fire'], [], ['fire'], ['fire']]);
});

test('three ticks after any flood of messages, the keys are the last ones sent', () => {
  const batches = fc.array(fc.array(fc.subarray([...KEYS]), { minLength: 1, maxLength: 30 }), {
    minLength: 1,
  });
  fc.assert(
    fc.property(batches, (messages) => {
      expect(ticks([...messages, [], []]).at(-1)).toEqual(messages.at(-1).at(-1));
    }),
    { seed: 1 },
  );
});
