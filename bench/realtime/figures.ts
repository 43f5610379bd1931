export interface Figure {
  what: string;
  value: number;
  unit: string;
  /** The most that it should be. */
  target?: number;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)] ?? NaN;
}

export function isMissed({ value, target }: Figure): boolean {
  return target !== undefined && !(value <= target);
}

export function tableRow(figure: Figure): string {
  const { what, value, unit, target } = figure;
  const verdict = target === undefined ? '' : `${target} ${unit}${isMissed(figure) ? ', MISSED' : ''}`;
  return `| ${what} | ${Number(value.toPrecision(3))} ${unit} | ${verdict} |`;
}
