// `fairground/client`, as the published package exports it.
export * from './index.ts';
export type * from '@fairground/protocol';
export type * from '../../games/rps/spec.ts';
export {
  ERRORS,
  eventSchemas,
  GAME_SPECS,
  hasEnded,
  KEYS,
  LIMITS,
  PROTOCOL_VERSION,
  REQUESTS,
  seatOf,
  SERVER_EVENTS,
} from '@fairground/protocol';
export { MOVES } from '../../games/rps/spec.ts';
export { opensCommitment } from '../../games/rps/commitment.ts';
