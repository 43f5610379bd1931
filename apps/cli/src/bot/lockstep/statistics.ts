/** Student's t at 97.5%, for 1 to 10 degrees of freedom. */
const FEW_DEGREES = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228];
const NORMAL = 1.96;

export interface Estimate {
  mean: number;
  /** The standard error of the mean. Null for a single value. */
  error: number | null;
}

export function estimate(values: readonly number[]): Estimate {
  const { length } = values;
  const mean = values.reduce((sum, value) => sum + value, 0) / length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, error: length > 1 ? Math.sqrt(squares / (length - 1) / length) : null };
}

/** Beyond the table, the first two terms of Fisher's expansion are right to within 0.002. */
export function criticalT(degrees: number): number {
  const z = NORMAL;
  return (
    FEW_DEGREES[degrees - 1] ??
    z + (z ** 3 + z) / (4 * degrees) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * degrees ** 2)
  );
}

/** A paired t-test at 5%: whether the mean of these differences is further from 0 than chance would put it. */
export function isMoreThanNoise(differences: readonly number[]): boolean {
  const { mean, error } = estimate(differences);
  return error !== null && Math.abs(mean) > criticalT(differences.length - 1) * error;
}

export function formatScore(score: number): string {
  return score.toLocaleString('en', { maximumFractionDigits: Math.abs(score) < 10 ? 2 : 1 });
}

export function formatEstimate({ mean, error }: Estimate): string {
  return error === null ? formatScore(mean) : `${formatScore(mean)} ± ${formatScore(error)}`;
}
