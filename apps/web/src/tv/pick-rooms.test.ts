import type { RoomSummary } from '@fairground/protocol';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { interestOf, MIN_STAY_MS, pickRooms, REMATCH_MS, RESULT_MS, type Slot } from './pick-rooms.ts';

type Kind = RoomSummary['seats'][number]['kind'];
type Sketch = Partial<RoomSummary> & { id: string; kinds?: Kind[]; idleMs?: number };

function room({ kinds = ['person'], idleMs = 0, ...rest }: Sketch, nowMs = 0): RoomSummary {
  return {
    game: 'rps',
    options: {},
    phase: 'playing',
    seats: kinds.map((kind) => ({
      name: kind,
      playerId: kind,
      kind,
      connected: true,
      ready: false,
      left: false,
    })),
    scores: kinds.map(() => 0),
    spectators: 0,
    capacity: kinds.length,
    open: false,
    activeAt: new Date(nowMs - idleMs).toISOString(),
    createdAt: new Date(0).toISOString(),
    ...rest,
  };
}

/** Gives a function that moves the clock on, picks from these rooms, and says what is on air. */
function studio(size = 1) {
  let onAir: Slot[] = [];
  let nowMs = 0;
  return (afterMs: number, ...sketches: Sketch[]) => {
    nowMs += afterMs;
    onAir = pickRooms(
      onAir,
      sketches.map((sketch) => room(sketch, nowMs)),
      nowMs,
      size,
    );
    return onAir.map(({ roomId }) => roomId);
  };
}

const solo: Sketch = { id: 'solo' };
const other: Sketch = { id: 'other' };
const duel: Sketch = { id: 'duel', kinds: ['person', 'person'] };
const bots: Sketch = { id: 'bots', kinds: ['bot', 'bot', 'bot', 'bot'], spectators: 100 };

test.each<[string, Sketch, Sketch]>([
  ['a person to any crowd of bots', solo, bots],
  ['several players to one', { ...duel, scores: [9, 0] }, { id: 'house', kinds: ['person', 'house'] }],
  ['a close score to a rout', { ...duel, scores: [5, 4] }, { ...duel, id: 'rout', scores: [9, 1] }],
  ['a busy player to a dawdling one', solo, { ...other, idleMs: 40_000 }],
  ['a watched game to an unwatched one', { ...solo, spectators: 2 }, other],
])('the TV prefers %s', (_, better, worse) => {
  expect(studio()(0, worse, better)).toEqual([better.id]);
});

test('it never goes to a lobby, a pause, a finished match, or a game that nobody is playing', () => {
  const away = room(other).seats.map((seat) => ({ ...seat, connected: false }));
  const stopped = (['waiting', 'paused', 'over'] as const).map((phase) => ({ id: phase, phase }));
  expect(studio(6)(0, ...stopped, { ...solo, idleMs: 60_000 }, { ...other, seats: away })).toEqual([]);
});

test('a slightly better game never takes over', () => {
  const show = studio();
  show(0, solo);
  expect(show(10 * MIN_STAY_MS, solo, { ...other, spectators: 50 })).toEqual(['solo']);
});

test('a clearly better game takes over, but not at once', () => {
  const show = studio();
  show(0, solo);
  expect(show(MIN_STAY_MS - 1, solo, duel)).toEqual(['solo']);
  expect(show(1, solo, duel)).toEqual(['duel']);
});

test('the result stays up before another game is shown', () => {
  const show = studio();
  const over: Sketch = { ...duel, phase: 'over' };
  show(0, duel);
  show(MIN_STAY_MS, over, solo);
  expect(show(RESULT_MS - 1, over, solo)).toEqual(['duel']);
  expect(show(1, over, solo)).toEqual(['solo']);
});

test('it follows a rematch through its countdown', () => {
  const show = studio();
  show(0, duel);
  show(MIN_STAY_MS, { ...duel, phase: 'over' }, solo);
  show(RESULT_MS - 1, { ...duel, phase: 'waiting' }, solo);
  expect(show(3000, { ...duel, phase: 'waiting' }, solo)).toEqual(['duel']);
  expect(show(RESULT_MS, duel, solo)).toEqual(['duel']);
});

test('with nothing else on, it waits longer for a rematch, and then goes dark', () => {
  const show = studio();
  const over: Sketch = { ...duel, phase: 'over' };
  show(0, duel);
  show(1000, over);
  expect(show(REMATCH_MS - 1, over)).toEqual(['duel']);
  expect(show(1, over)).toEqual([]);
});

test('a room that has closed keeps its last picture for a while', () => {
  const show = studio();
  show(0, solo);
  expect(show(1000)).toEqual(['solo']);
  expect(show(RESULT_MS)).toEqual([]);
});

test('it leaves a game whose player has wandered off', () => {
  const show = studio();
  show(0, solo);
  expect(show(60_000, { ...solo, idleMs: 60_000 })).toEqual([]);
});

test('a full wall gives up its dullest game, and the others stay in place', () => {
  const show = studio(3);
  show(0, solo);
  show(0, solo, bots);
  expect(show(0, solo, bots, other)).toEqual(['solo', 'bots', 'other']);
  expect(show(MIN_STAY_MS, solo, bots, other, duel)).toEqual(['solo', 'duel', 'other']);
});

test('whatever happens, no room is shown twice, and no place is empty while a live game waits', () => {
  const sketch = fc.record({
    id: fc.constantFrom(...'abcdefgh'),
    phase: fc.constantFrom('playing', 'playing', 'over', 'paused'),
    kinds: fc.array(fc.constantFrom('person', 'bot'), { minLength: 1, maxLength: 4 }),
    idleMs: fc.nat(90_000),
  });
  const steps = fc.array(fc.tuple(fc.nat(30_000), fc.uniqueArray(sketch, { selector: ({ id }) => id })));
  const property = fc.property(fc.integer({ min: 1, max: 6 }), steps, (size, script) => {
    const show = studio(size);
    for (const [afterMs, sketches] of script) {
      const shown = show(afterMs, ...sketches);
      const live = sketches.filter((each) => interestOf(room(each), 0) > 0);
      expect(new Set(shown).size).toBe(shown.length);
      expect(shown.length).toBeLessThanOrEqual(size);
      expect(shown.length).toBeGreaterThanOrEqual(Math.min(size, live.length));
    }
  });
  fc.assert(property, { seed: 7 });
});
