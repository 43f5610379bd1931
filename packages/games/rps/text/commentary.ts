import { describeScores, nameOf } from 'fairground/game';
import { opensCommitment } from '../commitment.ts';
import type { RpsRound, RpsSnapshot } from '../spec.ts';

const COUNTS = ['ONE ...', 'TWO ...'];
const BAR_WIDTH = 20;
const CHOICE_WIDTH = 'downgrade'.length;

/** Whether the round between two snapshots opened the first one's commitment. Undefined if there is none to check. */
export function checkReveal(before: RpsSnapshot | undefined, now: RpsSnapshot): boolean | undefined {
  const { rounds, last } = now.view;
  if (before?.matchId !== now.matchId || before.view.rounds + 1 !== rounds) return undefined;
  const { commitment } = before.view;
  return commitment !== null && last ? opensCommitment(commitment, last) : undefined;
}

function describeRound({ seats, view }: RpsSnapshot, round: RpsRound, mySeat: number | undefined): string {
  const throws = round.moves.map(
    (move, seat) => `${nameOf(seats, seat)} ${move ? `throws ${move.toUpperCase()}` : 'ran out of time'}`,
  );
  let outcome = 'Draw.';
  if (round.winner !== null && mySeat === undefined) outcome = `${nameOf(seats, round.winner)} wins.`;
  else if (round.winner !== null) outcome = round.winner === mySeat ? 'You win.' : 'You lose.';
  return `Round ${view.rounds}: ${throws.join(', ')}. ${outcome} Score: ${describeScores(seats, view.scores)}.`;
}

function describeReveal(holds: boolean, { moves: [, move], salt }: RpsRound): string {
  const proof = `SHA-256 of "${move}:${salt}"`;
  return holds
    ? `  Checked: ${proof} is the commitment.`
    : `  CHECK FAILED: ${proof} is not the commitment. The house changed its move.`;
}

function describeHabits({ view: { habits } }: RpsSnapshot): string[] {
  if (!habits) return [];
  if (habits.length === 0) return ['The expert found no clear habit.'];
  const charts = habits.flatMap(({ text, choices }) => {
    const total = choices.reduce((sum, { count }) => sum + count, 0);
    const bars = choices.map(({ choice, count }) => {
      const bar = '#'.repeat(Math.round((BAR_WIDTH * count) / total));
      return `    ${choice.padEnd(CHOICE_WIDTH)} ${bar.padEnd(BAR_WIDTH)} ${count}`;
    });
    return [`  ${text}`, ...bars];
  });
  return ['Habits that the expert found:', ...charts];
}

/** The count-in, each round, the house's commitments and their checks, and the habits at the end. */
export default function rpsCommentary(
  before: RpsSnapshot | undefined,
  now: RpsSnapshot,
  mySeat?: number,
): string[] {
  const { view, seats } = now;
  const lines: string[] = [];
  const newRound = view.rounds !== before?.view.rounds;
  if (newRound && view.last) {
    lines.push(describeRound(now, view.last, mySeat));
    const holds = checkReveal(before, now);
    if (holds !== undefined) lines.push(describeReveal(holds, view.last));
  }
  if (view.commitment !== null && view.commitment !== before?.view.commitment) {
    lines.push(`The house commits to its next move: ${view.commitment}`);
  }
  for (const [seat, count] of view.counts.entries()) {
    const word = COUNTS[count - 1];
    if (word && (newRound || count !== before.view.counts[seat]))
      lines.push(`${nameOf(seats, seat)}: ${word}`);
    if (now.options.opponent === 'player' && view.thrown[seat] && (newRound || !before.view.thrown[seat])) {
      lines.push(`${nameOf(seats, seat)} has thrown.`);
    }
  }
  return before?.view.habits ? lines : [...lines, ...describeHabits(now)];
}
