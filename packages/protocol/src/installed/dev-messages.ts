// What `fairground game dev` and its page say to each other.
import { z } from 'zod';
import { KEYS } from '../realtime.ts';
import { jsonObjectSchema } from '../record.ts';
import { packageViewSchema, gameInfoSchema } from './manifest.ts';
import { installedSnapshotSchema } from './open-spec.ts';

const seat = z.int().min(0);

/** The page's `command` event, which is answered with a reply. */
export const devCommandSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('act'), seat, action: jsonObjectSchema }),
  z.object({ type: z.literal('keys'), seat, keys: z.array(z.enum(KEYS)).readonly() }),
  z.object({ type: z.literal('pause'), paused: z.boolean() }),
  /** Without options, it keeps those of the match in hand. */
  z.object({ type: z.literal('restart'), options: jsonObjectSchema.optional() }),
  z.object({ type: z.enum(['back', 'forward', 'timeout']) }),
  z.object({ type: z.literal('viewError'), message: z.string(), stack: z.string() }),
]);
export type DevCommand = z.infer<typeof devCommandSchema>;

/** The `build` event, after each save that works. */
export const devBuildSchema = z.object({ hash: z.string(), info: gameInfoSchema, code: packageViewSchema });
export type DevBuild = z.infer<typeof devBuildSchema>;

/** The `update` event, after each change. */
export const devUpdateSchema = z.object({
  /** The first mistake, with its file and line. */
  problem: z.string().optional(),
  /** What the rules have printed with `console.log`. */
  printed: z.array(z.string()),
  match: z
    .object({
      /** Rises whenever the match goes back, or begins again. */
      run: z.int(),
      /** As a spectator gets it. */
      snapshot: installedSnapshotSchema,
      /** By seat. */
      privateViews: z.array(z.object({ value: z.unknown().optional() })),
      state: z.unknown(),
      /** The end of the log, a line for each entry. */
      log: z.array(z.string()),
      canGoBack: z.boolean(),
      hasTurnTimer: z.boolean(),
    })
    .optional(),
});
export type DevUpdate = z.infer<typeof devUpdateSchema>;
