import { createGame } from '@fairground/engine';
import { BODY_COLUMNS } from '@fairground/protocol';
import { z } from 'zod';

/** The smallest real-time game: `right` walks a pixel a tick, and `special` throws an exception. */
export const walker = createGame({
  spec: {
    id: 'walker',
    options: z.object({ seats: z.int().default(1), daily: z.boolean().default(false) }),
    action: z.object({ type: z.literal('restart') }),
    view: z.object({}).loose(),
    stage: z.string(),
    tables: { entities: BODY_COLUMNS },
  },
  version: 1,
  tuning: { schema: z.object({}), current: {} },
  state: z.object({ tick: z.int(), layout: z.string(), places: z.array(z.int()) }),
  seating: ({ seats }) => ({ capacity: seats, minPlayers: 1 }),
  setup: ({ players, layoutSeed }) => ({ tick: 0, layout: layoutSeed, places: Array(players).fill(0) }),
  tick(state, keys) {
    state.tick++;
    if (keys.flat().includes('special')) throw new Error('A bug in the rules');
    state.places = state.places.map((x, seat) => x + Number(keys[seat].includes('right')));
  },
  rank: ({ places }) => ({ mode: 'walk', scores: [...places] }),
  isFinished: () => false,
  scoreboard: (state) => ({ scores: [...state.places], winner: null }),
  view: ({ tick, places }) => ({
    tick,
    entities: places.map((x, id) => ({ id, x, y: 0, vx: 0, vy: 0, radius: 1 })),
  }),
  stage: { key: () => 0, build: (state) => state.layout },
  nextMatch: () => ({ keepLayout: true }),
  sharedLayout: ({ daily }, day) => (daily ? day : undefined),
});
