// `fairground/game` for the built-in games: the public API, and the parts that only code which runs natively can use.
export * from './public-api.ts';

// Schemas that tidy what they parse.
export { hashSchema, idSchema, nameSchema, storedNameSchema, wordSchema } from '@fairground/protocol';

// Extending the server.
export type { LineProtocol, SceneFormat } from './extensions.ts';

// Proofs.
export { randomHex } from './rng.ts';
export { hashText, keyedHash } from '@fairground/protocol';

// Party modes, and computer rivals.
export { arenaSecondsSchema, RIVAL_OPTIONS, STRENGTHS, type Strength } from '@fairground/protocol';
export * from './physics/arena.ts';
export type { Rivals } from './rules.ts';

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
