// What both the rules and the view need. Lengths are in pixels, y points down, and 60 ticks make a second.

export const WIDTH = 760;
export const HEIGHT = 720;

// The inner faces of the walls. The HUD is above the top one.
export const LEFT = 16;
export const RIGHT = WIDTH - LEFT;
export const TOP = 72;

export const COLUMNS = 13;
export const ROWS = 12;
export const BRICK_WIDTH = (RIGHT - LEFT) / COLUMNS;
export const BRICK_HEIGHT = 26;
export const GRID_TOP = TOP + 2 * BRICK_HEIGHT;

// A cell of the grid is one of these, or a digit: the hits that its brick still needs.
export const EMPTY = '.';
export const STEEL = '#';
export const BOMB = '*';

export const PADDLE_Y = HEIGHT - 56;
export const PADDLE_RADIUS = 10;
export const BALL_RADIUS = 8;

export const TIMED_POWERS = ['wide', 'slow', 'laser'] as const;
export const POWERS = [...TIMED_POWERS, 'multiball', 'life'] as const;
export type Power = (typeof POWERS)[number];
export type TimedPower = (typeof TIMED_POWERS)[number];
export const POWER_TICKS: Record<TimedPower, number> = { wide: 900, slow: 600, laser: 480 };

export const BRICK_POINTS = 10;
export const INTRO_TICKS = 100;
export const CLEARED_TICKS = 130;
