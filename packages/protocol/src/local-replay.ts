import { z } from 'zod';
import { replayIndexSchema, replaySegmentSchema } from './http/replay.ts';
import { packageViewSchema, gameInfoSchema } from './installed/manifest.ts';
import { finishedRecordSchema } from './record.ts';

/** The id of the element in which the bot runner's replay page holds its match, as JSON. */
export const LOCAL_REPLAY_ID = 'match';

export const localReplaySchema = z.object({
  /** The seed, as it was given. */
  seed: z.string(),
  index: replayIndexSchema,
  /** In the order of the index's. */
  segments: z.array(replaySegmentSchema),
  record: finishedRecordSchema,
  /** What the bot printed, and answered, at each moment at which there was anything new. */
  notes: z.array(z.object({ atMs: z.int(), printed: z.array(z.string()), answer: z.string() })),
  failure: z.string().optional(),
  /** For an installed game. `frame` is the page that its view runs in. */
  installed: z.object({ info: gameInfoSchema, code: packageViewSchema, frame: z.string() }).optional(),
});
export type LocalReplay = z.infer<typeof localReplaySchema>;
