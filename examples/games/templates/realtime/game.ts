import {
  bodySchema,
  clamp,
  createEvents,
  createStream,
  defineRules,
  defineSpec,
  distance,
  emitEvent,
  eventsSchema,
  expireEvents,
  fieldSchema,
  gameEventSchema,
  highestWins,
  randomBetween,
  streamSchema,
  TICKS_PER_SECOND,
  viewEvents,
  z,
} from 'fairground/game';

const WIDTH = 800;
const HEIGHT = 600;
const SECONDS = 45;
// Speeds are in pixels a second, and y points down.
const BASKET_SPEED = 420;
const TICKS_BETWEEN_STARS = 30;
const EVENTS = ['catch'] as const;

// Whatever moves is a body: id, x, y, vx, vy and radius. The page moves it on smoothly between frames.
const basket = bodySchema.extend({ kind: z.literal('basket'), seat: z.int() });
const star = bodySchema.extend({ kind: z.literal('star') });

// The spec: the keys that the game uses, and what the players get to see.
export const spec = defineSpec({
  id: 'my-game',
  title: 'My game',
  tagline: 'Catch the falling stars.',
  accent: '#ffd166',
  keys: { left: 'Left', right: 'Right' },
  options: z.object({ seats: z.int().min(1).max(2).default(1) }),
  view: fieldSchema.extend({
    entities: z.array(z.union([basket, star])),
    events: z.array(gameEventSchema.extend({ kind: z.enum(EVENTS) })),
    scores: z.array(z.int()),
    secondsLeft: z.int(),
  }),
});

// The rules run only on the server. They change the state in place.
export default defineRules(spec, {
  state: z.object({
    tick: z.int(),
    nextId: z.int(),
    sky: streamSchema,
    baskets: z.array(basket),
    stars: z.array(star),
    scores: z.array(z.int()),
    events: eventsSchema(EVENTS),
  }),

  setup: ({ layoutSeed, players }) => ({
    tick: 0,
    nextId: players,
    // In a tournament everybody gets the same layoutSeed, and so the same stars.
    sky: createStream(layoutSeed, 'sky'),
    baskets: Array.from({ length: players }, (_, seat) => {
      const x = (WIDTH * (seat + 1)) / (players + 1);
      return { kind: 'basket', seat, id: seat, x, y: HEIGHT - 50, vx: 0, vy: 0, radius: 36 };
    }),
    stars: [],
    scores: Array(players).fill(0),
    events: createEvents(),
  }),

  // It runs 60 times a second, with the keys that each seat holds.
  tick(state, keys) {
    state.tick++;
    expireEvents(state.events, state.tick);

    if (state.tick % TICKS_BETWEEN_STARS === 0) {
      const x = randomBetween(state.sky, 30, WIDTH - 30);
      const vy = randomBetween(state.sky, 150, 300);
      state.stars.push({ kind: 'star', id: state.nextId++, x, y: -20, vx: 0, vy, radius: 14 });
    }
    for (const star of state.stars) star.y += star.vy / TICKS_PER_SECOND;
    state.stars = state.stars.filter((star) => star.y < HEIGHT + star.radius);

    for (const basket of state.baskets) {
      const held = keys[basket.seat];
      const way = Number(held.includes('right')) - Number(held.includes('left'));
      const x = clamp(
        basket.x + (way * BASKET_SPEED) / TICKS_PER_SECOND,
        basket.radius,
        WIDTH - basket.radius,
      );
      basket.vx = (x - basket.x) * TICKS_PER_SECOND;
      basket.x = x;

      const caught = state.stars.find((star) => distance(star, basket) < star.radius + basket.radius);
      if (!caught) continue;
      state.stars = state.stars.filter((star) => star !== caught);
      state.scores[basket.seat] += 10;
      emitEvent(state.events, state.tick, 'catch', caught, { seat: basket.seat });
    }
  },

  isFinished: (state) => state.tick >= SECONDS * TICKS_PER_SECOND,
  scoreboard: (state) => highestWins(state.scores),
  view: (state) => ({
    tick: state.tick,
    width: WIDTH,
    height: HEIGHT,
    entities: [...state.baskets, ...state.stars],
    events: viewEvents(state.events),
    scores: state.scores,
    secondsLeft: Math.ceil(SECONDS - state.tick / TICKS_PER_SECOND),
  }),
});
