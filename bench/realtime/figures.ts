export interface Figure {
  what: string;
  value: number;
  unit: string;
  /** The most that it should be. */
  target?: number;
  /** The least that it should be. */
  least?: number;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)] ?? NaN;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export function isMissed({ value, target, least }: Figure): boolean {
  return (target !== undefined && !(value <= target)) || (least !== undefined && !(value >= least));
}

export function tableRow(figure: Figure): string {
  const { what, value, unit, target, least } = figure;
  const bound = least === undefined ? `at most ${target}` : `at least ${least}`;
  const verdict = (target ?? least) === undefined ? '' : `${bound}${isMissed(figure) ? ', MISSED' : ''}`;
  return `| ${what} | ${Number(value.toPrecision(3))} ${unit} | ${verdict} |`;
}
