import { createGame, verifyRecord } from '@fairground/engine';
import { expect, test } from 'vitest';
import { GAMES } from './index.ts';
import { rpsRules } from './rps/rules/index.ts';
import { walk } from './testing/json.ts';
import { PlayedMatch } from './testing/play.ts';

function record() {
  const played = new PlayedMatch(createGame(rpsRules));
  for (let press = 0; press < 9; press++)
    played.apply({ type: 'action', seat: 0, action: { type: 'press', move: 'rock' } });
  return structuredClone(played.finish());
}

test.each([
  [(r) => (r.seed = '0'.repeat(64)), /^seed: /],
  [(r) => (r.rulesVersion = 99), /^game: .* rulesVersion 99/],
  [(r) => (r.options.wins = 4), /^log\[0\]: .*options/],
  [(r) => (r.tuning.presses = 'three'), /^options or tuning: presses/],
  [(r) => (r.log[3].action.move = 'paper'), /^log\[3\]: .* was changed/],
  [(r) => (r.log[5].shown.commitment = 'x'), /^log\[5\]\.shown\.commitment: the record has "x"/],
  [(r) => (r.log[2].seat = 4), /^log\[2\]: the rules refuse/],
  [(r) => r.log.splice(2, 1), /^log\[2\]: /],
  [(r) => r.log.pop(), /^log\[\d+\]: the log stops/],
  [(r) => (r.result.scores[1] = 50), /^result\.scores\[1\]: the record has 50, but the re-run gives \d$/],
  [(r) => delete r.log, /^this is not a match record \(log: /],
])('a changed record is named by its first difference: %s', (change, difference) => {
  const changed = record();
  change(changed);
  expect(verifyRecord(changed, GAMES)).toEqual({
    holds: false,
    difference: expect.stringMatching(difference),
  });
});

test('changing any one value fails, unless it is a name or a date', () => {
  const passing = [];
  for (const [path, value] of walk(record())) {
    if (typeof value === 'object' && value !== null) continue;
    const changed = record();
    const keys = path.split('/').slice(1);
    const other =
      typeof value === 'string'
        ? value.replace(/^./, (first) => (first === '1' ? '2' : '1'))
        : (value ?? 0) + 1;
    keys.slice(0, -1).reduce((inner, key) => inner[key], changed)[keys.at(-1)] = other;
    if (verifyRecord(changed, GAMES).holds) passing.push(path);
  }
  expect(passing).toEqual(['/seats/0/name', '/seats/1/name', '/createdAt', '/endedAt']);
});
