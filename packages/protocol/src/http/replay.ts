import { z } from 'zod';
import { resultSchema, seatKindSchema } from '../record.ts';

export const markerSchema = z.object({
  atMs: z.int(),
  kind: z.enum(['score', 'death']),
  seat: z.int().nullable(),
});
export type Marker = z.infer<typeof markerSchema>;

export const playedSeatSchema = z.object({
  name: z.string(),
  playerId: z.string().nullable(),
  kind: seatKindSchema,
});

/** A recording's table of contents. Its times leave out pauses, and shorten long waits between turns. */
export const replayIndexSchema = z.object({
  matchId: z.string(),
  game: z.string(),
  rulesVersion: z.int(),
  /** For an installed game: its package's hash. */
  package: z.string().optional(),
  seats: z.array(playedSeatSchema),
  createdAt: z.iso.datetime(),
  /** Null while the match runs, and its recording still grows. */
  result: resultSchema.nullable(),
  durationMs: z.int(),
  /** Each can be fetched and played by itself. */
  segments: z.array(z.object({ id: z.int(), atMs: z.int() })),
  markers: z.array(markerSchema),
});
export type ReplayIndex = z.infer<typeof replayIndexSchema>;

/** A keyframe and the frames after it. */
export const replaySegmentSchema = z.object({
  codec: z.int(),
  frames: z.array(z.object({ atMs: z.int(), frame: z.string() })),
});
export type ReplaySegment = z.infer<typeof replaySegmentSchema>;

export const highlightsSchema = z.object({
  matches: z.array(z.object({ matchId: z.string(), game: z.string() })),
});
export type Highlights = z.infer<typeof highlightsSchema>;
