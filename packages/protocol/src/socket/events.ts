import { z } from 'zod';
import { attemptProgressSchema, attemptStartSchema, attemptStepSchema } from './attempts.ts';
import { errorSchema } from '../reply.ts';
import { anyGameSchema } from '../catalog.ts';
import { LIMITS } from '../limits.ts';
import { KEYS } from '../realtime.ts';
import { jsonObjectSchema } from '../record.ts';
import { visibilitySchema } from '../snapshot.ts';
import { idSchema, wordSchema } from '../text.ts';

export const PROTOCOL_VERSION = 1;

const formatSchema = z.enum(['json', 'compact']);
export type Format = z.infer<typeof formatSchema>;

export const handshakeSchema = z.object({
  /** Always 1. */
  protocol: z.literal(PROTOCOL_VERSION),
  /** A player's token. Watching needs none. */
  token: z.string().trim().max(256).nullish(),
  /** The code of a private arcade. One of digits may come as a number. */
  joinCode: z.union([z.string(), z.number().transform(String)], 'must be text').nullish(),
  /** `compact` sends real-time games as frames. */
  format: formatSchema.default('json'),
  /** For thumbnails: the socket only watches, gets four updates a second, and is not counted as a spectator. */
  preview: z.boolean().default(false),
  /** It handles the `frames` event, so as a spectator in a crowd it may be sent several frames at once. */
  packs: z.boolean().default(false),
  /** It moves things on along their velocities by itself, so compact frames that hold nothing new may be left out. */
  sparse: z.boolean().default(false),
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
  /** Seats the caller in a new room. An `unlisted` room has an unguessable id, and is in no list. */
  'room:create': {
    payload: roomChoice.extend({
      inviteOnly: z.boolean().default(false),
      spectating: z.boolean().default(true),
    }),
    ack: seated,
  },
  /** Joins the longest wait for the same game, options and visibility, or starts one. People and bots are kept apart. */
  'room:quick': { payload: roomChoice, ack: seated },
  /** Opens an unlisted room for a game that was handed in. `submission` is its id in the admin's list. */
  'game:try': {
    payload: z.object({ submission: idSchema, options: jsonObjectSchema.default({}) }),
    ack: seated,
  },
  /**
   * Takes a free place, or the caller's own seat again. With `rejoin`, it never takes a free one. With `pad`, a party
   * match sends a snapshot only when its phase or its turn changes, and `pad` events in between.
   */
  'room:join': {
    payload: inRoom.extend({
      invite: z.string().trim().toLowerCase().max(64).nullish(),
      rejoin: z.boolean().default(false),
      pad: z.boolean().default(false),
    }),
    ack: seated,
  },
  /** Watches. Asking again brings a whole snapshot, and leaves a seat as it is. */
  'room:watch': { payload: inRoom, ack: entered },
  /** Stops playing or watching. The last player to leave ends the match and closes the room. */
  'room:leave': { payload: inRoom, ack: done },
  /** Stops listening but keeps the seat, as a dropped connection does. */
  'room:detach': { payload: inRoom, ack: done },
  /**
   * For the creator: starts with the players who are connected. Any others play in the next match. With `rivals`, the
   * room's options change so that the computer plays too.
   */
  'room:start': { payload: inRoom.extend({ rivals: z.boolean().default(false) }), ack: done },
  /**
   * For the creator: removes a player who is not in a running match, for good. For any seated player: plays on without
   * one for whom the match has been paused for 10 s.
   */
  'room:remove': { payload: inRoom.extend({ playerId: idSchema }), ack: done },
  /**
   * Asks for the next match, which begins when all have asked and are connected. `ready: false` takes back that
   * request, or a vote to restart.
   */
  'room:rematch': { payload: inRoom.extend({ ready: z.boolean().default(true) }), ack: done },
  /** Pauses or resumes solo real-time play. */
  'room:pause': { payload: inRoom.extend({ paused: z.boolean() }), ack: done },
  /** For the creator. While it is off, only the players see the room, and a latecomer needs an invite. */
  'room:spectating': { payload: inRoom.extend({ on: z.boolean() }), ack: done },
  /** Sends a reaction to everybody in the room. */
  'room:react': { payload: inRoom.extend({ reaction: wordSchema(REACTIONS) }), ack: done },
  /** Acts, and answers once that is stored. `entry` is the action's place in the log. */
  'room:act': {
    payload: inRoom.extend({ id: z.string().min(1).max(LIMITS.actionIdLength), action: jsonObjectSchema }),
    ack: actAckSchema,
  },
  /** Starts `hall` events. */
  'hall:watch': { payload: nothing, ack: done },
  /** Stops them. */
  'hall:leave': { payload: nothing, ack: done },
  /** Starts `calls` events. It needs a token. */
  'calls:watch': { payload: nothing, ack: done },
  /** Stops them. */
  'calls:leave': { payload: nothing, ack: done },
  /** Starts `tournament` events. */
  'tournament:watch': { payload: z.object({ tournamentId: idSchema }), ack: done },
  /** Stops them. */
  'tournament:leave': { payload: z.object({ tournamentId: idSchema }), ack: done },
  /** Starts `night` events. */
  'night:watch': { payload: z.object({ nightId: idSchema }), ack: done },
  /** Stops them. */
  'night:leave': { payload: z.object({ nightId: idSchema }), ack: done },
  /** Begins an attempt at a challenge, or carries on with one that has matches left. */
  'attempt:start': { payload: attemptStartSchema, ack: attemptProgressSchema },
  /** Answers the step that was last shown, and gets the next. */
  'attempt:step': { payload: attemptStepSchema, ack: attemptProgressSchema },
  /** Answers at once. */
  latency: { payload: nothing, ack: done },
} as const;

/** `REQUESTS`, accepting only the games of a catalog. */
export function requestsFor({ idSchema: game }: { idSchema: typeof anyGameSchema }): typeof REQUESTS {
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

/** The keys now held. A tap shorter than a tick still counts. It is the one event with no acknowledgement. */
export const inputSchema = inRoom.extend({
  /** Two keys may map to one name, so repeats are allowed. */
  keys: z.array(wordSchema(KEYS)).max(2 * KEYS.length),
  /** Says that frames are arriving. A connection that has sent one counts as away when it stops sending them. */
  heartbeat: z.boolean().default(false),
});
export type Input = z.infer<typeof inputSchema>;

export const noticeSchema = errorSchema.extend({ roomId: z.string() });
export type Notice = z.infer<typeof noticeSchema>;

export const refusedSchema = z.object({ event: z.string(), error: errorSchema });
export type Refused = z.infer<typeof refusedSchema>;

export const callSchema = z.object({
  roomId: z.string(),
  game: z.string(),
  tournamentId: z.string().optional(),
  nightId: z.string().optional(),
});
export type Call = z.infer<typeof callSchema>;

export const reactionSchema = z.object({
  roomId: z.string(),
  reaction: z.enum(REACTIONS),
  seat: z.int().nullable(),
});
export type Reaction = z.infer<typeof reactionSchema>;
