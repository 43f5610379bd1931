import { handshakeSchema, inputSchema, playerSchema, REQUESTS, roomsQuerySchema } from '@fairground/protocol';
import { z } from 'zod';
import type { Message } from '../rooms/viewer.ts';

/** The number by which a node knows one of its own connections. */
const viewerKey = z.int();
const roomId = z.string();
const keys = inputSchema.shape.keys;

/** All that a room's node needs to know of a connection to another. */
const passportSchema = handshakeSchema
  .pick({ format: true, preview: true, packs: true })
  .extend({ key: viewerKey, player: playerSchema.optional() });
export type Passport = z.infer<typeof passportSchema>;

/** It is passed on unread, since the client parses it and may know more fields than this node does. */
const messageSchema = z.custom<Message>(
  (message) => Array.isArray(message) && message.length === 2 && typeof message[0] === 'string',
);

const choice = REQUESTS['room:quick'].payload;

const questionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('request'), viewer: passportSchema, name: z.string(), payload: z.unknown() }),
  z.object({
    type: z.literal('readmit'),
    viewer: passportSchema,
    roomId,
    standing: z.object({ playing: z.boolean(), keys }),
  }),
  z.object({ type: z.literal('quickMatch'), viewer: passportSchema, choice }),
  z.object({ type: z.literal('isAnyoneWaiting'), player: playerSchema.optional(), choice }),
  z.object({ type: z.literal('list'), query: roomsQuerySchema }),
  z.object({ type: z.literal('calls') }),
]);
export type Question = z.infer<typeof questionSchema>;

/** What one node sends another. During an upgrade, a kind that only the newer knows is ignored. */
export const letterSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('question'), id: z.int(), question: questionSchema }),
  z.object({ type: z.literal('answer'), id: z.int(), answer: z.unknown() }),
  /** The sender has lost letters or patience, and has forgotten the receiver's connections. */
  z.object({ type: z.literal('reset') }),
  z.object({ type: z.literal('farewell') }),
  z.object({ type: z.literal('events'), kind: z.string(), item: z.unknown() }),

  // From a connection's node to a room's.
  inputSchema.extend({ type: z.literal('keys'), viewer: viewerKey }),
  z.object({ type: z.literal('pace'), viewer: viewerKey, keepingUp: z.boolean() }),
  z.object({ type: z.literal('gone'), viewer: viewerKey }),

  // From a room's node to a connection's.
  z.object({ type: z.literal('show'), viewers: z.array(viewerKey), message: messageSchema }),
  z.object({
    type: z.literal('standing'),
    viewer: viewerKey,
    roomId,
    is: z.enum(['playing', 'watching', 'absent', 'elsewhere']),
  }),
]);
export type Letter = z.infer<typeof letterSchema>;
export type LetterOf<Type extends Letter['type']> = Extract<Letter, { type: Type }>;

/** Bundles are numbered for each pair of nodes, so that a lost one is noticed. An empty one is a heartbeat. */
export const bundleSchema = z.object({ from: z.string(), serial: z.int(), letters: z.array(z.unknown()) });
