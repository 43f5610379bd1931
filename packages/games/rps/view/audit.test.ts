import { commitmentTo } from '@fairground/games/rps/commitment.ts';
import { expect, test } from 'vitest';
import { advanceAudit, startAudit } from './audit.ts';

const after = (rounds, played = 'rock', sealed = 'rock') => ({
  matchId: 'match',
  view: {
    rounds,
    commitment: commitmentTo(sealed, `salt${rounds + 1}`),
    last: rounds === 0 ? null : { moves: ['paper', played], winner: 0, salt: `salt${rounds}` },
  },
});
const audit = (first, ...rest) => rest.reduce(advanceAudit, startAudit(first));

test('each reveal that opens the commitment before it is verified once', () => {
  expect(audit(after(0), after(1), after(1), after(2))).toMatchObject({ verified: 2, failure: undefined });
});

test('a changed move fails, and the failure outlasts honest rounds', () => {
  const { failure, last } = audit(after(0), after(1, 'scissors'), after(2));
  expect([failure.number, last.status]).toEqual([1, 'verified']);
});

test('a commitment that is swapped before the throw does not excuse a changed move', () => {
  expect(audit(after(0), after(0, 'rock', 'scissors'), after(1, 'scissors')).last.status).toBe('failed');
});

test('a round whose commitment was never seen is unchecked, not failed', () => {
  expect(audit(after(3)).last.status).toBe('unchecked');
  expect(audit(after(0), after(2))).toMatchObject({ verified: 0, last: { status: 'unchecked' } });
});
