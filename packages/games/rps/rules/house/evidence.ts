import type { Source } from './blend.ts';
import { arithmeticGuesses, commonGuesses, type Guess, adaptiveGuesses } from './guesses.ts';
import type { Round } from './history.ts';
import { Phasor } from './mixer.ts';
import { total } from './move.ts';
import { Past } from './past.ts';
import { HistoryMatcher } from './history-matcher.ts';
import { createSimulatedPlayers, type SimulatedPlayer } from './simulated-player.ts';
import { ContextModels, type ContextModel } from './context-model.ts';
import { Tally } from './tally.ts';

/** A guess is judged over the whole match, the last 30 or so rounds, and the last 7. */
const GUESS_DECAYS = [1, 0.97, 0.85];
/** Belief before any evidence, where the plainest model has 1. */
const COMMON_PRIOR = 0.4;
const RARE_PRIOR = 0.08;

interface TrackedGuess {
  guess: Guess;
  prior: number;
  /** How far from the guess the player's move has been. */
  tallies: Tally[];
  phasor: Phasor;
}

function follow(guesses: readonly Guess[], prior: number): TrackedGuess[] {
  return guesses.map((guess) => ({
    guess,
    prior,
    tallies: GUESS_DECAYS.map((decay) => new Tally(decay)),
    phasor: new Phasor(),
  }));
}

/** Everything that might predict the player's next move, in the forms that blends and mixers read. */
export class Evidence {
  private readonly past = new Past();
  private readonly matchers = [
    new HistoryMatcher('player'),
    new HistoryMatcher('house'),
    new HistoryMatcher('both'),
  ];
  private readonly models: ContextModel[];
  private readonly simulated: SimulatedPlayer[];
  private readonly leads: TrackedGuess[];
  private readonly biases: { tally: Tally; phasor: Phasor }[];

  constructor() {
    const { past, matchers } = this;
    const models = new ContextModels();
    this.models = Object.values<ContextModel | ContextModel[]>({ ...models }).flat();
    this.simulated = createSimulatedPlayers(past, models, matchers);
    const rivalGuesses = this.simulated.flatMap(({ picks }) => picks.map((_, index) => () => picks[index]));
    this.leads = [
      ...follow(commonGuesses(past, matchers), COMMON_PRIOR),
      ...follow(arithmeticGuesses(past), RARE_PRIOR),
      ...follow(adaptiveGuesses(past, models, matchers), RARE_PRIOR),
      ...follow(rivalGuesses, RARE_PRIOR),
    ];
    this.biases = this.models
      .flatMap(({ player, house }) => [...player, ...house])
      .map((tally) => ({ tally, phasor: new Phasor() }));
    this.focus();
  }

  sources(): Source[] {
    return [
      ...this.models.flatMap(({ player, prior }) => player.map((counts) => ({ counts, prior }))),
      ...this.leads.flatMap(({ tallies, prior }) => tallies.map((counts) => ({ counts, prior }))),
    ];
  }

  arrows(): Phasor[] {
    return [...this.biases, ...this.leads].map(({ phasor }) => phasor);
  }

  add(round: Round): void {
    for (const model of this.models) model.add(round);
    for (const { tallies } of this.leads) for (const tally of tallies) tally.add(round.player);
    this.past.add(round);
    this.focus();
  }

  /** Prepares for the next round. Each step reads the ones before it. */
  private focus(): void {
    for (const model of this.models) model.focus(this.past);
    for (const matcher of this.matchers) matcher.search(this.past);
    for (const simulation of this.simulated) simulation.advance(this.past.house());
    for (const { guess, tallies, phasor } of this.leads) {
      const move = guess();
      phasor.aimAt(move);
      for (const tally of tallies) tally.focus(move);
    }
    for (const { tally, phasor } of this.biases) {
      phasor.aim(tally.rock, tally.paper, tally.scissors, 1 / (total(tally) + 1));
    }
  }
}
