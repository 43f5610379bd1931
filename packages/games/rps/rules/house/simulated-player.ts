import type { Guess } from './guesses.ts';
import { type Move, MOVES, payoff, toMove } from './move.ts';
import type { Past } from './past.ts';
import type { HistoryMatcher } from './history-matcher.ts';
import type { ContextModels } from './context-model.ts';
import { commonest } from './tally.ts';

/** A simulated player's memory may be anything from a couple of rounds to the whole match. */
const DECAYS = [0.6, 0.8, 0.9, 0.97, 1];

/**
 * A stand-in for a second-guessing player: it scores some guesses against the house's moves, each
 * turned by some steps, and plays whichever has done best lately.
 */
export class SimulatedPlayer {
  /** Its move for the coming round, at each decay. */
  readonly picks: (Move | undefined)[] = DECAYS.map(() => undefined);
  private readonly options: (Move | undefined)[] = [];
  private readonly scores: Float64Array;

  constructor(
    private readonly guesses: readonly Guess[],
    private readonly turns: readonly Move[],
  ) {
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
export function createSimulatedPlayers(
  past: Past,
  models: ContextModels,
  matchers: readonly HistoryMatcher[],
): SimulatedPlayer[] {
  const { plain, byPlayer, byHouse, byBoth } = models;
  const counted = [...byPlayer.slice(0, 1), ...byHouse.slice(0, 2), ...byBoth.slice(0, 2)];
  const matching = (side: 'player' | 'house'): Guess[] => [
    ...matchers.map((matcher) => () => matcher[side].latest),
    () => commonest(plain[side][0]),
  ];
  const everything = (side: 'player' | 'house'): Guess[] => [
    ...matching(side),
    ...counted.map((model) => () => commonest(model[side][0])),
    () => past[side](),
  ];
  return [
    new SimulatedPlayer([...matching('house'), ...matching('player')], MOVES),
    new SimulatedPlayer([...everything('house'), ...everything('player')], MOVES),
    new SimulatedPlayer(everything('house'), [1]),
  ];
}
