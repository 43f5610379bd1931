// `fairground/game`: all that a game's spec and rules may import.

// The spec: what the server and its clients both know.
export { z } from 'zod';
export { defineSpec, type Action, type Options, type Snapshot } from '@fairground/protocol';

// The rules.
export {
  defineRules,
  type HeldKeys,
  type House,
  type Outcome,
  type Ranking,
  type Scoreboard,
  type Setup,
} from './rules.ts';
export { refuse, type Reply } from '@fairground/protocol';
export { highestWins, rankScores } from './ranking.ts';

// Chance, from the match's seed.
export {
  createStream,
  random,
  randomBetween,
  randomInt,
  randomItem,
  shuffle,
  streamSchema,
  type Stream,
} from './rng.ts';

// Real-time games: what their views hold, and the events behind effects and sounds.
export {
  BODY_COLUMNS,
  bodySchema,
  EVENT_COLUMNS,
  fieldSchema,
  gameEventSchema,
  TICKS_PER_SECOND,
  wallSchema,
  type Body,
  type Key,
  type Wall,
} from '@fairground/protocol';
export { emitEvent, createEvents, eventsSchema, expireEvents, viewEvents } from './events.ts';

// Arithmetic and collisions that give the same bits on every JavaScript engine.
export {
  atan2,
  clamp,
  cos,
  distance,
  hypot,
  noNegativeZero,
  shortWay,
  sin,
  TAU,
  wrap,
} from './physics/maths.ts';
export {
  bounceApart,
  bounceOffWall,
  boxWalls,
  distanceToWall,
  drift,
  firstWall,
  glide,
  nearestOnWall,
  timeToHit,
  timeToTouch,
  type Disk,
  type Point,
} from './physics/collision.ts';
