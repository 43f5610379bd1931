export { z } from 'zod';
export {
  type Disk,
  type Point,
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
} from './collision.ts';
export { announce, createEvents, eventsSchema, expireEvents, viewEvents } from './events.ts';
export { atan2, cos, distance, hypot, sin } from './maths.ts';
export { rankScores } from './ranking.ts';
export {
  type Stream,
  createStream,
  random,
  randomBetween,
  randomHex,
  randomInt,
  randomItem,
  streamSchema,
} from './rng.ts';
export { type HeldKeys, type Outcome, type Ranking, type Rules, type Setup, type Standing } from './rules.ts';
export { TAU, clamp, noNegativeZero, shortWay, wrap } from '../../protocol/src/arithmetic.ts';
export { refuse } from '../../protocol/src/errors.ts';
export { defineSpec } from '../../protocol/src/game-spec.ts';
export { hashText, keyedHash } from '../../protocol/src/hash.ts';
export { parseJsonFile } from '../../protocol/src/json-file.ts';
export { LIMITS } from '../../protocol/src/limits.ts';
export {
  BODY_COLUMNS,
  type Body,
  EVENT_COLUMNS,
  type Key,
  TICKS_PER_SECOND,
  type Wall,
  bodySchema,
  fieldSchema,
  gameEventSchema,
  wallSchema,
} from '../../protocol/src/realtime.ts';
export { type JsonObject } from '../../protocol/src/record.ts';
export { type Reply, parseOrRefuse } from '../../protocol/src/reply.ts';
export {
  cleanText,
  counted,
  hashSchema,
  idSchema,
  nameSchema,
  storedNameSchema,
  wordSchema,
} from '../../protocol/src/text.ts';
