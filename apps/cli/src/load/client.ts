import { Link, type ConnectOptions } from '@fairground/client/link';
import {
  peekFrameHead,
  noticeSchema,
  refusedSchema,
  type Refusal,
  type RequestAck,
  type RequestInput,
  type RequestName,
} from '@fairground/protocol';
import { z } from 'zod';
import type { Stats } from './stats.ts';

const CONNECT_MS = 20_000;

const phaseAndTickSchema = z.object({ phase: z.string(), view: z.object({ tick: z.number().optional() }) });

/** The stats are replaced when measuring begins. */
export interface Meter {
  stats: Stats;
}

/**
 * One connection in one room. It reads only the pace and the phase of what it is sent, since rebuilding every snapshot
 * would cost a thousand clients more than sending them costs the server.
 */
export class LoadClient {
  readonly link: Link;
  roomId: string | undefined;
  phase: unknown;
  /** Called once, after the next packet. */
  onNextPacket: (() => void) | undefined;
  private readonly isPlayer: boolean;
  private tick: number | undefined;
  private receivedAt = 0;

  constructor(
    options: ConnectOptions,
    readonly meter: Meter,
  ) {
    this.isPlayer = options.token !== undefined;
    this.link = new Link(options);
    const { socket, statuses } = this.link;
    socket.on('frame', (frame: unknown) => this.receive([frame], this.readFrame));
    socket.on('frames', (frames: unknown) => this.receive([frames].flat(), this.readFrame));
    socket.on('snapshot', (snapshot: unknown) => this.receive([snapshot], this.readSnapshot));
    socket.on('refused', (refused: unknown) => this.fail(refusedSchema.safeParse(refused).data?.error.code));
    socket.on('room:notice', (notice: unknown) => this.fail(noticeSchema.safeParse(notice).data?.code));
    socket.on('disconnect', () => {
      this.phase = undefined;
      if (!this.link.ended) this.fail('disconnected');
    });
    statuses.add(({ state }) => {
      const { roomId } = this;
      if (state !== 'online' || !roomId) return;
      if (this.isPlayer) void this.ask('room:join', { roomId, rejoin: true });
      else void this.ask('room:watch', { roomId });
    });
  }

  async enter<Name extends 'room:create' | 'room:join' | 'room:watch'>(
    name: Name,
    payload: RequestInput<Name>,
  ): Promise<RequestAck<'room:watch'> | Refusal> {
    await this.link.settle(CONNECT_MS);
    const reply: RequestAck<'room:watch'> | Refusal = await this.link.request(name, payload);
    if (reply.ok) this.roomId = reply.roomId;
    return reply;
  }

  /** Counts a refusal, and says whether there was none. */
  async ask<Name extends RequestName>(name: Name, payload: RequestInput<Name>): Promise<boolean> {
    const reply = await this.link.request(name, payload);
    if (!reply.ok) this.fail(reply.error.code);
    return reply.ok;
  }

  /** Says whether it has left the room. A spectator's place goes with its connection. */
  async leave(): Promise<boolean> {
    const { roomId, link } = this;
    const reply = roomId && this.isPlayer ? await link.request('room:leave', { roomId }) : undefined;
    link.end({ state: 'closed' });
    return !reply || reply.ok || reply.error.code === 'room_not_found';
  }

  private fail(code: string = 'invalid_reply'): void {
    this.meter.stats.fail(code);
  }

  private receive(updates: unknown[], read: (update: unknown) => void): void {
    const { counts, timings } = this.meter.stats;
    const now = performance.now();
    const from = this.phase === 'playing' ? this.tick : undefined;
    updates.forEach(read);
    counts.packets++;
    counts.frames += updates.length;
    if (from !== undefined && this.tick !== undefined && this.tick > from) {
      timings[this.isPlayer ? 'playerFrameGap' : 'spectatorFrameGap'].add(now - this.receivedAt);
      if (this.isPlayer) {
        counts.ticks += this.tick - from;
        counts.playMs += now - this.receivedAt;
      }
    }
    if (this.tick !== from) this.receivedAt = now;
    const { onNextPacket } = this;
    this.onNextPacket = undefined;
    onNextPacket?.();
  }

  private readonly readFrame = (frame: unknown): void => {
    const head = typeof frame === 'string' ? peekFrameHead(frame) : undefined;
    if (!head) return this.fail();
    if (head.tables && this.phase !== undefined) this.meter.stats.counts.resyncs++;
    this.tick = head.ticks + (head.tables ? 0 : (this.tick ?? 0));
    for (const [name, value] of head.changes) if (name === 'phase') this.phase = value;
  };

  private readonly readSnapshot = (snapshot: unknown): void => {
    const { data } = phaseAndTickSchema.safeParse(snapshot);
    if (!data) return this.fail();
    this.phase = data.phase;
    this.tick = data.view.tick;
  };
}
