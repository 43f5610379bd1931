import { handshakeSchema, inputSchema, playerSchema, REQUESTS, roomsQuerySchema } from '@fairground/protocol';
import { z } from 'zod';
import type { Message } from '../rooms/viewer.ts';

// The names in these messages stay as they are, since nodes of two releases talk to each other in a rolling upgrade.

/** The number by which a node knows one of its own connections. */
const viewerKey = z.int();
const roomId = z.string();
const keys = inputSchema.shape.keys;

/** All that a room's node needs to know about a client that is connected to another node. */
const connectionInfoSchema = handshakeSchema
  .pick({ format: true, preview: true, packs: true, sparse: true })
  .extend({ key: viewerKey, player: playerSchema.optional(), address: z.string().optional() });
export type ConnectionInfo = z.infer<typeof connectionInfoSchema>;

/** It is passed on unread, since the client parses it and may know more fields than this node does. */
const messageSchema = z.custom<Message>(
  (message) => Array.isArray(message) && message.length === 2 && typeof message[0] === 'string',
);

const choice = REQUESTS['room:quick'].payload;

const questionSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('request'),
    viewer: connectionInfoSchema,
    name: z.string(),
    payload: z.unknown(),
  }),
  z.object({
    type: z.literal('readmit'),
    viewer: connectionInfoSchema,
    roomId,
    standing: z.object({ playing: z.boolean(), keys }),
  }),
  z.object({ type: z.literal('quickMatch'), viewer: connectionInfoSchema, choice }),
  z.object({ type: z.literal('isAnyoneWaiting'), player: playerSchema.optional(), choice }),
  z.object({ type: z.literal('list'), query: roomsQuerySchema }),
  z.object({ type: z.literal('calls') }),
]);
export type Question = z.infer<typeof questionSchema>;

/** What one node sends another. During an upgrade, a kind that only the newer knows is ignored. */
export const nodeMessageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('question'), id: z.int(), question: questionSchema }),
  z.object({ type: z.literal('answer'), id: z.int(), answer: z.unknown() }),
  /** Sent after a sequence gap or a time-out. The receiver must register its connections again. */
  z.object({ type: z.literal('reset') }),
  /** The sender is shutting down, and its rooms can be claimed at once. */
  z.object({ type: z.literal('farewell') }),
  /** An event of the `EventBus`. */
  z.object({ type: z.literal('events'), kind: z.string(), item: z.unknown() }),

  // From a connection's node to a room's.
  inputSchema.extend({ type: z.literal('keys'), viewer: viewerKey }),
  /** Whether the client reads as fast as the room sends. */
  z.object({ type: z.literal('pace'), viewer: viewerKey, keepingUp: z.boolean() }),
  z.object({ type: z.literal('gone'), viewer: viewerKey }),

  // From a room's node to a connection's.
  z.object({ type: z.literal('show'), viewers: z.array(viewerKey), message: messageSchema }),
  /** What the connection now is in the room. `elsewhere` means that the room has moved. */
  z.object({
    type: z.literal('standing'),
    viewer: viewerKey,
    roomId,
    is: z.enum(['playing', 'watching', 'absent', 'elsewhere']),
  }),
]);
export type NodeMessage = z.infer<typeof nodeMessageSchema>;
export type NodeMessageOf<Type extends NodeMessage['type']> = Extract<NodeMessage, { type: Type }>;

/** Bundles are numbered for each pair of nodes, so that a lost one is noticed. An empty one is a heartbeat. */
export const bundleSchema = z.object({ from: z.string(), serial: z.int(), letters: z.array(z.unknown()) });
