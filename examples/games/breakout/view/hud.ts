// A phone shows the field at less than half size, so no text here is under 24 pixels.
import { displayFont, fill, writeCentred, type Context } from 'fairground/view';
import {
  CLEARED_TICKS,
  INTRO_TICKS,
  LEFT,
  PADDLE_Y,
  POWER_TICKS,
  RIGHT,
  TIMED_POWERS,
  WIDTH,
} from '../constants.ts';
import { LEVELS } from '../levels.ts';
import { faded, GOLD, NIGHT, POWER_STYLES, SEAT_COLORS, VIOLET, WHITE } from './colors.ts';
import { fillHeart, traceBox } from './shapes.ts';
import { capsuleSprite } from './sprites.ts';
import type { GameScene } from './types.ts';

const HUD_Y = 31;
const HEART_SIZE = 12;
const POWER_SPACING = 60;
const POWER_BAR_WIDTH = 48;
const BANNER_Y = 490;
const BANNER_HEIGHT = 124;
const FADE_TICKS = 14;
const HINT_MARGIN = 125;
const MAX_NAME_LETTERS = 7;

function drawLevel(context: Context, level: number): void {
  writeCentred(context, `LEVEL ${level}`, { x: WIDTH / 2, y: HUD_Y - 4 }, displayFont(28), WHITE);
  LEVELS.forEach((_, index) => {
    traceBox(context, 13, 6, 3, { x: WIDTH / 2 + (index - (LEVELS.length - 1) / 2) * 17, y: HUD_Y + 20 });
    fill(context, index < level ? GOLD : faded(VIOLET, 0.3));
  });
}

/** Seat 0 reads from the left edge inwards, and seat 1 from the right. */
function drawSeat(context: Context, seat: number, { view, density }: GameScene): void {
  const xAt = (inset: number): number => (seat === 0 ? LEFT + inset : RIGHT - inset);
  const lives = view.lives[seat];
  const color = lives > 0 ? SEAT_COLORS[seat] : faded(SEAT_COLORS[seat], 0.35);
  fillHeart(context, { x: xAt(18), y: HUD_Y + 1 }, HEART_SIZE, color);
  writeCentred(context, `${lives}`, { x: xAt(54), y: HUD_Y + 1 }, displayFont(32), color);

  const active = TIMED_POWERS.filter((power) => view.powers[seat][power] > view.tick);
  active.forEach((power, index) => {
    const x = xAt(110 + index * POWER_SPACING);
    const share = Math.min(1, (view.powers[seat][power] - view.tick) / POWER_TICKS[power]);
    capsuleSprite(power).drawSharp(context, density, x, HUD_Y - 5);
    context.fillStyle = POWER_STYLES[power].color;
    context.fillRect(x - POWER_BAR_WIDTH / 2, HUD_Y + 17, POWER_BAR_WIDTH * share, 6);
  });
}

function drawBricksLeft(context: Context, bricks: string): void {
  const count = bricks.replace(/[.#]/g, '').length;
  traceBox(context, 34, 18, 4, { x: RIGHT - 20, y: HUD_Y });
  fill(context, VIOLET);
  writeCentred(context, `${count}`, { x: RIGHT - 70, y: HUD_Y + 1 }, displayFont(30), VIOLET);
}

function drawHint(context: Context, { view, seat }: GameScene): void {
  const ball = view.entities.find((entity) => entity.kind === 'ball' && entity.held && entity.seat === seat);
  if (!ball || seat === undefined) return;
  const text = view.status === 'playing' ? 'FIRE TO LAUNCH' : view.lives.length > 1 ? 'YOU' : '';
  const x = Math.min(Math.max(ball.x, LEFT + HINT_MARGIN), RIGHT - HINT_MARGIN);
  writeCentred(context, text, { x, y: PADDLE_Y - 54 }, displayFont(24), SEAT_COLORS[seat]);
}

/** The page's scores are all in one colour, so this says whose paddle is whose. */
function drawNames(context: Context, { view, snapshot }: GameScene): void {
  for (const paddle of view.entities) {
    if (paddle.kind !== 'paddle') continue;
    const name = [...(snapshot.seats.at(paddle.seat)?.name ?? '')].slice(0, MAX_NAME_LETTERS).join('');
    const at = { x: paddle.x, y: PADDLE_Y + 32 };
    writeCentred(context, name, at, displayFont(24), faded(SEAT_COLORS[paddle.seat], 0.6));
  }
}

function drawBanner(context: Context, small: string, large: string, opacity: number): void {
  const top = BANNER_Y - BANNER_HEIGHT / 2;
  context.globalAlpha = Math.min(Math.max(opacity, 0), 1);
  context.fillStyle = faded(NIGHT, 0.8);
  context.fillRect(LEFT, top, RIGHT - LEFT, BANNER_HEIGHT);
  for (const y of [top, top + BANNER_HEIGHT]) {
    for (let x = LEFT + 14; x < RIGHT; x += 28) {
      traceBox(context, 7, 7, 3.5, { x, y });
      fill(context, GOLD);
    }
  }
  writeCentred(context, small, { x: WIDTH / 2, y: BANNER_Y - 30 }, displayFont(26), GOLD);
  writeCentred(context, large, { x: WIDTH / 2, y: BANNER_Y + 22 }, displayFont(56), '#b03cff');
  writeCentred(context, large, { x: WIDTH / 2, y: BANNER_Y + 18 }, displayFont(56), WHITE);
  context.globalAlpha = 1;
}

function drawStatus(context: Context, { view, snapshot }: GameScene): void {
  // The page puts its own words over a match that has not begun, is paused or is over.
  if (snapshot.phase !== 'playing' || view.status === 'playing') return;
  const elapsed = view.tick - view.statusTick;
  const duration = view.status === 'intro' ? INTRO_TICKS : CLEARED_TICKS;
  const opacity = Math.min(elapsed, duration - elapsed) / FADE_TICKS;
  if (view.status === 'intro') {
    drawBanner(
      context,
      `LEVEL ${view.level} OF ${LEVELS.length}`,
      LEVELS[view.level - 1].name.toUpperCase(),
      opacity,
    );
  } else if (view.level === LEVELS.length) {
    drawBanner(context, 'EVERY WALL IS DOWN', 'YOU BROKE OUT!', opacity);
  } else {
    drawBanner(context, `LEVEL ${view.level}`, 'CLEARED!', opacity);
  }
}

export function drawHud(context: Context, scene: GameScene): void {
  const { view } = scene;
  drawLevel(context, view.level);
  view.lives.forEach((_, seat) => drawSeat(context, seat, scene));
  if (view.lives.length === 1) drawBricksLeft(context, view.bricks);
  else drawNames(context, scene);
  drawHint(context, scene);
  drawStatus(context, scene);
}
