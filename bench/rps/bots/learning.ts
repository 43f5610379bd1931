import { type Move, MOVES, payoff, toMove } from '../../../packages/games/rps/rules/house/move.ts';
import { ago, anyMove, type Bot, draw, indexOfMost, type Random, replyTo, sum, tally } from './bot.ts';

export type View = 'own' | 'other' | 'both';

function symbol(view: View, mine: readonly Move[], theirs: readonly Move[], back: number): number {
  return (view === 'other' ? 0 : ago(mine, back) * 3) + (view === 'own' ? 0 : ago(theirs, back));
}

/** Ways to turn counts of the other side's moves into a move. */
const ANSWERS = {
  best: replyTo,
  beatLikeliest: (counts) => indexOfMost(counts) + 1,
  beatSample: (counts, random) => draw(random, counts) + 1,
  beatNoisy: (counts, random) => indexOfMost(counts.map((count) => count * (0.6 + random()))) + 1,
} satisfies Record<string, (counts: number[], random: Random) => number>;

interface MarkovOptions {
  view?: View;
  decay?: number;
  answer?: keyof typeof ANSWERS;
  /** How several orders are combined: the first that has counts, the most lopsided, or all added up. */
  pool?: 'first' | 'surest' | 'sum';
}

function lopsidedness(counts: number[]): number {
  return (Math.max(...counts) + 1) / (sum(counts) + 3);
}

/** Counts what the other side did after the last few rounds. Order 0 is plain frequency. */
export function markov(orders: readonly number[], options: MarkovOptions = {}): Bot {
  const { view = 'other', decay = 1, answer = 'best', pool = 'first' } = options;
  return (random) => {
    const table = new Map<number, number[]>();
    let rows: number[][] = [];
    return (mine, theirs) => {
      for (const row of rows) tally(row, ago(theirs), decay);
      rows = orders
        .filter((order) => order <= mine.length)
        .map((order) => {
          let key = 1;
          for (let back = 1; back <= order; back++) key = key * 9 + symbol(view, mine, theirs, back);
          const row = table.get(key) ?? [0, 0, 0];
          table.set(key, row);
          return row;
        });
      const known = rows.filter((row) => sum(row) > 0);
      if (pool === 'surest') known.sort((a, b) => lopsidedness(b) - lopsidedness(a));
      if (!known[0]) return anyMove(random);
      const counts =
        pool === 'sum' ? MOVES.map((move) => sum(known.map((row) => (row[move] ?? 0) / sum(row)))) : known[0];
      return ANSWERS[answer](counts, random);
    };
  };
}

/** Answers the other side's favourite move of the last `rounds`. */
export function windowed(rounds: number): Bot {
  return () => (_, theirs) => {
    const counts = [0, 0, 0];
    for (const move of theirs.slice(-rounds)) tally(counts, move);
    return replyTo(counts);
  };
}

/** Expects the other side to repeat its commonest (or, to be contrary, its rarest) rotation. */
export function rotationReader(expects: 'commonest' | 'rarest', decay = 1): Bot {
  return () => {
    const counts = [0, 0, 0];
    return (_, theirs) => {
      if (theirs.length > 1) tally(counts, toMove(ago(theirs) - ago(theirs, 2)), decay);
      return ago(theirs) + indexOfMost(expects === 'rarest' ? counts.map((count) => -count) : counts) + 1;
    };
  };
}

/** Finds the longest earlier stretch like the present one, and beats what came next. */
export function matcher(view: View, maxLength: number, tie: 'latest' | 'earliest' | 'vote' = 'latest'): Bot {
  return (random) => {
    const symbols: number[] = [];
    const runs: number[] = [];
    return (mine, theirs) => {
      if (mine.length === 0) return anyMove(random);
      const now = symbol(view, mine, theirs, 1);
      let longest = 1;
      let votes = [0, 0, 0];
      for (let back = 1; back <= symbols.length; back++) {
        const same = symbols[symbols.length - back] === now;
        const run = same ? Math.min(maxLength, (runs[back - 1] ?? 0) + 1) : 0;
        runs[back - 1] = run;
        if (run < longest) continue;
        if (run > longest || tie === 'earliest') votes = [0, 0, 0];
        longest = run;
        if (tie === 'vote' || !votes.includes(1)) tally(votes, ago(theirs, back));
      }
      symbols.push(now);
      return sum(votes) > 0 ? replyTo(votes) : anyMove(random);
    };
  };
}

/** A one-layer network over the last `depth` rounds, corrected whenever it fails to win. */
export function perceptron(depth: number): Bot {
  return () => {
    const weights = Array.from({ length: depth * 6 }, () => [0, 0, 0]);
    let active: number[][] = [];
    return (mine, theirs) => {
      if (payoff(ago(mine), ago(theirs)) < 1) for (const row of active) tally(row, ago(theirs), 0.98);
      active = weights.filter((_, input) => {
        return ago(input % 6 < 3 ? mine : theirs, Math.floor(input / 6) + 1) === input % 3;
      });
      return indexOfMost(MOVES.map((move) => sum(active.map((row) => row[move] ?? 0)))) + 1;
    };
  };
}
