import type { Guess } from './guesses.ts';
import { type Move, MOVES, payoff, toMove } from './move.ts';
import type { Past } from './past.ts';
import type { Precedent } from './precedent.ts';
import type { Tables } from './table.ts';
import { commonest } from './tally.ts';

/** A rival's memory may be anything from a couple of rounds to the whole match. */
const DECAYS = [0.6, 0.8, 0.9, 0.97, 1];

/**
 * A stand-in for a second-guessing player: it scores some guesses against the house's moves, each
 * turned by some steps, and plays whichever has done best lately.
 */
export class Rival {
  /** Its move for the coming round, at each decay. */
  readonly picks: (Move | undefined)[] = DECAYS.map(() => undefined);
  private readonly guesses: readonly Guess[];
  private readonly turns: readonly Move[];
  private readonly options: (Move | undefined)[] = [];
  private readonly scores: Float64Array;

  constructor(guesses: readonly Guess[], turns: readonly Move[]) {
    this.guesses = guesses;
    this.turns = turns;
    this.scores = new Float64Array(guesses.length * turns.length * DECAYS.length);
  }

  /** Scores the round just played, and picks for the next. */
  advance(house: Move): void {
    const { options, scores, picks } = this;
    const best = DECAYS.map(() => -Infinity);
    let option = 0;
    for (const guess of this.guesses) {
      const guessed = guess();
      for (const turn of this.turns) {
        const played = options[option];
        const gain = played === undefined ? 0 : payoff(played, house);
        const next = guessed === undefined ? undefined : toMove(guessed + turn);
        for (let memory = 0; memory < DECAYS.length; memory++) {
          const cell = option * DECAYS.length + memory;
          const score = (scores[cell] ?? 0) * (DECAYS[memory] ?? 1) + gain;
          scores[cell] = score;
          if (next === undefined || score <= (best[memory] ?? 0)) continue;
          best[memory] = score;
          picks[memory] = next;
        }
        options[option++] = next;
      }
    }
  }
}

/** One that bluffs with history matches, one that bluffs with everything, and one that never bluffs. */
export function createRivals(past: Past, tables: Tables, precedents: readonly Precedent[]): Rival[] {
  const { plain, byPlayer, byHouse, byBoth } = tables;
  const counted = [...byPlayer.slice(0, 1), ...byHouse.slice(0, 2), ...byBoth.slice(0, 2)];
  const matching = (side: 'player' | 'house'): Guess[] => [
    ...precedents.map((precedent) => () => precedent[side].latest),
    () => commonest(plain[side][0]),
  ];
  const everything = (side: 'player' | 'house'): Guess[] => [
    ...matching(side),
    ...counted.map((table) => () => commonest(table[side][0])),
    () => past[side](),
  ];
  return [
    new Rival([...matching('house'), ...matching('player')], MOVES),
    new Rival([...everything('house'), ...everything('player')], MOVES),
    new Rival(everything('house'), [1]),
  ];
}
