import { isDue, noise, tone } from 'fairground/view';
import type { DragonEvent } from './render/bursts.ts';
import type { DragonScene } from './render/drawing.ts';

/** A sound fades to its faintest over this many of the world's pixels. */
const EARSHOT = 1100;
const FAINTEST = 0.25;
/** In hertz. Each egg's chime is a semitone above the last. */
const FIRST_CHIME = 440;
const WINGBEATS_PER_SECOND = 3;
const DRIPS_PER_SECOND = 0.25;

function chime(
  root: number,
  ratios: number[],
  step: number,
  volume: number,
  wave: OscillatorType = 'triangle',
): void {
  ratios.forEach((ratio, beat) =>
    tone({ frequency: root * ratio, delay: beat * step, duration: 4 * step, volume, wave }),
  );
}

function screech(loudness: number): void {
  tone({ frequency: 900, to: 1900, duration: 0.16, volume: 0.14 * loudness, wave: 'sawtooth' });
  tone({ frequency: 1700, to: 600, delay: 0.14, duration: 0.4, volume: 0.14 * loudness, wave: 'sawtooth' });
}

export function playEvent({ kind, x, y, seat, value = 0 }: DragonEvent, scene: DragonScene): void {
  const near = Math.max(FAINTEST, 1 - Math.hypot(x - scene.camera.x, y - scene.camera.y) / EARSHOT);
  switch (kind) {
    case 'find':
      return chime(784, [1, 1.5], 0.08, 0.2 * near, 'sine');
    case 'ripen':
      return chime(1047, [1, 1.25, 2], 0.09, 0.2, 'sine');
    case 'eat':
      noise({ frequency: 2600, to: 500, duration: 0.1, volume: 0.4 * near });
      return chime(FIRST_CHIME * 2 ** (value / 12), [1, 1.25, 1.5, 2], 0.07, 0.3);
    case 'poison':
      tone({ frequency: 233, to: 62, duration: 0.8, volume: 0.2 * near, wave: 'sawtooth' });
      return tone({ frequency: 247, to: 70, duration: 0.8, volume: 0.2 * near, wave: 'sawtooth' });
    case 'hatch':
      noise({ frequency: 5000, duration: 0.08, volume: 0.4 * near });
      return screech(near);
    case 'screech':
      return screech(0.4);
    case 'bite':
      noise({ frequency: 3200, to: 300, duration: 0.14, volume: 0.6 * near });
      return tone({ frequency: 180, to: 80, duration: 0.2, volume: 0.25 * near });
    case 'fall':
      return chime(330, [1, 0.84, 0.67, 0.5], 0.2, 0.3 * near);
    case 'fire':
      tone({ frequency: 130, to: 55, duration: 0.4, volume: 0.25 * near, wave: 'sawtooth' });
      return noise({ frequency: 2400, to: 300, duration: 0.7, volume: 0.6 * near });
    case 'smoke':
      return noise({ frequency: 700, to: 200, duration: 0.22, volume: 0.35 * near });
    case 'recharge':
      if (seat === scene.seat)
        tone({ frequency: 330, to: 660, duration: 0.16, volume: 0.16, wave: 'triangle' });
      return;
    case 'slay':
      tone({ frequency: 1400, to: 200, duration: 0.3, volume: 0.12 * near, wave: 'sawtooth' });
      return noise({ frequency: 1800, to: 80, duration: 0.6, volume: 0.7 * near });
    case 'scorch':
      return noise({ frequency: 900, to: 80, duration: 0.35, volume: 0.4 * near });
  }
}

/** Wings, and water that drips and echoes. */
export function playCavern({ latest, seconds, elapsed }: DragonScene, speed: number): void {
  if (latest.phase !== 'playing') return;
  if (isDue({ seconds, elapsed }, WINGBEATS_PER_SECOND))
    noise({ frequency: 360, to: 120, duration: 0.2, volume: 0.05 + speed / 1600 });
  if (Math.random() > DRIPS_PER_SECOND * elapsed) return;
  const frequency = 900 + 700 * Math.random();
  for (const echo of [0, 1, 2])
    tone({
      frequency,
      to: 1.6 * frequency,
      delay: 0.22 * echo,
      duration: 0.09,
      volume: 0.07 / 3 ** echo,
      wave: 'sine',
    });
}
