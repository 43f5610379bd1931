export const COLORS = {
  dark: '#04030c',
  ember: '#ff8a3d',
  flame: '#ffd75e',
  shell: '#fbf7ee',
  ripe: '#16309c',
  spot: '#ff2e3f',
  shine: '#8fd8ff',
  poison: '#a6f03c',
  hurt: '#ff5470',
  brood: '#d266ff',
  hatched: '#e0a8ff',
  smoke: '#b9b4c9',
  white: '#ffffff',
};

export interface Hide {
  scales: string;
  shade: string;
  wing: string;
  belly: string;
}

const FIRST_HIDE: Hide = { scales: '#f0512e', shade: '#a32330', wing: '#ffa04d', belly: '#ffe0a1' };
const HIDES: Hide[] = [
  FIRST_HIDE,
  { scales: '#dcecff', shade: '#6585c4', wing: '#6fcdff', belly: '#ffffff' },
  { scales: '#f7c331', shade: '#b0701a', wing: '#fff09a', belly: '#fffbe6' },
  { scales: '#ff7fc0', shade: '#b03a86', wing: '#ffc4e4', belly: '#fff0f7' },
];

export function hideOf(seat: number | undefined): Hide {
  return HIDES[seat ?? 0] ?? FIRST_HIDE;
}

/** White when it is laid, and darker all the way, but well short of the ripe blue until the moment it is ripe. */
export function eggColor(ripeness: number): string {
  return ripeness >= 1 ? COLORS.ripe : `hsl(218 ${35 + 25 * ripeness}% ${98 - 40 * ripeness}%)`;
}
