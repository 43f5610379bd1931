// What a contest and the rooms of its matches tell each other.
import { z } from 'zod';

/** Which match of which contest a room was opened for. It is stored with the room, beside what the contest's kind adds. */
export const placeSchema = z.object({
  tournament: z.object({ id: z.string(), round: z.int(), slot: z.int() }),
  /** 0, or the number of a knockout's decider. */
  attempt: z.int(),
  /** The organiser has paused the contest. */
  held: z.boolean(),
});
export type Place = z.infer<typeof placeSchema>;

/** What the stored contest now asks of one of its rooms. */
export interface Orders {
  held: boolean;
  cancelled: boolean;
  /** Stop waiting for those who have not come. */
  hurried: boolean;
  /** Every run of a score attack has its player, or has been forfeited. */
  allPresent: boolean;
  /** Seats whose players have withdrawn or been removed. */
  out: number[];
  /** The contest has a verdict for the match, and needs no more of it. */
  decided: boolean;
  /** The contest's players who were removed, and those who withdrew. */
  removed: string[];
  withdrawn: string[];
}

/** Both by seat. There are no scores until the match begins. */
export const progressSchema = z.object({
  present: z.array(z.int()),
  scores: z.array(z.number()),
  /** In a game night: the position of the entrant in each seat. Null for a rival, and for one who never came. */
  positions: z.array(z.int().nullable()).optional(),
  /** In a game night's turn-based match: the positions of the entrants who have had a turn, and made no move. */
  idle: z.array(z.int()).optional(),
});
export type Progress = z.infer<typeof progressSchema>;

/** How a contest's match ended. A seat that forfeits loses, whatever the scores. */
export const verdictSchema = z.object({
  scores: z.array(z.number()),
  winner: z.int().nullable(),
  forfeited: z.array(z.int()),
  timeMs: z.number().optional(),
  /** For a match that never began: the seats whose players had come. */
  came: z.array(z.int()).optional(),
  positions: progressSchema.shape.positions,
  idle: progressSchema.shape.idle,
  /** In a game night: the positions of the entrants who came, and got no seat. */
  waited: z.array(z.int()).optional(),
});
export type Verdict = z.infer<typeof verdictSchema>;

/** What a room stores for its contest, in the same commit as its other writes. */
export const reportSchema = z.discriminatedUnion('kind', [
  /** Fails its whole commit if the match has a room already, so that it never gets two. */
  z.object({ kind: z.literal('opened'), assignment: placeSchema, roomId: z.string() }),
  z.object({ kind: z.literal('progress'), progress: progressSchema }),
  z.object({ kind: z.literal('decided'), verdict: verdictSchema }),
]);
export type Report = z.infer<typeof reportSchema>;
