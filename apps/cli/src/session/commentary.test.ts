import { expect, onTestFinished, test, vi } from 'vitest';
import { Listeners } from '../../../../packages/protocol/src/listeners.ts';
import { commentate } from './commentary.ts';

const ANN = { name: 'Ann', playerId: 'a', kind: 'person', connected: true, left: false, ready: false };

/** Commentary on a game that has no text of its own, with a snapshot every 50 ms. */
function follow() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const lines: string[] = [];
  const session = {
    terminal: { say: (...said: string[]) => lines.push(...said) },
    recordLink: (id: string) => id,
  };
  const snapshot = { game: 'darts', matchId: 'm1', phase: 'playing', seats: [ANN], view: { score: 0 } };
  const room = { snapshot, snapshots: new Listeners() };
  commentate(session, room);
  function show(change: object) {
    room.snapshots.emit((room.snapshot = { ...room.snapshot, ...change }));
    vi.advanceTimersByTime(50);
  }
  return { lines, show };
}

test('a score that changes in every frame is told once a second', () => {
  const { lines, show } = follow();
  for (let score = 1; score <= 40; score++) show({ view: { score } });
  for (let frame = 0; frame < 40; frame++) show({});
  expect(lines).toEqual(['darts: Ann', 'Playing.', 'Score: 0.', 'Score: 20.', 'Score: 40.']);
});

test('a drop, a pause, the result and the next match are each told once', () => {
  const { lines, show } = follow();
  lines.length = 0;
  for (const change of [
    { phase: 'paused', pausedBy: 'absence', seats: [{ ...ANN, connected: false }] },
    { phase: 'playing', seats: [ANN] },
    { phase: 'over', result: { scores: [7], winner: null, reason: 'finished' } },
    { phase: 'waiting', result: undefined, matchId: 'm2' },
  ]) {
    show(change);
    show({});
  }
  expect(lines).toEqual([
    'Ann has lost the connection.',
    'Paused until the player is back.',
    'Ann is back.',
    'Playing.',
    'Match over. Final score: Ann 7.',
    'Record: m1',
    '',
    'A new match.',
    'darts: Ann',
    'Get ready ...',
  ]);
});
