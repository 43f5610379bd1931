import { bestReply, heaviest, type Move, type Odds } from './move.ts';

/**
 * Fading counts of moves, kept apart for each context and measured in steps from an anchor move.
 * `rock`, `paper` and `scissors` are the counts that bear on the coming round.
 */
export class Tally implements Odds {
  rock = 0;
  paper = 0;
  scissors = 0;
  private readonly counts: Float32Array;
  private readonly decay: number;
  private row = 0;
  private anchor: Move | undefined;

  constructor(decay: number, contexts = 1) {
    this.counts = new Float32Array(contexts * 3);
    this.decay = decay;
  }

  /** Selects the next round's context. With no anchor, the round is not counted. */
  focus(anchor: Move | undefined, context = 0): void {
    this.anchor = anchor;
    this.row = context * 3;
    if (anchor === undefined) {
      this.rock = this.paper = this.scissors = 0;
      return;
    }
    this.rock = this.counts[this.row + ((3 - anchor) % 3)] ?? 0;
    this.paper = this.counts[this.row + ((4 - anchor) % 3)] ?? 0;
    this.scissors = this.counts[this.row + ((5 - anchor) % 3)] ?? 0;
  }

  add(move: Move): void {
    const { anchor, counts, decay, row } = this;
    if (anchor === undefined) return;
    counts[row + ((3 - anchor) % 3)] = this.rock * decay + (move === 0 ? 1 : 0);
    counts[row + ((4 - anchor) % 3)] = this.paper * decay + (move === 1 ? 1 : 0);
    counts[row + ((5 - anchor) % 3)] = this.scissors * decay + (move === 2 ? 1 : 0);
  }
}

function isEven({ rock, paper, scissors }: Odds): boolean {
  return rock === paper && paper === scissors;
}

export function commonest(odds: Odds): Move | undefined {
  return isEven(odds) ? undefined : heaviest(odds.rock, odds.paper, odds.scissors);
}

export function rarest(odds: Odds): Move | undefined {
  return isEven(odds) ? undefined : heaviest(-odds.rock, -odds.paper, -odds.scissors);
}

export function answer(odds: Odds): Move | undefined {
  return isEven(odds) ? undefined : bestReply(odds.rock, odds.paper, odds.scissors);
}
