import { refuse, type Call, type Reply } from '@fairground/protocol';
import { PolledFeed } from './polled-feed.ts';
import type { SocketViewer } from './socket-viewer.ts';

/** Tells each connection that asks which rooms are waiting for its player, whenever that changes. */
export class CallFeed extends PolledFeed {
  protected readonly updateMs = 500;

  add(viewer: SocketViewer): Reply {
    if (!viewer.player) return refuse('token_required');
    this.watch(viewer);
    return { ok: true };
  }

  protected async update(): Promise<void> {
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
}
