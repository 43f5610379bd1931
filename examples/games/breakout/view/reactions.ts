// The sparks and sounds for each event.
import type { Point } from 'fairground/game';
import { displayFont, noise, tone, type EventOf } from 'fairground/view';
import { BRICK_POINTS, LEFT, POWERS, RIGHT } from '../constants.ts';
import { cellAt } from '../grid.ts';
import { brickColor, GOLD, POWER_STYLES, RED, SEAT_COLORS, VIOLET, WHITE } from './colors.ts';
import type { GameScene, GameSnapshot } from './types.ts';

// In hertz. A chain of bricks climbs this scale.
const SCALE = [523, 587, 659, 784, 880, 1047];
const UPWARDS = -Math.PI / 2;
const SHARDS = 5;
const LABEL_MARGIN = 100;
const FIREWORKS = [
  { x: 170, y: 250, color: SEAT_COLORS[1] },
  { x: 380, y: 180, color: GOLD },
  { x: 590, y: 270, color: SEAT_COLORS[0] },
];

let lastBreakSoundTick = -1;

function playNotes(frequencies: number[], gap: number): void {
  frequencies.forEach((frequency, index) =>
    tone({ frequency, duration: gap * 2, delay: index * gap, volume: 0.13, wave: 'triangle' }),
  );
}

function shake({ effects, reducedMotion }: GameScene, pixels: number): void {
  if (!reducedMotion) effects.shake(pixels);
}

function labelAbove({ effects }: GameScene, { x, y }: Point, text: string, color: string): void {
  const inside = Math.min(Math.max(x, LEFT + LABEL_MARGIN), RIGHT - LABEL_MARGIN);
  effects.label({ x: inside, y: y - 80 }, text, color, displayFont(28), 1.1);
}

function shatter({ effects, reducedMotion }: GameScene, { x, y }: Point, color: string): void {
  effects.sparks({ x, y }, { color, count: 8, speed: 240 });
  if (reducedMotion) return;
  for (let shard = 0; shard < SHARDS; shard++) {
    const offset = shard - (SHARDS - 1) / 2;
    const spin = (Math.random() - 0.5) * 12;
    effects.add({
      x: x + offset * 10,
      y,
      vx: offset * 45,
      vy: -110 * Math.random(),
      seconds: 0.6,
      paint(context, age) {
        context.translate(0, 110 * age * age);
        context.rotate(spin * age);
        context.fillStyle = color;
        context.fillRect(-5, -4, 10, 8);
      },
    });
  }
}

export function react(event: EventOf<GameSnapshot>, scene: GameScene): void {
  const { effects, view } = scene;
  const { seat = 0, value = 0 } = event;
  const seatColor = SEAT_COLORS[seat];
  switch (event.kind) {
    case 'launch':
      effects.ring(event, seatColor, 36);
      return tone({ frequency: 330, to: 660, duration: 0.12, volume: 0.12 });
    case 'return':
      effects.sparks(event, { color: seatColor, count: 8, speed: 220, heading: UPWARDS, spread: 2 });
      return tone({ frequency: 262, to: 330, duration: 0.09, volume: 0.18, wave: 'triangle' });
    case 'bounce':
      effects.ring(event, VIOLET, 22, 0.25);
      return tone({ frequency: 196, duration: 0.05, volume: 0.1, wave: 'triangle' });
    case 'crack':
      effects.sparks(event, { color: WHITE, count: 7, speed: 180 });
      return noise({ frequency: 4000, duration: 0.06, volume: 0.12 });
    case 'break': {
      shatter(scene, event, brickColor(view.level, cellAt(event.x, event.y) ?? 0));
      if (value > BRICK_POINTS) effects.label(event, `+${value}`, seatColor, displayFont(24));
      // A bomb breaks many bricks in one tick, and their notes would add up.
      if (event.tick === lastBreakSoundTick) return;
      lastBreakSoundTick = event.tick;
      return tone({
        frequency: SCALE[value / BRICK_POINTS - 1],
        duration: 0.13,
        volume: 0.07,
        wave: 'square',
      });
    }
    case 'blast':
      effects.ring(event, GOLD, 110);
      effects.sparks(event, { color: GOLD, count: 24, speed: 420 });
      shake(scene, 7);
      return noise({ frequency: 900, to: 90, duration: 0.4, volume: 0.25 });
    case 'shoot':
      return tone({ frequency: 1300, to: 350, duration: 0.1, volume: 0.05, wave: 'sawtooth' });
    case 'power': {
      const { name, color } = POWER_STYLES[POWERS[value]];
      effects.ring(event, color, 80);
      labelAbove(scene, event, name.toUpperCase(), color);
      return playNotes([659, 880, 1319], 0.06);
    }
    case 'miss':
      effects.sparks(event, { color: RED, count: 30, speed: 400, heading: UPWARDS, spread: 2.4 });
      labelAbove(scene, event, 'BALL LOST', RED);
      if (scene.seat === undefined || scene.seat === seat) shake(scene, 11);
      return tone({ frequency: 300, to: 55, duration: 0.55, volume: 0.14, wave: 'sawtooth' });
    case 'level':
      return playNotes([392, 523, 659], 0.11);
    case 'clear':
      labelAbove(scene, { x: event.x, y: event.y + 30 }, `BONUS ${value}`, seatColor);
      for (const firework of FIREWORKS) {
        effects.sparks(firework, { color: firework.color, count: 36, speed: 340, seconds: 1.3 });
        effects.ring(firework, firework.color, 120, 0.9);
      }
      return playNotes(SCALE, 0.09);
  }
}
