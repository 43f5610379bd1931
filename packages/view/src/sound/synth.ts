import { audioOutput } from './output.ts';

export interface Voice {
  /** Hertz. The pitch glides to `to`, if that is given. */
  frequency: number;
  to?: number;
  /** Seconds. */
  duration: number;
  delay?: number;
  /** 0 to 1. */
  volume?: number;
}

const DEFAULT_VOLUME = 0.3;
const ATTACK_SECONDS = 0.005;
/** An exponential ramp cannot reach zero. */
const SILENT = 0.0001;

let hiss: AudioBuffer | undefined;
let mutes = 0;

/** Silences the page until the function that it returns is called. */
export function mute(): () => void {
  mutes++;
  // A view can make a sound as it is taken down.
  return () => void setTimeout(() => mutes--);
}

interface Patch {
  source: AudioScheduledSourceNode;
  pitch: AudioParam;
  last: AudioNode;
}

function play(voice: Voice, build: (context: AudioContext) => Patch): void {
  const output = audioOutput();
  if (!output || mutes > 0) return;
  const { context, master } = output;
  const start = context.currentTime + (voice.delay ?? 0);
  const end = start + voice.duration;
  const { source, pitch, last } = build(context);
  pitch.setValueAtTime(voice.frequency, start);
  if (voice.to) pitch.exponentialRampToValueAtTime(voice.to, end);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(voice.volume ?? DEFAULT_VOLUME, start + ATTACK_SECONDS);
  envelope.gain.exponentialRampToValueAtTime(SILENT, end);
  last.connect(envelope).connect(master);
  source.onended = () => envelope.disconnect();
  source.start(start);
  source.stop(end);
}

/** One note that fades out. It is silent while muted, and before the visitor's first gesture. */
export function tone(voice: Voice & { wave?: OscillatorType }): void {
  play(voice, (context) => {
    const source = new OscillatorNode(context, { type: voice.wave ?? 'square' });
    return { source, pitch: source.frequency, last: source };
  });
}

/** A burst of noise that fades out. `frequency` is the cut-off: low rumbles, high hisses. */
export function noise(voice: Voice): void {
  play(voice, (context) => {
    if (!hiss) {
      hiss = context.createBuffer(1, context.sampleRate, context.sampleRate);
      hiss.copyToChannel(
        Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1),
        0,
      );
    }
    const source = new AudioBufferSourceNode(context, { buffer: hiss, loop: true });
    const filter = new BiquadFilterNode(context, { type: 'lowpass' });
    source.connect(filter);
    return { source, pitch: filter.frequency, last: filter };
  });
}
