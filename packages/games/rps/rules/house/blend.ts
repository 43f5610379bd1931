import { evenOdds, type Move, type Odds, total, weightOf } from './move.ts';

/** Counts of the player's moves, and how much they are believed before any evidence. */
export interface Source {
  counts: Odds;
  prior: number;
}

/** Added to every count, so that a few sightings are not taken for certainty. */
const SMOOTHING = 0.6;

/**
 * A Bayesian average of the sources, which finds the one that fits within a few rounds. Each round
 * a share of the belief goes back to the priors, so that a change of plan is noticed (fixed share).
 */
export class Blend {
  readonly odds = evenOdds();
  private readonly members: { counts: Odds; prior: number; belief: number }[];
  private readonly share: number;

  constructor(sources: readonly Source[], share: number) {
    const sum = sources.reduce((all, { prior }) => all + prior, 0);
    this.members = sources.map(({ counts, prior }) => ({ counts, prior: prior / sum, belief: prior / sum }));
    this.share = share;
  }

  predict(): void {
    let rock = 0;
    let paper = 0;
    let scissors = 0;
    for (const { counts, belief } of this.members) {
      const weight = belief / (total(counts) + 3 * SMOOTHING);
      rock += weight * (counts.rock + SMOOTHING);
      paper += weight * (counts.paper + SMOOTHING);
      scissors += weight * (counts.scissors + SMOOTHING);
    }
    Object.assign(this.odds, { rock, paper, scissors });
  }

  learn(move: Move): void {
    const kept = (1 - this.share) / weightOf(this.odds, move);
    for (const member of this.members) {
      const chance = (weightOf(member.counts, move) + SMOOTHING) / (total(member.counts) + 3 * SMOOTHING);
      member.belief = member.belief * chance * kept + member.prior * this.share;
    }
  }
}
