// An attempt at a challenge is played in lockstep: the server shows a step, and waits for its answer.
import { z } from 'zod';
import { installedSnapshotSchema } from '../installed/open-spec.ts';
import { KEYS } from '../realtime.ts';
import { jsonObjectSchema, matchMarkSchema } from '../record.ts';
import { cleanText, idSchema } from '../text.ts';

export const MAX_FAILURE_LENGTH = 500;

/** Both count from 0. */
const placeSchema = z.object({ match: z.int().min(0), step: z.int().min(0) });

/** With neither, the bot does nothing. */
export const botAnswerSchema = z.object({
  keys: z
    .array(z.enum(KEYS))
    .max(2 * KEYS.length)
    .optional(),
  action: jsonObjectSchema.optional(),
});

export const attemptStartSchema = z.object({
  challengeId: idSchema,
  /** For a runner whose connection was lost: its attempt, and the step that its bot has got to. */
  resume: placeSchema.extend({ attempt: z.int() }).optional(),
});

export const attemptStepSchema = placeSchema.extend({
  ...botAnswerSchema.shape,
  /** The bot has crashed, stalled or printed junk, and loses this match. */
  failure: z.string().max(MAX_FAILURE_LENGTH).overwrite(cleanText).optional(),
});

export const attemptProgressSchema = z.object({
  ok: z.literal(true),
  /** From 1. */
  attempt: z.int(),
  /** All its matches so far. It comes at the start, and when a match has ended. */
  marks: z.array(matchMarkSchema).optional(),
  /** Absent once the attempt is over. A snapshot's `stage` is left out while it is unchanged. */
  next: placeSchema.extend({ snapshot: installedSnapshotSchema.partial({ package: true }) }).optional(),
});
export type AttemptProgress = z.infer<typeof attemptProgressSchema>;
