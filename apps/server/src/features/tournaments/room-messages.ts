// What a tournament and the rooms of its matches tell each other.
import { z } from 'zod';

/** What a room is told when it is opened for a pairing. It is stored with the room. */
export const assignmentSchema = z.object({
  tournament: z.object({ id: z.string(), round: z.int(), slot: z.int() }),
  /** 0, or the number of a knockout's decider. */
  attempt: z.int(),
  organiserId: z.string().optional(),
  /** Set for a score attack's run, which starts together with all the others. */
  layoutSeed: z.string().optional(),
  timeLimitTicks: z.int().optional(),
  showUpMs: z.int(),
  /** Seats whose players forfeited their last match, and so are waited for only briefly. */
  absent: z.array(z.int()),
  /** The organiser has paused the tournament. */
  held: z.boolean(),
});
export type Assignment = z.infer<typeof assignmentSchema>;

/** What the stored tournament now asks of one of its rooms. */
export interface Orders {
  held: boolean;
  cancelled: boolean;
  /** Stop waiting for those who have not come. */
  hurried: boolean;
  /** Every run of a score attack has its player, or has been forfeited. */
  allPresent: boolean;
  /** Seats whose players have withdrawn or been removed. */
  out: number[];
  /** The tournament's players who were removed. */
  removed: string[];
}

/** Both by seat. There are no scores until the match begins. */
export const progressSchema = z.object({ present: z.array(z.int()), scores: z.array(z.number()) });
export type Progress = z.infer<typeof progressSchema>;

/** How a tournament's match ended. A seat that forfeits loses, whatever the scores. */
export const verdictSchema = z.object({
  scores: z.array(z.number()),
  winner: z.int().nullable(),
  forfeited: z.array(z.int()),
  timeMs: z.number().optional(),
  /** For a match that never began: the seats whose players had come. */
  came: z.array(z.int()).optional(),
});
export type Verdict = z.infer<typeof verdictSchema>;

/** What a room stores for its tournament, in the same commit as its other writes. */
export const reportSchema = z.discriminatedUnion('kind', [
  /** Fails its whole commit if the pairing has a room already, so that it never gets two. */
  z.object({ kind: z.literal('opened'), assignment: assignmentSchema, roomId: z.string() }),
  z.object({ kind: z.literal('progress'), progress: progressSchema }),
  z.object({ kind: z.literal('decided'), verdict: verdictSchema }),
]);
export type Report = z.infer<typeof reportSchema>;
