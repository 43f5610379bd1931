// `fairground/game`: all that a game's spec and rules may import.

// The spec: what the server and its clients both know.
export { z } from 'zod';
export {
  defineSpec,
  hashSchema,
  idSchema,
  nameSchema,
  storedNameSchema,
  wordSchema,
} from '@fairground/protocol';

// The rules.
export {
  defineRules,
  type HeldKeys,
  type House,
  type Outcome,
  type Ranking,
  type Rivals,
  type Scoreboard,
  type Setup,
} from './rules.ts';
export { refuse, type Reply } from '@fairground/protocol';
export { highestWins, rankScores } from './ranking.ts';
export type { LineProtocol, SceneFormat } from './extensions.ts';

// Chance and proofs, from the match's seed.
export {
  createStream,
  random,
  randomBetween,
  randomHex,
  randomInt,
  randomItem,
  streamSchema,
  type Stream,
} from './rng.ts';
export { hashText, keyedHash } from '@fairground/protocol';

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
export { atan2, clamp, cos, distance, hypot, noNegativeZero, shortWay, sin, TAU, wrap } from './maths.ts';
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
} from './collision.ts';

// Party modes, and computer rivals.
export { arenaSecondsSchema, placeOf, RIVAL_OPTIONS, STRENGTHS, type Strength } from '@fairground/protocol';
export * from './arena.ts';

// Text and files that people bring.
export { cleanText, counted, LIMITS, parseJsonFile, parseOrRefuse } from '@fairground/protocol';

// For code that a game's view and its text client share.
export {
  isSnapshotOf,
  Listeners,
  type ActAck,
  type HttpClient,
  type MatchRecord,
  type Refusal,
  type Snapshot,
} from '@fairground/protocol';

// The text client: a command, commentary, and a dialect for bots.
export {
  defineCommand,
  type BotAnswer,
  type BotDialect,
  type BotSupport,
  type Commentary,
  type Flags,
  type TextCommand,
} from './text/parts.ts';
export type { TextArcade, TextFiles, TextHost, TextPlayer, TextRoom, TextTerminal } from './text/host.ts';
export { describeScores, Failure, isQuit, nameOf, orFail, whenAborted } from './text/helpers.ts';
export { foldText, randomId, seatOf, type Identity, type Visibility } from '@fairground/protocol';
