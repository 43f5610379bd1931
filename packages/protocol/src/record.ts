import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { KEYS, MAX_TICKS } from './realtime.ts';
import { hashSchema } from './text.ts';

export const jsonObjectSchema = z.record(z.string(), z.unknown());
export type JsonObject = z.infer<typeof jsonObjectSchema>;

const seat = z.int().min(0);
const stamp = {
  tick: z.int().min(0).max(MAX_TICKS),
  /** The start of the log's running hash after this entry, which shows where a change begins. */
  hash: z.string(),
};

export const endReasonSchema = z.enum([
  'finished',
  'left',
  'restart',
  'limit',
  'idle',
  'error',
  'time',
  'cancelled',
]);
export type EndReason = z.infer<typeof endReasonSchema>;

export const logEntrySchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('start'), players: z.int().min(1), ...stamp }),
  z.strictObject({
    type: z.literal('action'),
    seat,
    action: jsonObjectSchema,
    /** What players were told as a result, such as a commitment or a draw. */
    shown: jsonObjectSchema.optional(),
    ...stamp,
  }),
  z.strictObject({ type: z.literal('keys'), seat, keys: z.array(z.enum(KEYS)).max(KEYS.length), ...stamp }),
  z.strictObject({ type: z.literal('timeout'), ...stamp }),
  z.strictObject({ type: z.literal('leave'), seat, ...stamp }),
  z.strictObject({ type: z.literal('end'), reason: endReasonSchema, ...stamp }),
]);
export type LogEntry = z.infer<typeof logEntrySchema>;

export const resultSchema = z.object({
  scores: z.array(z.number()),
  winner: seat.nullable(),
  reason: endReasonSchema,
});
export type MatchResult = z.infer<typeof resultSchema>;

/** With the seed and the log, this decides the match. The log's running hash starts from it. */
export const matchHeaderSchema = z.object({
  id: z.string(),
  game: z.string(),
  rulesVersion: z.int().min(1),
  /** For an installed game: the SHA-256 of the `.fgame` file that holds its rules. */
  package: hashSchema.optional(),
  options: jsonObjectSchema,
  tuning: jsonObjectSchema,
  layoutSeed: z.string(),
  /** A real-time match that has this ends at that tick, with the reason `time`. */
  timeLimitTicks: z.int().min(1).max(MAX_TICKS).optional(),
  seedHash: hashSchema,
});
export type MatchHeader = z.infer<typeof matchHeaderSchema>;

export const seatKindSchema = z.enum(['person', 'bot', 'house']);

/** The server writes ISO 8601 in UTC. A tool that saves the record again may spell the same time another way. */
const dateLabel = z.string().meta({ format: 'date-time' });

/** Names and dates are labels. No hash covers them, so that a name can be changed or erased. */
const labels = {
  seats: z.array(z.object({ name: z.string(), kind: seatKindSchema })),
  createdAt: dateLabel,
};

export const finishedRecordSchema = z.strictObject({
  ...matchHeaderSchema.shape,
  ...labels,
  endedAt: dateLabel,
  seed: hashSchema,
  result: resultSchema.strict(),
  logHash: hashSchema,
  stateHash: hashSchema,
  log: z.array(logEntrySchema).max(2 * LIMITS.matchEntries),
});
export type FinishedRecord = z.infer<typeof finishedRecordSchema>;

export const matchRecordSchema = z.union([
  finishedRecordSchema,
  // The layout's seed would tell a player what the view is hiding.
  z.strictObject({ ...matchHeaderSchema.omit({ layoutSeed: true }).shape, ...labels }),
]);
export type MatchRecord = z.infer<typeof matchRecordSchema>;

/** What a match of a challenge was worth. */
export const matchMarkSchema = z.object({
  matchId: z.string(),
  score: z.number(),
  /** Why the bot lost it. Only its author and the organisers are told. */
  failure: z.string().nullable(),
});
export type MatchMark = z.infer<typeof matchMarkSchema>;
