import { z } from 'zod';
import { rememberedStore } from '../common/store.ts';

export const soundOn = rememberedStore('sound', z.boolean(), true);

const MASTER_VOLUME = 0.5;

interface Output {
  context: AudioContext;
  master: GainNode;
}

let output: Output | undefined;

/** Browsers refuse sound before a gesture, so nothing is built until there has been one. */
function unlock(): void {
  if (!soundOn.get() || !('AudioContext' in window)) return;
  // eslint-disable-next-line browsers/api -- It is read only where the browser has it.
  if ('userActivation' in navigator && !navigator.userActivation.hasBeenActive) return;
  if (!output) {
    const context = new AudioContext();
    const master = new GainNode(context, { gain: MASTER_VOLUME });
    master.connect(context.destination);
    output = { context, master };
  }
  if (output.context.state !== 'running') output.context.resume().catch(() => undefined);
}

/** Call it once, as the page starts. */
export function unlockSoundOnGesture(): void {
  for (const gesture of ['pointerup', 'keydown']) addEventListener(gesture, unlock, { capture: true });
  soundOn.subscribe(() => {
    unlock();
    if (output) output.master.gain.value = soundOn.get() ? MASTER_VOLUME : 0;
  });
}

/** Where to play. Undefined while muted, and before the visitor's first gesture. */
export function audioOutput(): Output | undefined {
  return soundOn.get() && output?.context.state === 'running' ? output : undefined;
}
