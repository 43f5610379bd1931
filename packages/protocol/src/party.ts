// What party modes and computer rivals add to a game's options and snapshots.
import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { wordSchema } from './text.ts';

export const STRENGTHS = ['easy', 'medium', 'hard'] as const;
export type Strength = (typeof STRENGTHS)[number];

/** Spread into the options of a game that has rivals. */
export const RIVAL_OPTIONS = {
  /** Computer players, in the seats after the players'. Those that do not fit are left out. */
  rivals: z
    .int()
    .min(0)
    .max(LIMITS.arenaShips - 1)
    .optional(),
  /** `medium` by default. */
  strength: wordSchema(STRENGTHS).optional(),
};

/** An arena's option for its length. */
export const arenaSecondsSchema = z.int().min(1).max(LIMITS.arenaSeconds).optional();

/** All that a pad is told while a real-time party match is played. */
export const padUpdateSchema = z.object({
  roomId: z.string(),
  tick: z.int(),
  score: z.number(),
  /** From 1. Equals share a rank. */
  rank: z.int(),
  /** The tick at which its ship was last hit. */
  hitAt: z.int().optional(),
});
export type PadUpdate = z.infer<typeof padUpdateSchema>;

/** The place of a score among others, from 1. Equals share a place. */
export function placeOf(score: number, scores: readonly number[]): number {
  return 1 + scores.filter((other) => other > score).length;
}

/** The lowest emblem that nobody has. */
export function freeEmblem(holders: readonly { emblem?: number | null }[]): number {
  const taken = new Set(holders.map(({ emblem }) => emblem));
  let emblem = 0;
  while (taken.has(emblem)) emblem++;
  return emblem;
}
