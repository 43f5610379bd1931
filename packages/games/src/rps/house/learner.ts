import type { Round } from './history.ts';
import { bestReply, type Move, payoff, toMove } from './move.ts';

const COUNT_DECAYS = [1, 0.9, 0.5];
const SCORE_DECAYS = [0.9, 0.97, 0.995, 1];
const RATES = [0.03, 0.1];
const WINDOW = 1000;

interface Context {
  size: number;
  key: (past: Round[]) => number;
  base: (past: Round[]) => number;
}

function contexts(): Context[] {
  const list: Context[] = [];
  const add = (
    depth: number,
    radix: number,
    symbol: (round: Round, base: number) => number,
    base: Context['base'],
  ): void => {
    list.push({
      size: radix ** depth,
      base,
      key: (past) => {
        let key = 0;
        const origin = base(past);
        for (let back = 0; back < depth; back++)
          key = key * radix + symbol(past[back] ?? { player: 0, house: 0 }, origin);
        return key;
      },
    });
  };
  const both = (round: Round, base: number): number =>
    toMove(round.player - base) * 3 + toMove(round.house - base);
  for (let depth = 0; depth <= 4; depth++) {
    add(depth, 9, both, () => 0);
    if (depth > 0)
      add(
        depth,
        3,
        (round) => round.player,
        () => 0,
      );
    if (depth > 0)
      add(
        depth,
        3,
        (round) => round.house,
        () => 0,
      );
    if (depth < 4) add(depth, 9, both, (past) => past[0]?.player ?? 0);
    if (depth < 4) add(depth, 9, both, (past) => past[0]?.house ?? 0);
  }
  return list;
}

export class Learner {
  private readonly past: Round[] = [];
  private readonly tables = contexts().map((context) => ({
    context,
    counts: new Float32Array(context.size * 18),
    at: 0,
    base: 0,
  }));
  private readonly runs = [0, 1, 2].map(() => new Int32Array(WINDOW));
  private readonly totals = new Float64Array(6);
  private readonly inputs = new Float64Array((this.tables.length * 6 + 16) * 3);
  private readonly mixers = RATES.map((rate) => ({
    rate,
    weights: new Float64Array(this.inputs.length),
    squares: new Float64Array(this.inputs.length).fill(1e-3),
    odds: [1 / 3, 1 / 3, 1 / 3],
  }));
  private candidates: number[] = [];
  private readonly boards = SCORE_DECAYS.map((decay) => ({
    decay,
    scores: new Float64Array(24),
    record: 0,
    leader: -1,
  }));

  reply(): Move | undefined {
    const board = this.boards.reduce((best, next) => (next.record > best.record ? next : best));
    const move = this.candidates[board.leader];
    return move === undefined ? undefined : toMove(move);
  }

  learn(round: Round): void {
    for (const board of this.boards) {
      const followed = this.candidates[board.leader];
      if (followed !== undefined) board.record += payoff(followed, round.player);
      let best = 0;
      board.leader = -1;
      this.candidates.forEach((move, i) => {
        const score = (board.scores[i] ?? 0) * board.decay + payoff(move, round.player);
        board.scores[i] = score;
        const standing = score + (i === 0 || i === 3 ? 2 : 0);
        if (standing > best) [best, board.leader] = [standing, i];
      });
    }
    const x = this.inputs;
    for (const { rate, weights, squares, odds } of this.mixers) {
      const error = odds.map((p, move) => (move === round.player ? 1 : 0) - p);
      for (let i = 0; i < x.length; i += 3) {
        for (let turn = 0; turn < 3; turn++) {
          let slope = 0;
          for (let m = 0; m < 3; m++) slope += (x[i + m] ?? 0) * (error[(m + turn) % 3] ?? 0);
          const square = (squares[i + turn] ?? 0) + slope * slope;
          squares[i + turn] = square;
          weights[i + turn] = (weights[i + turn] ?? 0) + (rate * slope) / Math.sqrt(square);
        }
      }
    }
    const sides = [round.player, round.house];
    for (const { counts, at, base } of this.tables) {
      for (let cell = 0; cell < 6; cell++) {
        const seen = toMove((sides[cell % 2] ?? 0) - base);
        for (let m = 0; m < 3; m++) {
          const i = at + cell * 3 + m;
          counts[i] = (counts[i] ?? 0) * (COUNT_DECAYS[cell >> 1] ?? 1) + (m === seen ? 1 : 0);
        }
      }
    }
    sides.forEach((move, side) => (this.totals[side * 3 + move] = (this.totals[side * 3 + move] ?? 0) + 1));
    this.past.unshift(round);
    if (this.past.length > WINDOW) this.past.pop();
    this.predict(round);
  }

  private predict(round: Round): void {
    const x = this.inputs;
    let n = 0;
    const hot = (move: number | undefined): void => {
      for (let m = 0; m < 3; m++) x[n++] = move === undefined ? 0 : (m === move ? 1 : 0) - 1 / 3;
    };
    for (const table of this.tables) {
      table.at = table.context.key(this.past) * 18;
      table.base = table.context.base(this.past);
      for (let i = table.at; i < table.at + 18; i += 3, n += 3) {
        const total = (table.counts[i] ?? 0) + (table.counts[i + 1] ?? 0) + (table.counts[i + 2] ?? 0);
        for (let m = 0; m < 3; m++)
          x[n + ((m + table.base) % 3)] = ((table.counts[i + m] ?? 0) - total / 3) / (total + 1);
      }
    }
    const guesses: number[] = [];
    this.runs.forEach((runs, kind) => {
      let longest = 0;
      let next: Round | undefined;
      for (let lag = 1; lag < this.past.length; lag++) {
        const then = this.past[lag];
        const same =
          (kind === 1 || then?.player === round.player) && (kind === 0 || then?.house === round.house);
        const run = same ? (runs[lag] ?? 0) + 1 : 0;
        runs[lag] = run;
        if (run > longest) {
          longest = run;
          next = this.past[lag - 1];
        }
      }
      hot(next?.player);
      hot(next?.house);
      guesses.push((next?.player ?? 0) + 1, next?.house ?? 0);
    });
    for (let back = 0; back < 3; back++) {
      hot(this.past[back]?.player);
      hot(this.past[back]?.house);
    }
    for (const side of [0, 3]) {
      const totals = [...this.totals.subarray(side, side + 3)];
      hot(totals.indexOf(Math.max(...totals)));
      hot(totals.indexOf(Math.min(...totals)));
    }
    const replies = this.mixers.map((mixer) => {
      const logits = [0, 1, 2].map((m) => {
        let sum = 0;
        for (let i = 0; i < x.length; i += 3) {
          for (let turn = 0; turn < 3; turn++)
            sum += (mixer.weights[i + turn] ?? 0) * (x[i + ((m + 3 - turn) % 3)] ?? 0);
        }
        return sum;
      });
      const powers = logits.map((logit) => Math.exp(logit - Math.max(...logits)));
      const total = powers.reduce((a, b) => a + b);
      mixer.odds = powers.map((power) => power / total);
      return bestReply(powers[0] ?? 0, powers[1] ?? 0, powers[2] ?? 0);
    });
    this.candidates = [...replies, ...guesses].flatMap((move) => [move, move + 1, move + 2]);
  }
}
