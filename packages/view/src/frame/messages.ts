// What the page and an installed game's frame say to each other, over a MessagePort.
import type { Action, Reply, Snapshot } from '@fairground/protocol';
import type { MonitorMode } from '../common/monitor-mode.ts';
import type { ReplayClock } from '../match/source.ts';
import type { Voice } from '../sound/synth.ts';

/** A snapshot's `stage` is left out while it is the same as in the one before. */
export type PageMessage =
  /** Begins a new source. */
  | { type: 'open'; snapshot: Snapshot; isReplay: boolean }
  | { type: 'snapshot'; snapshot: Snapshot }
  /** `height` is what the window has room for, in pixels. With `fills`, the view must fill its frame. */
  | {
      type: 'look';
      seat: number | undefined;
      accent: string;
      height: number;
      fills: boolean;
      monitor: MonitorMode | undefined;
    }
  | { type: 'clock'; state: Omit<ReplayClock['state'], 'take'>; around: ReturnType<ReplayClock['around']> }
  | { type: 'reply'; id: number; reply: Reply };

/** They come from an author's code, so the page checks each. */
export type FrameMessage =
  | { type: 'act'; id: number; action: Action }
  | { type: 'height'; pixels: number }
  | { type: 'tone' | 'noise'; voice: Voice & { wave?: OscillatorType } }
  | { type: 'error'; message: string; stack: string };
