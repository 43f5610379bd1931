import { z } from 'zod';
import { LIMITS } from './limits.ts';

export const TICKS_PER_SECOND = 60;
export const TICKS_PER_FRAME = 3;
/** The longest gap between sparse frames. */
export const TICKS_PER_SPARSE_FRAME = 12;
export const MAX_TICKS = (LIMITS.matchMs / 1000) * TICKS_PER_SECOND;

export const KEYS = ['up', 'down', 'left', 'right', 'fire', 'special'] as const;
export type Key = (typeof KEYS)[number];

/** What every real-time view holds, beside its `entities`. */
export const fieldSchema = z.object({ tick: z.int().min(0), width: z.number(), height: z.number() });

/** What every entity holds, beside its `kind`. Pixels and pixels a second, y downwards. */
export const bodySchema = z.object({
  id: z.int().min(0),
  x: z.number(),
  y: z.number(),
  vx: z.number(),
  vy: z.number(),
  radius: z.number(),
});
export type Body = z.infer<typeof bodySchema>;

/** The frame columns for `bodySchema`. Those that change most come first, which keeps a row's mask short. */
export const BODY_COLUMNS = {
  x: { step: 1 / 8, tolerance: 0.25, rate: 'vx' },
  y: { step: 1 / 8, tolerance: 0.25, rate: 'vy' },
  vx: { step: 1 / 8, tolerance: 0.5 },
  vy: { step: 1 / 8, tolerance: 0.5 },
  radius: { step: 1 / 4 },
};

/** Everything within `radius` of the line between two points: a bar with round ends. */
export const wallSchema = z.object({
  x1: z.number(),
  y1: z.number(),
  x2: z.number(),
  y2: z.number(),
  radius: z.number(),
});
export type Wall = z.infer<typeof wallSchema>;

/** An event stays in the view this long, so that a client which skips frames still sees it. */
export const EVENT_TICKS = TICKS_PER_SECOND / 2;

/** What every row of a view's `events` holds, beside its `kind`. Ids rise, so each is shown and heard once. */
export const gameEventSchema = z.object({
  id: z.int().min(0),
  /** When it happened. */
  tick: z.int().min(0),
  x: z.int(),
  y: z.int(),
  seat: z.int().optional(),
  /** Whatever its kind counts or measures, such as points or the force of a hit. */
  value: z.int().optional(),
});
export type GameEvent<Kind extends string = string> = z.infer<typeof gameEventSchema> & { kind: Kind };

/** The frame columns for `gameEventSchema`. */
export const EVENT_COLUMNS = {
  tick: { step: 1 },
  x: { step: 1 },
  y: { step: 1 },
  seat: { step: 1 },
  value: { step: 1 },
};
