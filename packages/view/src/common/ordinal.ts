const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };
const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });

export function ordinal(rank: number): string {
  return `${rank.toLocaleString()}${SUFFIXES[ORDINALS.select(rank)] ?? 'th'}`;
}
