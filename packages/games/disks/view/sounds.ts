import { isDue, noise, tone } from 'fairground/view';
import type { DiskEvent } from './bursts.ts';
import type { DisksScene } from './ship.ts';

/** A pentatonic scale in hertz, which a streak climbs. */
const SCALE = [523, 587, 659, 784, 880, 1047];
/** A rival's sounds are this much as loud as one's own. */
const RIVAL_SHARE = 0.45;
/** The engine is a short hiss, started this many times a second. */
const PUFFS_PER_SECOND = 12;

function run(notes: number[], step: number, volume: number, wave: OscillatorType): void {
  notes.forEach((frequency, at) => tone({ frequency, delay: at * step, duration: 3 * step, volume, wave }));
}

export function playEvent({ kind, seat, value = 0 }: DiskEvent, scene: DisksScene): void {
  const isRival = seat !== undefined && scene.seat !== undefined && seat !== scene.seat;
  const share = isRival ? RIVAL_SHARE : 1;
  switch (kind) {
    case 'goal': {
      const note = SCALE[value] ?? 1047;
      return run([note, note * 1.5], 0.05, 0.3 * share, 'triangle');
    }
    case 'bounce':
    case 'bump': {
      const volume = Math.min(0.4, 0.08 + value / 1000) * share;
      return tone({ frequency: kind === 'bump' ? 330 : 190, to: 90, duration: 0.12, volume, wave: 'sine' });
    }
    case 'charge':
      return tone({ frequency: 220, to: 1320, duration: 0.5, volume: 0.16 * share, wave: 'sawtooth' });
    case 'smash':
      return noise({ frequency: 4200, to: 400, duration: 0.25, volume: 0.45 * share });
    case 'crash':
      noise({ frequency: 1800, to: 60, duration: value > 0 ? 0.7 : 1.4, volume: 0.8 * share });
      return value > 0 || isRival ? undefined : run([392, 311, 262, 196], 0.18, 0.14, 'square');
    case 'level':
      return run([523, 659, 784, 1047, 1319], 0.07, 0.1, 'square');
  }
}

export function playEngine(scene: DisksScene): void {
  const { latest, seat } = scene;
  if (!isDue(scene, PUFFS_PER_SECOND) || latest.phase !== 'playing') return;
  const own = latest.view.entities.find((entity) => entity.kind === 'ship' && entity.seat === seat);
  if (own?.kind === 'ship' && (own.pushX || own.pushY))
    noise({ frequency: 420, duration: 0.25, volume: 0.16 });
}
