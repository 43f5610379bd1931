import type { Services } from '../services.ts';
import type { SocketViewer } from './socket-viewer.ts';

/** A feed that looks for changes at intervals, for as long as anybody watches it. */
export abstract class PolledFeed {
  /** What each was last sent, as JSON. */
  protected readonly watchers = new Map<SocketViewer, string>();
  protected abstract readonly updateMs: number;
  private isUpdating = false;
  private cancel: (() => void) | undefined;

  constructor(protected readonly services: Services) {}

  remove(viewer: SocketViewer): void {
    if (this.watchers.delete(viewer) && this.watchers.size === 0) this.cancel?.();
  }

  protected watch(viewer: SocketViewer): void {
    if (this.watchers.size === 0) this.wait();
    this.watchers.set(viewer, '');
  }

  protected abstract update(): Promise<void>;

  private wait(): void {
    this.cancel = this.services.clock.after(this.updateMs, () => {
      this.wait();
      if (this.isUpdating) return;
      this.isUpdating = true;
      void this.update().finally(() => (this.isUpdating = false));
    });
  }
}
