// The frame's end of its link with the page. A frame gets no gestures of its own on the TV, so the page plays its sounds.
import type { Voice } from '../sound/synth.ts';
import type { FrameMessage } from './messages.ts';

let port: MessagePort | undefined;

export function linkToPage(given: MessagePort): void {
  port = given;
}

export function tellPage(message: FrameMessage): void {
  port?.postMessage(message);
}

/** One note that fades out. It is silent while the player has muted the arcade. */
export function tone(voice: Voice & { wave?: OscillatorType }): void {
  tellPage({ type: 'tone', voice });
}

/** A burst of noise that fades out. `frequency` is the cut-off: low rumbles, high hisses. */
export function noise(voice: Voice): void {
  tellPage({ type: 'noise', voice });
}
