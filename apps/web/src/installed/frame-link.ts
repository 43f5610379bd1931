import { anyActionSchema, cleanText, LIMITS, type PackageView, type Snapshot } from '@fairground/protocol';
import {
  describeError,
  noise,
  toast,
  tone,
  type FrameMessage,
  type PageMessage,
  type ViewProps,
} from '@fairground/view';
import { z } from 'zod';

/** Beyond these, a second, a view's sounds and actions are dropped. */
const PER_SECOND = { sounds: 60, actions: 30 };
const MAX_HEIGHT = 4000;
const MAX_TEXT_LENGTH = { message: 300, stack: 5000 };

function within(least: number, most: number): z.ZodType<number> {
  return z.number().transform((value) => Math.min(most, Math.max(least, value)));
}

const pitch = within(10, 16_000);
const messageSchema: z.ZodType<FrameMessage> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('act'), id: z.int(), action: anyActionSchema }),
  z.object({ type: z.literal('height'), pixels: within(0, MAX_HEIGHT) }),
  z.object({ type: z.literal('error'), message: z.string(), stack: z.string() }),
  z.object({
    type: z.enum(['tone', 'noise']),
    voice: z.object({
      frequency: pitch,
      to: pitch.optional(),
      duration: within(0.01, 3),
      delay: within(0, 3).optional(),
      volume: within(0.001, 0.6).optional(),
      wave: z.enum(['sine', 'square', 'sawtooth', 'triangle']).optional(),
    }),
  }),
]);

export interface ViewError {
  message: string;
  stack: string;
}

interface Listener {
  isSilent: boolean;
  onHeight(pixels: number): void;
  onError(error: ViewError): void;
}

/** The page's end of its link with a view's frame. Nothing that comes over it is trusted. */
export class FrameLink {
  private controls: ViewProps['controls'];
  private readonly port: MessagePort;
  private sentStage: unknown;
  private used = { since: 0, sounds: 0, actions: 0 };

  constructor(
    frame: Window,
    { script, styles }: PackageView,
    private readonly listener: Listener,
  ) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    port1.onmessage = ({ data }: MessageEvent<unknown>) => this.receive(data);
    // A sandboxed frame has no origin to name.
    frame.postMessage({ script, styles }, '*', [port2]);
  }

  setControls(controls: ViewProps['controls']): void {
    this.controls = controls;
  }

  send(message: PageMessage): void {
    this.port.postMessage(message);
  }

  /** Relays a source until the function that it returns is called. */
  follow({ snapshot: first, snapshots, playback }: ViewProps['source']): () => void {
    this.sentStage = first.stage;
    this.send({ type: 'open', snapshot: first, isReplay: playback !== undefined });
    const unsubscribe = snapshots.add((snapshot) => {
      this.send({ type: 'snapshot', snapshot: this.lean(snapshot) });
      this.sentStage = snapshot.stage;
    });
    let request = 0;
    let sentClock = '';
    const relayClock = (nowMs: number): void => {
      request = requestAnimationFrame(relayClock);
      if (!playback) return;
      const { atMs, speed, paused, halt } = playback.state;
      const moments = playback.around(nowMs);
      const clock = [atMs, speed, paused, halt, moments?.atMs].join();
      if (clock === sentClock) return;
      sentClock = clock;
      const around = moments && {
        atMs: moments.atMs,
        from: { ...moments.from, snapshot: this.lean(moments.from.snapshot) },
        to: { ...moments.to, snapshot: this.lean(moments.to.snapshot) },
      };
      this.send({ type: 'clock', state: { atMs, speed, paused, halt }, around });
    };
    if (playback && 'tick' in first.view) relayClock(performance.now());
    return () => {
      unsubscribe();
      cancelAnimationFrame(request);
    };
  }

  close(): void {
    this.port.close();
  }

  private lean(snapshot: Snapshot): Snapshot {
    return snapshot.stage === this.sentStage ? { ...snapshot, stage: undefined } : snapshot;
  }

  private allows(kind: keyof typeof PER_SECOND): boolean {
    const now = performance.now();
    if (now - this.used.since > 1000) this.used = { since: now, sounds: 0, actions: 0 };
    return this.used[kind]++ < PER_SECOND[kind];
  }

  private receive(data: unknown): void {
    const parsed = messageSchema.safeParse(data);
    const message = parsed.data;
    if (!message)
      this.listener.onError({
        message: 'The view gave controls.act, tone or noise something that they do not take.',
        stack: '',
      });
    else if (message.type === 'height') this.listener.onHeight(message.pixels);
    else if (message.type === 'act') void this.act(message);
    else if (message.type === 'error')
      this.listener.onError({
        message: cleanText(message.message.slice(0, MAX_TEXT_LENGTH.message)),
        stack: message.stack.slice(0, MAX_TEXT_LENGTH.stack),
      });
    else if (!this.listener.isSilent && this.allows('sounds'))
      (message.type === 'tone' ? tone : noise)(message.voice);
  }

  private async act({ id, action }: Extract<FrameMessage, { type: 'act' }>): Promise<void> {
    const { controls } = this;
    const isSmall = JSON.stringify(action).length <= LIMITS.gameInputBytes;
    if (!controls || !isSmall || !this.allows('actions')) {
      const error = { code: isSmall ? 'rate_limited' : 'too_large', message: 'The action was not sent.' };
      return this.send({ type: 'reply', id, reply: { ok: false, error } });
    }
    const reply = await controls.act(action);
    if (!reply.ok) toast(describeError(reply.error));
    this.send({ type: 'reply', id, reply });
  }
}
