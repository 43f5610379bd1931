import { defineRules, defineSpec, randomItem, refuse, z } from 'fairground/game';

// Each cell holds the seat that marked it, or null.
const cells = z.array(z.int().nullable());
const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'].map((line) => [...line].map(Number));

// The spec: what the players may send, and what they get to see.
export const spec = defineSpec({
  id: 'my-game',
  title: 'My game',
  tagline: 'Three in a row wins.',
  accent: '#7ee787',
  options: z.object({ seats: z.int().min(1).max(2).default(1) }),
  action: z.object({ type: z.literal('mark'), cell: z.int().min(0).max(8) }),
  view: z.object({ cells }),
});

function winnerOf(board: (number | null)[]): number | null {
  const wins = (seat: number) => LINES.some((line) => line.every((cell) => board[cell] === seat));
  return [0, 1].find(wins) ?? null;
}

// The rules run only on the server. They change the state in place.
export default defineRules(spec, {
  state: z.object({ cells, turn: z.int() }),
  setup: () => ({ cells: Array(9).fill(null), turn: 0 }),
  toMove: (state) => state.turn,
  act(state, seat, action) {
    if (state.cells[action.cell] !== null) return refuse('invalid_action', 'That cell is taken.');
    state.cells[action.cell] = seat;
    state.turn = 1 - seat;
  },
  isFinished: (state) => winnerOf(state.cells) !== null || !state.cells.includes(null),
  scoreboard(state) {
    const winner = winnerOf(state.cells);
    return { scores: [winner === 0 ? 1 : 0, winner === 1 ? 1 : 0], winner };
  },
  view: (state) => ({ cells: state.cells }),
  // A lone player meets the house, in seat 1. It marks any free cell.
  house: () => ({
    move(state, stream) {
      const free = [...state.cells.keys()].filter((cell) => state.cells[cell] === null);
      return { type: 'mark', cell: randomItem(stream, free) };
    },
  }),
});
