import { z } from 'zod';
import { noticeSchema, reactionSchema, refusedSchema } from './events.ts';
import { snapshotSchema } from './games/index.ts';
import { roomPageSchema } from './http.ts';

/** Every event that the server sends. The SDK parses with these, and the JSON Schemas are made from them. */
export const SERVER_EVENTS = {
  snapshot: snapshotSchema,
  frame: z.string(),
  frames: z.array(z.string()),
  reaction: reactionSchema,
  'room:notice': noticeSchema,
  'room:stalled': noticeSchema,
  hall: roomPageSchema,
  refused: refusedSchema,
} as const;

export type ServerEventName = keyof typeof SERVER_EVENTS;
export type ServerEvent<Name extends ServerEventName> = z.output<(typeof SERVER_EVENTS)[Name]>;
