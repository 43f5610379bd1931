import { z } from 'zod';
import { errorSchema } from '../reply.ts';
import { anyGameSchema, type Catalog } from '../catalog.ts';
import { LIMITS } from '../limits.ts';
import { KEYS } from '../realtime.ts';
import { jsonObjectSchema } from '../record.ts';
import { visibilitySchema } from '../snapshot.ts';
import { idSchema, wordSchema } from '../text.ts';

export const PROTOCOL_VERSION = 1;

const formatSchema = z.enum(['json', 'compact']);
export type Format = z.infer<typeof formatSchema>;

export const handshakeSchema = z.object({
  protocol: z.literal(PROTOCOL_VERSION),
  token: z.string().trim().max(256).nullish(),
  /** A code of digits may come as a number. */
  joinCode: z.union([z.string(), z.number().transform(String)], 'must be text').nullish(),
  format: formatSchema.default('json'),
  /** For thumbnails: it only watches, gets a few updates a second, and is not counted as a spectator. */
  preview: z.boolean().default(false),
  /** It handles the `frames` event, so as a spectator in a crowd it may be sent several frames at once. */
  packs: z.boolean().default(false),
});

/** A fixed set, so that there is no text to moderate. */
export const REACTIONS = ['cheer', 'love', 'wow', 'laugh', 'ouch', 'think'] as const;

const inRoom = z.object({ roomId: idSchema });
const roomChoice = z.object({
  game: anyGameSchema,
  options: jsonObjectSchema.default({}),
  visibility: visibilitySchema.default('public'),
});
const nothing = z.object({});

const done = z.object({ ok: z.literal(true) });
const entered = done.extend({ roomId: z.string() });
const seated = entered.extend({ invite: z.string().optional() });

/** Where an accepted action landed. A request for the next match has no place in a log. */
export const actAckSchema = done.extend({ matchId: z.string(), entry: z.int().nullable() });
export type ActAck = z.infer<typeof actAckSchema>;

/** Every event that a client sends with an acknowledgement. Any game passes here: `requestsFor` checks it. */
export const REQUESTS = {
  'room:create': {
    payload: roomChoice.extend({
      inviteOnly: z.boolean().default(false),
      spectating: z.boolean().default(true),
    }),
    ack: seated,
  },
  'room:quick': { payload: roomChoice, ack: seated },
  'room:join': {
    payload: inRoom.extend({
      invite: z.string().trim().toLowerCase().max(64).nullish(),
      /** Return to one's own seat, and never take a free one. */
      rejoin: z.boolean().default(false),
    }),
    ack: seated,
  },
  'room:watch': { payload: inRoom, ack: entered },
  'room:leave': { payload: inRoom, ack: done },
  'room:detach': { payload: inRoom, ack: done },
  'room:start': { payload: inRoom, ack: done },
  'room:remove': { payload: inRoom.extend({ playerId: idSchema }), ack: done },
  'room:rematch': { payload: inRoom.extend({ ready: z.boolean().default(true) }), ack: done },
  'room:pause': { payload: inRoom.extend({ paused: z.boolean() }), ack: done },
  'room:spectating': { payload: inRoom.extend({ on: z.boolean() }), ack: done },
  'room:react': { payload: inRoom.extend({ reaction: wordSchema(REACTIONS) }), ack: done },
  'room:act': {
    payload: inRoom.extend({ id: z.string().min(1).max(LIMITS.actionIdLength), action: jsonObjectSchema }),
    ack: actAckSchema,
  },
  'hall:watch': { payload: nothing, ack: done },
  'hall:leave': { payload: nothing, ack: done },
  'calls:watch': { payload: nothing, ack: done },
  'calls:leave': { payload: nothing, ack: done },
  'tournament:watch': { payload: z.object({ tournamentId: idSchema }), ack: done },
  'tournament:leave': { payload: z.object({ tournamentId: idSchema }), ack: done },
  latency: { payload: nothing, ack: done },
} as const;

/** `REQUESTS`, accepting only the games of a catalog. */
export function requestsFor({ idSchema: game }: Catalog): typeof REQUESTS {
  const { 'room:create': create, 'room:quick': quick } = REQUESTS;
  return {
    ...REQUESTS,
    'room:create': { ...create, payload: create.payload.extend({ game }) },
    'room:quick': { ...quick, payload: quick.payload.extend({ game }) },
  };
}

export type RequestName = keyof typeof REQUESTS;
export type RequestInput<Name extends RequestName> = z.input<(typeof REQUESTS)[Name]['payload']>;
export type RequestPayload<Name extends RequestName> = z.output<(typeof REQUESTS)[Name]['payload']>;
export type RequestAck<Name extends RequestName> = z.output<(typeof REQUESTS)[Name]['ack']>;

/** `room:input`, the one event with no acknowledgement. Two keys may map to one name, so repeats are allowed. */
export const inputSchema = inRoom.extend({
  keys: z.array(wordSchema(KEYS)).max(2 * KEYS.length),
  /** Says that frames are arriving. A connection that has sent one counts as away when it stops sending them. */
  heartbeat: z.boolean().default(false),
});
export type Input = z.infer<typeof inputSchema>;

/** `room:notice`: why a connection has lost its seat, or the room. `room:stalled`: why no snapshots come for now. */
export const noticeSchema = errorSchema.extend({ roomId: z.string() });
export type Notice = z.infer<typeof noticeSchema>;

/** `refused`: the error for an event that had no acknowledgement to carry it. */
export const refusedSchema = z.object({ event: z.string(), error: errorSchema });
export type Refused = z.infer<typeof refusedSchema>;

/** `calls` lists these: rooms in which the connection's player has a seat, is wanted, and is not there. */
export const callSchema = z.object({
  roomId: z.string(),
  game: z.string(),
  tournamentId: z.string().optional(),
});
export type Call = z.infer<typeof callSchema>;

/** `reaction`. The seat is null for a spectator. */
export const reactionSchema = z.object({
  roomId: z.string(),
  reaction: z.enum(REACTIONS),
  seat: z.int().nullable(),
});
export type Reaction = z.infer<typeof reactionSchema>;
