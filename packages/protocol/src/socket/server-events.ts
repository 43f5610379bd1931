import { z } from 'zod';
import { callSchema, noticeSchema, reactionSchema, refusedSchema } from './events.ts';
import { playerSchema, roomPageSchema } from '../http/arcade.ts';

/** The server's events that every connection listens for, apart from `snapshot`, whose schema comes from a catalog. */
export const CONNECTION_EVENTS = {
  frame: z.string(),
  frames: z.array(z.string()),
  reaction: reactionSchema,
  'room:notice': noticeSchema,
  'room:stalled': noticeSchema,
  hall: roomPageSchema,
  calls: z.array(callSchema),
  renamed: playerSchema,
  refused: refusedSchema,
} as const;

export type ServerEventName = keyof typeof CONNECTION_EVENTS;
export type ServerEvent<Name extends ServerEventName> = z.output<(typeof CONNECTION_EVENTS)[Name]>;
