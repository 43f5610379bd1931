import { z } from 'zod';
import { callSchema, noticeSchema, reactionSchema, refusedSchema } from './events.ts';
import { playerSchema, roomPageSchema } from '../http/arcade.ts';
import { padUpdateSchema } from '../party.ts';

/** The server's events that every connection listens for, apart from `snapshot`, whose schema comes from a catalog. */
export const CONNECTION_EVENTS = {
  /** In place of `snapshot`, for a real-time game in the compact format. */
  frame: z.string(),
  /** Several frames in order, for a preview or with `packs: true`. */
  frames: z.array(z.string()),
  /** To a pad, two to four times a second while a real-time party match is played, and at once after a hit. */
  pad: padUpdateSchema,
  /** Somebody reacted. `seat` is null for a spectator. */
  reaction: reactionSchema,
  /**
   * The socket has lost its seat and now only watches, or the room is gone or closed to spectators. `code` says which.
   */
  'room:notice': noticeSchema,
  /** In a cluster: no snapshots come for now, because a node or a database is away. The next snapshot ends it. */
  'room:stalled': noticeSchema,
  /** The first page of live rooms: on `hall:watch`, and then on a change, at most once a second. */
  hall: roomPageSchema,
  /** The rooms that wait for the socket's player, who has a seat there but is not connected to it. */
  calls: z.array(callSchema),
  /** The socket's own player has a new name. */
  renamed: playerSchema,
  /** An event that had no acknowledgement was refused. */
  refused: refusedSchema,
} as const;

export type ServerEventName = keyof typeof CONNECTION_EVENTS;
export type ServerEvent<Name extends ServerEventName> = z.output<(typeof CONNECTION_EVENTS)[Name]>;
