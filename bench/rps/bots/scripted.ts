import { type Move, payoff, toMove } from '../../../packages/games/rps/rules/house/move.ts';
import { ago, anyMove, type Bot, draw, indexOfMost, tally } from './bot.ts';

export function loop(moves: readonly number[]): Bot {
  return () => (mine) => moves[mine.length % moves.length] ?? 0;
}

export function letters(text: string): Bot {
  return loop([...Buffer.from(text)]);
}

export function digitsOf(number: bigint): Bot {
  return loop(Array.from(String(number), Number));
}

/** A loop in which every run of `order` moves occurs once: the worst case for short contexts. */
export function deBruijn(order: number): Bot {
  const moves = Array.from({ length: order }, () => 0);
  const seen = new Set([moves.join('')]);
  while (seen.size < 3 ** order) {
    const stem = moves.slice(1 - order).join('');
    const next = [2, 1, 0].find((move) => !seen.has(stem + move)) ?? 0;
    seen.add(stem + next);
    moves.push(next);
  }
  return loop(moves.slice(0, 3 ** order));
}

/** The move that a bot's next move is measured from. */
export type Anchor = (mine: readonly Move[], theirs: readonly Move[]) => number;

export const ANCHORS = {
  rock: () => 0,
  own: (mine) => ago(mine),
  other: (_, theirs) => ago(theirs),
  sum: (mine, theirs) => ago(mine) + ago(theirs),
  difference: (mine, theirs) => ago(mine) - ago(theirs),
  ownTwo: (mine) => ago(mine) + ago(mine, 2),
  olderSum: (mine, theirs) => ago(mine, 2) + ago(theirs, 2),
  olderOther: (_, theirs) => ago(theirs, 3),
  clock: (mine) => mine.length,
} satisfies Record<string, Anchor>;

/** Steps 0, 1 or 2 from the anchor, with fixed weights. */
export function leaning(anchor: Anchor, weights: readonly number[]): Bot {
  return (random) => (mine, theirs) => anchor(mine, theirs) + draw(random, weights);
}

/** Favours one step from the anchor by `bias`, and picks another at `changeRate` a round. */
export function jumping(anchor: Anchor, bias: number, changeRate: number): Bot {
  return (random) => {
    let step = anyMove(random);
    return (mine, theirs) => {
      if (random() < changeRate) step = anyMove(random);
      return random() < bias ? anchor(mine, theirs) + step : anyMove(random);
    };
  };
}

/** The weights of the steps from the anchor wander a little every round. */
export function drifting(anchor: Anchor, speed: number): Bot {
  return (random) => {
    let weights = [0.5, 0.5, 0.5];
    return (mine, theirs) => {
      weights = weights.map((weight) => Math.min(1, Math.max(0.05, weight + (random() - 0.5) * speed)));
      return anchor(mine, theirs) + draw(random, weights);
    };
  };
}

/** Steps from its own last move by a loss, a draw or a win. */
export function byOutcome(steps: readonly number[]): Bot {
  return () => (mine, theirs) => ago(mine) + (steps[payoff(ago(mine), ago(theirs)) + 1] ?? 0);
}

/** Plays by a random table of the last `depth` rounds. */
export function lookup(depth: number): Bot {
  return (random) => {
    const table = Array.from({ length: 9 ** depth }, () => anyMove(random));
    let key = 0;
    return (mine, theirs) => {
      key = (key * 9 + ago(mine) * 3 + ago(theirs)) % table.length;
      return table[key] ?? 0;
    };
  };
}

/** Plays the total of everything the other side has played. */
export const runningTotal: Bot = () => {
  let total = 0;
  return (_, theirs) => (total = toMove(total + ago(theirs)));
};

/** Steps from the move that one side has played least, breaking ties at random. */
export function rarest(side: 'own' | 'other', step: number): Bot {
  return (random) => {
    const counts = [0, 0, 0];
    return (mine, theirs) => {
      if (mine.length > 0) tally(counts, ago(side === 'own' ? mine : theirs));
      return indexOfMost(counts.map((count) => random() / 2 - count)) + step;
    };
  };
}
