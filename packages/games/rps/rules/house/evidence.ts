import type { Source } from './blend.ts';
import { arithmeticGuesses, commonGuesses, type Guess, studentGuesses } from './guesses.ts';
import type { Round } from './history.ts';
import { Arrow } from './mixer.ts';
import { total } from './move.ts';
import { Past } from './past.ts';
import { Precedent } from './precedent.ts';
import { createRivals, type Rival } from './rival.ts';
import { createTables, type Table } from './table.ts';
import { Tally } from './tally.ts';

/** A guess is judged over the whole match, the last 30 or so rounds, and the last 7. */
const GUESS_DECAYS = [1, 0.97, 0.85];
/** Belief before any evidence, where the plainest table has 1. */
const COMMON_PRIOR = 0.4;
const RARE_PRIOR = 0.08;

interface Lead {
  guess: Guess;
  prior: number;
  /** How far from the guess the player's move has been. */
  tallies: Tally[];
  arrow: Arrow;
}

function follow(guesses: readonly Guess[], prior: number): Lead[] {
  return guesses.map((guess) => ({
    guess,
    prior,
    tallies: GUESS_DECAYS.map((decay) => new Tally(decay)),
    arrow: new Arrow(),
  }));
}

/** Everything that might foretell the player's next move, in the forms that blends and mixers read. */
export class Evidence {
  private readonly past = new Past();
  private readonly precedents = [new Precedent('player'), new Precedent('house'), new Precedent('both')];
  private readonly tables: Table[];
  private readonly rivals: Rival[];
  private readonly leads: Lead[];
  private readonly leanings: { tally: Tally; arrow: Arrow }[];

  constructor() {
    const { past, precedents } = this;
    const tables = createTables();
    this.tables = Object.values<Table | Table[]>({ ...tables }).flat();
    this.rivals = createRivals(past, tables, precedents);
    const rivalGuesses = this.rivals.flatMap(({ picks }) => picks.map((_, index) => () => picks[index]));
    this.leads = [
      ...follow(commonGuesses(past, precedents), COMMON_PRIOR),
      ...follow(arithmeticGuesses(past), RARE_PRIOR),
      ...follow(studentGuesses(past, tables, precedents), RARE_PRIOR),
      ...follow(rivalGuesses, RARE_PRIOR),
    ];
    this.leanings = this.tables
      .flatMap(({ player, house }) => [...player, ...house])
      .map((tally) => ({ tally, arrow: new Arrow() }));
    this.focus();
  }

  sources(): Source[] {
    return [
      ...this.tables.flatMap(({ player, prior }) => player.map((counts) => ({ counts, prior }))),
      ...this.leads.flatMap(({ tallies, prior }) => tallies.map((counts) => ({ counts, prior }))),
    ];
  }

  arrows(): Arrow[] {
    return [...this.leanings, ...this.leads].map(({ arrow }) => arrow);
  }

  add(round: Round): void {
    for (const table of this.tables) table.add(round);
    for (const { tallies } of this.leads) for (const tally of tallies) tally.add(round.player);
    this.past.add(round);
    this.focus();
  }

  /** Turns to the coming round. Each step reads the ones before it. */
  private focus(): void {
    for (const table of this.tables) table.focus(this.past);
    for (const precedent of this.precedents) precedent.search(this.past);
    for (const rival of this.rivals) rival.advance(this.past.house());
    for (const { guess, tallies, arrow } of this.leads) {
      const move = guess();
      arrow.aimAt(move);
      for (const tally of tallies) tally.focus(move);
    }
    for (const { tally, arrow } of this.leanings) {
      arrow.aim(tally.rock, tally.paper, tally.scissors, 1 / (total(tally) + 1));
    }
  }
}
