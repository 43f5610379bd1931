import { expect, test } from 'vitest';
import { defineRules, defineSpec, refuse, z } from './game-api.ts';
import { createGame } from './game.ts';
import { createHeader, Match } from './match/match.ts';

const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'].map((line) => [...line].map(Number));
const board = z.object({ cells: z.array(z.int().nullable()), turn: z.int() });

const spec = defineSpec({
  id: 'noughts',
  title: 'Tic-tac-toe',
  options: z.strictObject({ seats: z.literal(2).default(2) }),
  action: z.object({ type: z.literal('mark'), cell: z.int().min(0).max(8) }),
  view: board,
});

const winnerOf = (cells: (number | null)[]) =>
  [0, 1].find((seat) => LINES.some((line) => line.every((cell) => cells[cell] === seat))) ?? null;

const rules = defineRules(spec, {
  state: board,
  setup: () => ({ cells: Array(9).fill(null), turn: 0 }),
  act(state, seat, { cell }) {
    if (seat !== state.turn || state.cells[cell] !== null) return refuse('invalid_action');
    state.cells[cell] = seat;
    state.turn = 1 - seat;
    return { ok: true };
  },
  isFinished: ({ cells }) => winnerOf(cells) !== null || !cells.includes(null),
  scoreboard: ({ cells }) => ({ scores: [0, 0], winner: winnerOf(cells) }),
  view: ({ cells, turn }) => ({ cells: [...cells], turn }),
});

test('a game that gives only the essentials plays to its end', () => {
  const game = createGame(rules);
  const seed = 'a'.repeat(64);
  const match = new Match(game, createHeader(game, { id: 'm', options: {}, seed, layoutSeed: seed }), seed);
  expect(match.header).toMatchObject({ rulesVersion: 1, tuning: {} });
  expect(match.seating).toEqual({ capacity: 2, minPlayers: 2 });

  match.apply({ type: 'start', players: 2 });
  for (const [turn, cell] of [0, 3, 1, 4, 2].entries())
    expect(match.apply({ type: 'action', seat: turn % 2, action: { type: 'mark', cell } }).ok).toBe(true);
  match.apply({ type: 'end', reason: 'finished' });
  expect(match.result).toMatchObject({ winner: 0, reason: 'finished' });
  expect(match.stage()).toBeUndefined();
});
