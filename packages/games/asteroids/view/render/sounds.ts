import { isDue, noise, tone } from 'fairground/view';
import type { AsteroidsEvent, AsteroidsScene } from './debris.ts';
import { heartbeats } from './heartbeat.ts';
import { isThrusting } from './renderer.ts';

/** A friend's sounds are this much as loud as one's own. */
const FRIEND_SHARE = 0.4;
const RUMBLES_PER_SECOND = 14;
/** Hertz, and whoops a second. */
const SIRENS = { large: { pitch: 520, rate: 4 }, small: { pitch: 1040, rate: 7 } };

function loudness(seat: number | undefined, scene: AsteroidsScene): number {
  return seat === undefined || scene.seat === undefined || seat === scene.seat ? 1 : FRIEND_SHARE;
}

/** Call it once a picture, for as long as a saucer flies. */
export function playSiren(size: keyof typeof SIRENS, clock: { seconds: number; elapsed: number }): void {
  const { pitch, rate } = SIRENS[size];
  if (!isDue(clock, rate)) return;
  const whoop = { duration: 1.5 / rate, volume: 0.13, wave: 'triangle' } as const;
  tone({ ...whoop, frequency: pitch, to: 2.2 * pitch });
  tone({ ...whoop, frequency: 1.4 * pitch, to: 0.6 * pitch, delay: 0.5 / rate });
}

export function playEvent({ kind, seat, value = 0 }: AsteroidsEvent, scene: AsteroidsScene): void {
  const share = loudness(seat, scene);
  switch (kind) {
    case 'rock':
      return noise({ frequency: 26_000 / value, to: 90, duration: 0.35 + value / 55, volume: 0.65 });
    case 'saucer':
      tone({ frequency: 1500, to: 70, duration: 0.6, volume: 0.14, wave: 'sawtooth' });
      return noise({ frequency: 3000, to: 120, duration: 0.8, volume: 0.6 });
    case 'crash':
      tone({ frequency: 140, to: 28, duration: 1.2, volume: 0.4 * share, wave: 'sawtooth' });
      return noise({ frequency: 2200, to: 50, duration: value > 0 ? 1.4 : 2.4, volume: 0.85 * share });
    case 'jump':
      return tone({ frequency: 180, to: 2600, duration: 0.45, volume: 0.2 * share, wave: 'sine' });
    case 'arrive':
      return tone({ frequency: 1900, to: 240, duration: 0.35, volume: 0.18 * share, wave: 'sine' });
    case 'extra':
      for (let ping = 0; ping < 6; ping++)
        tone({ frequency: 2093, duration: 0.1, delay: ping / 9, volume: 0.1 * share });
      return;
    case 'wave':
      return tone({ frequency: 110, to: 440, duration: 0.9, volume: 0.2, wave: 'triangle' });
  }
}

/** The sounds that follow from the picture, not from an event: shots, the engine, sirens and the heartbeat. */
export function createSoundtrack(): (scene: AsteroidsScene) => void {
  let heardShots: Set<number> | undefined;
  let lastBeat: number | undefined;
  return (scene) => {
    const { latest, view } = scene;
    const shots = latest.view.entities.filter((entity) => entity.kind === 'shot');
    const fresh = shots.filter(({ id }) => heardShots && !heardShots.has(id));
    heardShots = new Set(shots.map(({ id }) => id));
    if (latest.phase !== 'playing') return;

    for (const { seat } of fresh) {
      const voice = seat === undefined ? { frequency: 2100, to: 700 } : { frequency: 1250, to: 160 };
      tone({ ...voice, duration: 0.24, volume: 0.12 * loudness(seat, scene) });
    }
    if (isThrusting(scene, scene.seat) && isDue(scene, RUMBLES_PER_SECOND))
      noise({ frequency: 260, duration: 0.3, volume: 0.45 });
    const saucer = view.entities.find((entity) => entity.kind === 'saucer');
    if (saucer) playSiren(saucer.small ? 'small' : 'large', scene);

    const beat = Math.floor(heartbeats(view));
    if (beat !== lastBeat && view.entities.some(({ kind }) => kind === 'rock')) {
      // A square wave, since a laptop's speakers give only the overtones of a note this low.
      tone({ frequency: beat % 2 === 0 ? 65 : 58, duration: 0.28, volume: 0.26 });
    }
    lastBeat = beat;
  };
}
