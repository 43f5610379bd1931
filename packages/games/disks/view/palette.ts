export const COLORS = {
  ground: '#070b1f',
  glow: '#15245c',
  grid: 'rgb(94 150 255 / 0.1)',
  wall: '#8fb4ff',
  goal: '#4dff9a',
  hazard: '#ff4560',
  flame: '#ffb454',
  charge: '#ffe95c',
  white: '#ffffff',
};

/** Far from the goals' green and the hazards' red. Each ship also wears its number. */
const SEAT_COLORS = ['#4fd8ff', '#ffb02e', '#d98cff', '#f4f4f4'];

export function seatColor(seat: number | undefined): string {
  return SEAT_COLORS[seat ?? -1] ?? COLORS.white;
}
