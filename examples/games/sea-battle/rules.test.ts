import { createStream, randomItem } from 'fairground/game';
import { describe, expect, it } from 'vitest';
import rules from './game.ts';
import { ALL_CELLS, cellsOf, indexOf, isInSea } from './sea.ts';
import { untriedCells } from './shots.ts';

const house = rules.house({ seats: 1 });

function start(seed = 'test', seats = 2) {
  return rules.setup({ options: { seats }, players: seats, seed, layoutSeed: seed, tuning: {} });
}

// Each fleet lies across the first five rows, from the left edge.
function startInRows() {
  const state = start();
  for (const sea of state.seas)
    sea.fleet = sea.fleet.map(({ length }, y) => ({ x: 0, y, length, across: true }));
  return state;
}

function ready(state) {
  for (const seat of [0, 1]) rules.act(state, seat, { type: 'ready' });
  return state;
}

// Both seats fire at each cell in turn.
function exchange(state, cells) {
  for (const cell of cells)
    for (const seat of [0, 1]) expect(rules.act(state, seat, { type: 'fire', ...cell }).ok).toBe(true);
}

function expectRefused(state, seat, action) {
  const before = structuredClone(state);
  expect(rules.act(state, seat, action).ok).toBe(false);
  expect(state).toEqual(before);
}

describe('placing', () => {
  it('gives a legal fleet at the start and after each shuffle, and shows none of it', () => {
    const state = start();
    const view = rules.view(state, false);
    for (let round = 0; round < 50; round++) {
      const { fleet } = rules.privateView(state, 0);
      expect(fleet.map((ship) => ship.length)).toEqual([5, 4, 3, 3, 2]);
      expect(fleet.every(isInSea)).toBe(true);
      expect(new Set(fleet.flatMap(cellsOf).map(indexOf)).size).toBe(17);
      rules.act(state, 0, { type: 'shuffle' });
    }
    expect(rules.view(state, false)).toEqual(view);
  });

  it('refuses a ship over the edge or on another, and accepts one over its own old place', () => {
    const state = startInRows();
    expectRefused(state, 0, { type: 'move', ship: 0, x: 6, y: 9, across: true });
    expectRefused(state, 0, { type: 'move', ship: 0, x: 9, y: 6, across: false });
    expectRefused(state, 0, { type: 'move', ship: 0, x: 0, y: 0, across: false });
    rules.act(state, 0, { type: 'move', ship: 0, x: 4, y: 0, across: false });
    expect(rules.privateView(state, 0).fleet[0]).toEqual({ x: 4, y: 0, length: 5, across: false });
  });

  it('waits for both seats, and then fixes the fleets', () => {
    const state = startInRows();
    expect(rules.toMove(state)).toEqual([0, 1]);
    rules.act(state, 0, { type: 'ready' });
    expect(rules.toMove(state)).toEqual([1]);
    expectRefused(state, 1, { type: 'fire', x: 0, y: 0 });
    rules.act(state, 1, { type: 'ready' });
    expect(rules.toMove(state)).toEqual([0]);
    expectRefused(state, 0, { type: 'shuffle' });
    expectRefused(state, 0, { type: 'move', ship: 0, x: 0, y: 9, across: true });
  });
});

describe('firing', () => {
  it('refuses a second shot at a cell', () => {
    const state = ready(startInRows());
    exchange(state, [{ x: 3, y: 3 }]);
    expectRefused(state, 0, { type: 'fire', x: 3, y: 3 });
  });

  it('shows a ship only when it has sunk, or the match is over', () => {
    const state = ready(startInRows());
    exchange(state, [{ x: 0, y: 4 }]);
    expect(rules.view(state, false).seas[1].ships).toEqual([]);
    exchange(state, [{ x: 1, y: 4 }]);
    expect(rules.view(state, false).seas[1].ships).toEqual([
      { ship: 4, x: 0, y: 4, length: 2, across: true, sunk: true },
    ]);
    expect(rules.view(state, true).seas.map((sea) => sea.ships.length)).toEqual([5, 5]);
  });

  it('is won by the first to sink all five', () => {
    const state = ready(startInRows());
    const [last, ...others] = state.seas[1].fleet.flatMap(cellsOf);
    exchange(state, others);
    expect(rules.isFinished(state)).toBe(false);
    rules.act(state, 0, { type: 'fire', ...last });
    expect(rules.isFinished(state)).toBe(true);
    expect(rules.scoreboard(state)).toEqual({ scores: [5, 4], winner: 0 });
  });

  it('tells neither the public nor the house where an unhit ship is', () => {
    const state = ready(startInRows());
    exchange(state, [
      { x: 0, y: 4 },
      { x: 1, y: 4 },
      { x: 2, y: 0 },
      { x: 7, y: 7 },
    ]);
    rules.act(state, 0, { type: 'fire', x: 8, y: 8 });
    for (let y = 0; y <= 6; y++) {
      const moved = structuredClone(state);
      for (const sea of moved.seas) sea.fleet[1] = { x: 9, y, length: 4, across: false };
      expect(rules.view(moved, false)).toEqual(rules.view(state, false));
      expect(house.move(moved, createStream(`${y}`, 'house'))).toEqual(
        house.move(state, createStream(`${y}`, 'house')),
      );
    }
  });
});

describe('the timer', () => {
  it('is off against the house', () => {
    expect(rules.turn.current(start('test', 1))).toBeUndefined();
  });

  it('runs on through shuffles, then readies the fleets, then fires for a late player', () => {
    const state = start();
    const { key } = rules.turn.current(state);
    rules.act(state, 0, { type: 'shuffle' });
    rules.act(state, 1, { type: 'ready' });
    expect(rules.turn.current(state)).toMatchObject({ key, seats: [0] });
    rules.turn.expire(state);
    expect(rules.view(state, false).placing).toBe(false);
    const firstShot = rules.turn.current(state);
    expect(firstShot.key).not.toBe(key);
    rules.turn.expire(state);
    expect(rules.view(state, false).seas[1].shots).toHaveLength(1);
    expect(rules.turn.current(state).seats).toEqual([1]);
    expect(rules.turn.current(state).key).not.toBe(firstShot.key);
  });
});

describe('the house', () => {
  const MATCHES = 40;

  function meanShots(move) {
    let total = 0;
    for (let match = 0; match < MATCHES; match++) {
      const state = ready(start(`match ${match}`, 1));
      const stream = createStream(`match ${match}`, 'house');
      for (let shot = 0; shot < ALL_CELLS.length && !rules.isFinished(state); shot++)
        rules.act(state, 1, move(state, stream));
      expect(rules.isFinished(state)).toBe(true);
      total += state.seas[0].shots.length;
    }
    return total / MATCHES;
  }

  it('needs far fewer shots than random fire', () => {
    const atRandom = (state, stream) => ({
      type: 'fire',
      ...randomItem(stream, untriedCells(state.seas[0].shots)),
    });
    expect(meanShots(house.move)).toBeLessThan(50);
    expect(meanShots(atRandom)).toBeGreaterThan(90);
  });
});
