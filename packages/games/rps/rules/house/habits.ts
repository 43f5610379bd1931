import { counted } from 'fairground/game';
import { type History, readRounds, type Round } from './history.ts';
import { type Move, MOVES, payoff, toMove } from './move.ts';

const NAMES = ['rock', 'paper', 'scissors'] as const;
/** By how many steps round the circle the move changed. */
const SHIFTS = ['repeat', 'upgrade', 'downgrade'] as const;

type Choice = (typeof NAMES)[number] | (typeof SHIFTS)[number];

export interface Habit {
  after: 'any' | 'win' | 'loss' | 'draw' | 'rock' | 'paper' | 'scissors';
  choices: { choice: Choice; count: number }[];
  text: string;
}

const MAX_HABITS = 3;
/** Strict, because 48 biases are tried on every match and chance alone would pass a looser test. */
const SIGNIFICANCE = 0.002;

/** One question asked of a match: in this situation, which of three things did the player do? */
interface Question {
  after: Habit['after'];
  choices: typeof NAMES | typeof SHIFTS;
}

const QUESTIONS: readonly Question[] = [
  { after: 'any', choices: NAMES },
  { after: 'any', choices: SHIFTS },
  { after: 'win', choices: SHIFTS },
  { after: 'loss', choices: SHIFTS },
  { after: 'draw', choices: SHIFTS },
  { after: 'rock', choices: NAMES },
  { after: 'paper', choices: NAMES },
  { after: 'scissors', choices: NAMES },
];

const OPENINGS: Record<Habit['after'], string> = {
  any: 'Overall',
  win: 'After a win',
  loss: 'After a loss',
  draw: 'After a draw',
  rock: 'After playing rock',
  paper: 'After playing paper',
  scissors: 'After playing scissors',
};

const DEEDS: Record<Choice, string> = {
  rock: 'played rock',
  paper: 'played paper',
  scissors: 'played scissors',
  repeat: 'played the same move again',
  upgrade: 'stepped up (as from rock to paper)',
  downgrade: 'stepped down (as from paper to rock)',
};

interface Throw {
  move: Move;
  previous: Round | undefined;
  /** The odds of each move, given the habits found so far. */
  odds: number[];
}

interface Bias {
  question: Question;
  throws: Throw[];
  choice: Move;
  count: number;
  /** How often the habits found so far would have the player make this choice. */
  expected: number;
  /** Minus the log of the chance of so uneven a count. */
  surprise: number;
}

function applies({ after, choices }: Question, previous: Round | undefined): boolean {
  if (!previous) return after === 'any' && choices === NAMES;
  const result = payoff(previous.player, previous.house);
  const outcome = result > 0 ? 'win' : result < 0 ? 'loss' : 'draw';
  return after === 'any' || after === outcome || after === NAMES[previous.player];
}

function moveFor(question: Question, choice: Move, { previous }: Throw): Move {
  return question.choices === SHIFTS ? toMove((previous?.player ?? 0) + choice) : choice;
}

function countChoice(question: Question, choice: Move, throws: Throw[]): number {
  return throws.filter((one) => one.move === moveFor(question, choice, one)).length;
}

/** Minus the log of the binomial tail from `count` outwards. In logs, as long matches underflow. */
function surpriseOf(count: number, tries: number, rate: number): number {
  if (count < tries * rate) return surpriseOfExcess(tries - count, tries, 1 - rate);
  return surpriseOfExcess(count, tries, rate);
}

function surpriseOfExcess(count: number, tries: number, rate: number): number {
  let logExact = count * Math.log(rate) + (tries - count) * Math.log(1 - rate);
  for (let k = 1; k <= count; k++) logExact += Math.log((tries - count + k) / k);
  let tail = 0;
  for (let k = count, term = 1; k <= tries; k++) {
    tail += term;
    term *= ((tries - k) / (k + 1)) * (rate / (1 - rate));
  }
  return -logExact - Math.log(tail);
}

function biases(question: Question, match: Throw[]): Bias[] {
  const throws = match.filter((one) => applies(question, one.previous));
  const tries = throws.length;
  if (tries === 0) return [];
  return MOVES.flatMap((choice) => {
    const count = countChoice(question, choice, throws);
    const expected =
      throws.reduce((sum, one) => sum + (one.odds[moveFor(question, choice, one)] ?? 0), 0) / tries;
    // A habit departs the same way both from chance and from what stronger habits already explain.
    if ((count / tries - 1 / 3) * (count / tries - expected) <= 0) return [];
    const surprise = Math.min(surpriseOf(count, tries, 1 / 3), surpriseOf(count, tries, expected));
    return [{ question, throws, choice, count, expected, surprise }];
  });
}

/** Folds a habit into the odds, so that it is not found again in other words. */
function explain({ question, throws, choice, count, expected }: Bias): void {
  const rate = (count + 1 / 3) / (throws.length + 1);
  const boost = (rate / (1 - rate)) * ((1 - expected) / expected);
  for (const one of throws) {
    const favoured = moveFor(question, choice, one);
    const weights = one.odds.map((odds, move) => (move === favoured ? odds * boost : odds));
    const total = weights.reduce((sum, weight) => sum + weight);
    one.odds = weights.map((weight) => weight / total);
  }
}

function describe({ question, throws, choice, count }: Bias): Habit {
  const deed = DEEDS[question.choices[choice]];
  const tally = `${counted(count, 'time')} out of ${throws.length}`;
  const words =
    count === 0
      ? `never ${deed} in ${throws.length} chances`
      : `${deed} ${count < throws.length / 3 ? 'only ' : ''}${tally}`;
  return {
    after: question.after,
    choices: MOVES.map((each) => ({
      choice: question.choices[each],
      count: countChoice(question, each, throws),
    })),
    text: `${OPENINGS[question.after]}, ${words}.`,
  };
}

/** The player's clearest habits, strongest first. Play that looks random has none. */
export function findHabits(history: History): Habit[] {
  const match = readRounds(history).map((round, index, rounds): Throw => ({
    move: round.player,
    previous: rounds[index - 1],
    odds: MOVES.map(() => 1 / 3),
  }));
  const found: Bias[] = [];
  while (found.length < MAX_HABITS) {
    const [strongest] = QUESTIONS.filter((each) => found.every(({ question }) => question !== each))
      .flatMap((question) => biases(question, match))
      .filter(({ surprise }) => surprise > -Math.log(SIGNIFICANCE))
      .sort((a, b) => b.surprise - a.surprise);
    if (!strongest) break;
    found.push(strongest);
    explain(strongest);
  }
  return found.map(describe);
}
