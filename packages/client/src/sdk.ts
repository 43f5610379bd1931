// `fairground/client`, as the published package exports it.
export * from './index.ts';
export type * from '@fairground/protocol';
export {
  ERRORS,
  eventSchemas,
  GAME_SPECS,
  hasEnded,
  KEYS,
  LIMITS,
  MOVES,
  opensCommitment,
  PROTOCOL_VERSION,
  REQUESTS,
  seatOf,
  SERVER_EVENTS,
} from '@fairground/protocol';
