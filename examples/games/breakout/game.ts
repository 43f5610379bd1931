import {
  defineRules,
  defineSpec,
  fieldSchema,
  gameEventSchema,
  rankScores,
  viewEvents,
  z,
} from 'fairground/game';
import { BRICK_HEIGHT, BRICK_WIDTH, COLUMNS, GRID_TOP, HEIGHT, LEFT, WIDTH } from './constants.ts';
import { advance, createMatch, isFinished, removePlayer, scoreboard } from './match.ts';
import {
  entitySchema,
  EVENTS,
  powersSchema,
  stateSchema,
  statusSchema,
  type Entity,
  type State,
} from './state.ts';

export const spec = defineSpec({
  id: 'breakout',
  title: 'Breakout',
  tagline: 'Eight walls of neon. Bring them all down.',
  accent: '#c9a0ff',
  howToPlay: {
    aim:
      'Keep your ball up and clear eight walls. Bricks broken in a row score more. ' +
      'Catch capsules: W wide, M multiball, S slow, L laser, ♥ a life. ' +
      'In a duel you each return your own ball and race for the same bricks and capsules. The higher score wins.',
    controls: [
      { keys: ['←', '→'], does: 'Move. Aim with the paddle’s ends.' },
      { keys: ['Space'], does: 'Launch the ball, or fire the laser' },
    ],
  },
  keys: { left: 'Left', right: 'Right', fire: 'Fire' },
  options: z.object({ seats: z.int().min(1).max(2).default(1) }),
  modes: [
    { title: 'Play alone', detail: 'Three lives, eight walls', options: { seats: 1 } },
    { title: 'Duel a friend', detail: 'One wall, a ball each', options: { seats: 2 }, inviteOnly: true },
    { title: 'Quick match', detail: 'Duel whoever comes next', options: { seats: 2 }, quickMatch: true },
  ],
  boards: [
    { mode: 'solo', title: 'High scores', rankedBy: 'Points', coop: false },
    { mode: 'duel', title: 'Duels', rankedBy: 'Rating', coop: false, rated: true },
  ],
  view: fieldSchema.extend({
    entities: z.array(entitySchema),
    events: z.array(gameEventSchema.extend({ kind: z.enum(EVENTS) })),
    scores: z.array(z.int()),
    lives: z.array(z.int()),
    powers: z.array(powersSchema),
    level: z.int(),
    status: statusSchema,
    /** When the status last changed. */
    statusTick: z.int(),
    /** The grid, row by row: . is empty, 1 to 3 are the hits still needed, * is a bomb and # is steel. */
    bricks: z.string(),
  }),
  // For bots: where the cells of `bricks` are.
  stage: z.object({
    columns: z.int(),
    left: z.number(),
    top: z.number(),
    brickWidth: z.number(),
    brickHeight: z.number(),
  }),
});

function entitiesOf(state: State): Entity[] {
  const entities: Entity[] = [];
  for (const { lives, paddle, balls } of state.players) {
    if (lives > 0) entities.push({ ...paddle });
    for (const { kind, id, seat, x, y, vx, vy, radius, held } of balls) {
      entities.push({ kind, id, seat, x, y, vx, vy, radius, held });
    }
  }
  for (const body of [...state.capsules, ...state.shots]) entities.push({ ...body });
  return entities;
}

export default defineRules(spec, {
  state: stateSchema,
  setup: ({ layoutSeed, players }) => createMatch(layoutSeed, players),
  tick: advance,
  leave: removePlayer,
  isOut: (state, seat) => state.players[seat].lives === 0,
  isFinished,
  scoreboard,
  // Two players share the bricks, so their scores cannot be compared with a lone player's.
  rank: ({ players }) => (players.length === 1 ? rankScores('solo', [players[0].score]) : undefined),
  deaths: (state) =>
    state.events.recent.filter(({ kind }) => kind === 'miss').map(({ tick, seat }) => ({ tick, seat })),
  stage: {
    key: () => 'grid',
    build: () => ({
      columns: COLUMNS,
      left: LEFT,
      top: GRID_TOP,
      brickWidth: BRICK_WIDTH,
      brickHeight: BRICK_HEIGHT,
    }),
  },
  view: (state) => ({
    tick: state.tick,
    width: WIDTH,
    height: HEIGHT,
    entities: entitiesOf(state),
    events: viewEvents(state.events),
    scores: state.players.map((player) => player.score),
    lives: state.players.map((player) => player.lives),
    powers: state.players.map((player) => ({ ...player.powers })),
    level: state.level,
    status: state.status,
    statusTick: state.statusTick,
    bricks: state.bricks,
  }),
});
