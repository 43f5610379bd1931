import { refuse, type Call, type Reply } from '@fairground/protocol';
import type { Services } from '../services.ts';
import type { SocketViewer } from './socket-viewer.ts';

const UPDATE_MS = 500;

/** Tells each connection that asks which rooms are waiting for its player, whenever that changes. */
export class CallFeed {
  /** What each was last sent, as JSON. */
  private readonly watchers = new Map<SocketViewer, string>();
  private cancel: (() => void) | undefined;

  constructor(private readonly services: Pick<Services, 'clock' | 'router'>) {}

  add(viewer: SocketViewer): Reply {
    if (!viewer.player) return refuse('token_required');
    this.watchers.set(viewer, '');
    if (!this.cancel) this.wait();
    return { ok: true };
  }

  remove(viewer: SocketViewer): void {
    this.watchers.delete(viewer);
    if (this.watchers.size > 0) return;
    this.cancel?.();
    this.cancel = undefined;
  }

  private async update(): Promise<void> {
    const byPlayer = new Map<string | undefined, Call[]>();
    for (const { playerId, ...call } of await this.services.router.calls())
      byPlayer.set(playerId, [...(byPlayer.get(playerId) ?? []), call]);
    for (const [viewer, sent] of this.watchers) {
      const calls = byPlayer.get(viewer.player?.id) ?? [];
      const json = JSON.stringify(calls);
      if (json === sent || !viewer.isKeepingUp()) continue;
      this.watchers.set(viewer, json);
      viewer.socket.emit('calls', calls);
    }
  }

  private wait(): void {
    this.cancel = this.services.clock.after(UPDATE_MS, () => {
      this.wait();
      void this.update();
    });
  }
}
