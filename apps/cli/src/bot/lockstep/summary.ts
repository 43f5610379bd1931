import type { Seed } from '@fairground/engine';
import { counted } from '@fairground/protocol';
import { estimate, formatEstimate, formatScore, isMoreThanNoise } from './statistics.ts';

const WORST_SHOWN = 3;

/** One match in a report. */
export interface MatchReport {
  seed: Seed;
  score: number;
  /** Game time, for a real-time game. */
  seconds?: number;
  /** Why the bot lost the match, if it failed. */
  error?: string;
  /** With `--versus` or `--compare`: the same for the second bot. */
  other?: { score: number; error?: string };
  /** With `--versus`. */
  outcome?: 'won' | 'drawn' | 'lost';
}

/** What the two bots are called, and how they met. */
export interface Contenders {
  names: string[];
  mode: 'alone' | 'versus' | 'compare';
}

export function describeMatch(
  { seed, score, error, other, outcome }: MatchReport,
  { names: [own, second] }: Contenders,
): string {
  const scores = other
    ? `${own} ${formatScore(score)}, ${second} ${formatScore(other.score)}`
    : formatScore(score);
  const failures = [
    error && `${other ? `${own} lost it` : 'Lost'}. ${error}`,
    other?.error && `${second} lost it. ${other.error}`,
  ];
  return [`seed ${seed}: ${scores}${outcome ? ` (${outcome})` : ''}`, ...failures.filter(Boolean)].join(
    ' - ',
  );
}

export function differencesOf(matches: MatchReport[]): number[] {
  return matches.map(({ score, other }) => score - (other?.score ?? 0));
}

function describeDifference(differences: number[], { names: [own, second] }: Contenders): string {
  const { mean } = estimate(differences);
  if (differences.every((difference) => difference === 0)) return 'They did exactly as well on every seed.';
  if (differences.length === 1) return 'One match cannot tell them apart. Raise --matches.';
  return isMoreThanNoise(differences)
    ? `${mean > 0 ? own : second} is better: that is more than noise (a paired t-test, at 5%).`
    : 'That could be noise. Raise --matches to see a small difference.';
}

export function worstOf(matches: MatchReport[]): MatchReport[] {
  const worth = ({ score, other }: MatchReport): number => score - (other?.score ?? 0);
  return matches
    .toSorted((a, b) => Number(!!b.error) - Number(!!a.error) || worth(a) - worth(b))
    .slice(0, WORST_SHOWN);
}

export function summarize(matches: MatchReport[], contenders: Contenders): string[] {
  const { names, mode } = contenders;
  const over = `over ${counted(matches.length, 'match', 'matches')}${matches.length > 1 ? ' (± is the standard error)' : ''}`;
  const lines = [
    `Mean score${mode === 'alone' ? '' : ` of ${names[0]}`}: ${formatEstimate(estimate(matches.map(({ score }) => score)))}, ${over}.`,
  ];
  if (mode !== 'alone')
    lines.push(
      `Mean score of ${names[1]}: ${formatEstimate(estimate(matches.map(({ other }) => other?.score ?? 0)))}.`,
    );
  if (mode === 'compare') {
    const differences = differencesOf(matches);
    lines.push(
      `Difference: ${formatEstimate(estimate(differences))}. ${describeDifference(differences, contenders)}`,
    );
  }
  if (mode === 'versus') {
    const count = (wanted: MatchReport['outcome']): number =>
      matches.filter(({ outcome }) => outcome === wanted).length;
    const points = matches.map(({ outcome }) => Number(outcome === 'won') - Number(outcome === 'lost'));
    lines.push(
      `${names[0]} won ${count('won')}, drew ${count('drawn')} and lost ${count('lost')}. ${describeDifference(points, contenders)}`,
    );
  }
  const failed = matches.filter(({ error }) => error).length;
  if (failed > 0) lines.push(`${names[0]} lost ${counted(failed, 'match', 'matches')} by failing.`);
  const worst = worstOf(matches).map(
    ({ seed, score, other }) =>
      `${seed} (${formatScore(score)}${other ? ` against ${formatScore(other.score)}` : ''})`,
  );
  if (matches.length > 1) lines.push(`Worst seeds: ${worst.join(', ')}.`);
  return lines;
}
