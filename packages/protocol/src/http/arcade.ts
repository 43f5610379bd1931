import { z } from 'zod';
import { errorSchema, type Reply } from '../reply.ts';
import { LIMITS } from '../limits.ts';
import { jsonObjectSchema } from '../record.ts';
import { envelopeSchema } from '../snapshot.ts';
import { idSchema, nameSchema } from '../text.ts';

export const errorResponseSchema = z.object({ error: errorSchema });

export const playerSchema = z.object({ id: z.string(), name: z.string(), bot: z.boolean() });
export type Player = z.infer<typeof playerSchema>;

export const newPlayerSchema = z.object({ name: nameSchema, bot: z.boolean().default(false) });
export const renameSchema = z.object({ name: nameSchema });
export const playerResponseSchema = z.object({ player: playerSchema });

export const identitySchema = z.object({ player: playerSchema, token: z.string() });
export type Identity = z.infer<typeof identitySchema>;

export const transferSchema = z.object({ code: z.string(), expiresAt: z.iso.datetime() });
export type Transfer = z.infer<typeof transferSchema>;

export const transferClaimSchema = z.object({
  code: z
    .string()
    .max(64)
    .overwrite((code) => code.toLowerCase().replace(/[^a-z0-9]/g, '')),
});

export const roomSummarySchema = z.object({
  id: z.string(),
  game: z.string(),
  options: jsonObjectSchema,
  ...envelopeSchema.pick({
    phase: true,
    seats: true,
    spectators: true,
    capacity: true,
    tournament: true,
    night: true,
  }).shape,
  scores: z.array(z.number()),
  /** A seat is free, and needs no invite. */
  open: z.boolean(),
  /** When a player last did anything, to the nearest ten seconds. */
  activeAt: z.iso.datetime(),
  createdAt: z.iso.datetime(),
});
export type RoomSummary = z.infer<typeof roomSummarySchema>;

export const pageQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(50),
  cursor: z.string().max(128).optional().describe('The nextCursor of the page before'),
});

export const roomsQuerySchema = pageQuerySchema.extend({ game: idSchema.optional() });
export type RoomsQuery = z.infer<typeof roomsQuerySchema>;

export const roomPageSchema = z.object({
  rooms: z.array(roomSummarySchema),
  total: z.int(),
  nextCursor: z.string().nullable(),
});
export type RoomPage = z.infer<typeof roomPageSchema>;

export const serverInfoSchema = z.object({
  product: z.literal('fairground'),
  version: z.string(),
  protocol: z.int(),
  /** Those that are switched on. */
  games: z.array(z.string()),
  /** The address to share, if the host has set one. It ends in a slash. */
  publicUrl: z.string().nullable(),
  linePort: z.int().nullable(),
  // An arcade of an earlier release sends none of these.
  name: z.string().optional(),
  welcome: z.string().optional(),
  membersOnly: z.boolean().optional(),
  singleSignOn: z.boolean().optional(),
  /** Changes whenever `GET /games` does. Absent if no game is installed. */
  gamesVersion: z.string().optional(),
});
export type ServerInfo = z.infer<typeof serverInfoSchema>;

/** Calls a route under `/api/v1/`, and parses its answer. A client's `Api` is one. */
export interface HttpClient {
  request<Value>(
    method: string,
    path: string,
    schema: z.ZodType<Value>,
    body?: unknown,
  ): Promise<Reply<{ value: Value }>>;
}

export const groupRefSchema = z.object({ id: z.string(), name: z.string() });
export type GroupRef = z.infer<typeof groupRefSchema>;
