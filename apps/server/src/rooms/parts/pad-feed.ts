import type { Match } from '@fairground/engine';
import { placeOf, type PadUpdate } from '@fairground/protocol';
import type { Viewer } from '../viewer.ts';

/** The ticks between a pad's updates: at least this many, unless it was hit, and at most this many, so that it hears the link. */
const GAP = { least: 15, most: 30 };

/** What the pads of one real-time party match are told in place of its frames. */
export class PadFeed {
  /** By seat. */
  private readonly sent = new Map<number, PadUpdate>();
  private readonly hits = new Map<number | undefined, number>();

  constructor(private readonly match: Match) {}

  /** The updates that are due now. */
  next(roomId: string, pads: readonly { seat: number; viewer: Viewer }[]): [Viewer, PadUpdate][] {
    const { match } = this;
    const { tick } = match;
    const scores = match.scores();
    for (const death of match.deaths()) this.hits.set(death.seat, death.tick);
    return pads.flatMap(({ seat, viewer }): [Viewer, PadUpdate][] => {
      const score = scores[seat] ?? 0;
      const update = { roomId, tick, score, rank: placeOf(score, scores), hitAt: this.hits.get(seat) };
      const last = this.sent.get(seat);
      const gap = last?.score === score && last.rank === update.rank ? GAP.most : GAP.least;
      if (last && tick - last.tick < gap && last.hitAt === update.hitAt) return [];
      this.sent.set(seat, update);
      return [[viewer, update]];
    });
  }
}
