import { createGame, verifyRecord } from '@fairground/engine';
import { expectedDraw } from '../draw.ts';
import type { JsonObject } from '@fairground/protocol';
import type { VendingView } from '../spec.ts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PlayedMatch } from '../../testing/play.ts';
import { vendingRules } from './machine.ts';

const game = createGame(vendingRules);
const NAMES = ['Pen', 'Book', 'DVD', 'Mouse', 'Keyboard'];

function machine(seed?: string) {
  const played = new PlayedMatch(game, { seed });
  const act = (action: JsonObject) => played.apply({ type: 'action', seat: 0, action });
  const guess = (number: unknown) => act({ type: 'guess', number, clientSeed: 'arcade' });
  return { played, act, guess, view: () => played.match.view() as VendingView };
}

test('every guess is charged, a match wins its prize, and only the first 20 are scored', () => {
  const guesses = fc.array(fc.integer({ min: 1, max: 5 }), { maxLength: 45, size: 'max' });
  fc.assert(
    fc.property(fc.string(), guesses, (seed, numbers) => {
      const { played, guess, view } = machine(seed);
      for (const number of numbers) guess(number);
      const wins = (all: number[]) =>
        all.filter((number, nonce) => number === expectedDraw(played.match.seed, 'arcade', nonce));
      const sum = (all: number[]) => all.reduce((total, number) => total + number, 0);
      expect(view()).toMatchObject({
        spent: sum(numbers),
        worth: 10 * sum(wins(numbers)),
        prizes: wins(numbers).map((number) => NAMES[number - 1]),
      });
      const ranked = numbers.slice(0, 20);
      expect(played.finish().result.scores).toEqual([10 * sum(wins(ranked)) - sum(ranked)]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a guess with no client seed shows the one that was used', () => {
  const { played, act, view } = machine();
  act({ type: 'guess', number: 3 });
  const drawn = expectedDraw(played.match.seed, 'fairground', 0);
  expect(view().last).toEqual({ guess: 3, drawn, nonce: 0, clientSeed: 'fairground' });
});

test('an exit clears the statistics, and keeps them as the summary', () => {
  const { played, act, guess, view } = machine();
  guess(expectedDraw(played.match.seed, 'arcade', 0));
  const { last, summary, ...winnings } = view();
  expect([last?.nonce, summary, winnings.prizes.length]).toEqual([0, null, 1]);
  act({ type: 'exit' });
  expect(played.finish().result).toMatchObject({ reason: 'finished', scores: [winnings.score] });
  expect(view()).toEqual({ ...machine().view(), summary: winnings });
});

test('a record with one draw changed fails at that draw', () => {
  const { played, guess } = machine();
  for (const number of [1, 2, 3]) guess(number);
  const record = JSON.parse(JSON.stringify(played.finish()));
  record.log[2].shown.drawn = (record.log[2].shown.drawn % 5) + 1;
  expect(verifyRecord(record, [game])).toMatchObject({
    difference: expect.stringContaining('log[2].shown.drawn'),
  });
});
