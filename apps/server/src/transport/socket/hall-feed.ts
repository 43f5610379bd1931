import { roomsQuerySchema, type RoomPage } from '@fairground/protocol';
import type { Server } from 'socket.io';
import type { Services } from '../services.ts';
import type { SocketViewer } from './socket-viewer.ts';

const UPDATE_MS = 1000;
const FIRST_PAGE = roomsQuerySchema.parse({});
/** A class that arrives at once shares one listing. */
const REUSE_MS = 20;

interface Listed {
  page: RoomPage;
  json: string;
}

/** Sends the first page of rooms to those who watch the hall, at most once a second and only when it has changed. */
export class HallFeed {
  /** What each was last sent, as JSON. */
  private readonly watchers = new Map<SocketViewer, string>();
  private latest: { listed: Promise<Listed>; at: number } | undefined;
  private cancel: (() => void) | undefined;

  constructor(
    private readonly io: Server,
    private readonly services: Services,
  ) {}

  async add(viewer: SocketViewer): Promise<void> {
    this.watchers.set(viewer, '');
    if (!this.cancel) this.wait();
    const { page, json } = await this.current();
    if (!this.watchers.has(viewer)) return;
    this.watchers.set(viewer, json);
    viewer.socket.emit('hall', page);
  }

  remove(viewer: SocketViewer): void {
    this.watchers.delete(viewer);
    if (this.watchers.size > 0) return;
    this.cancel?.();
    this.cancel = undefined;
  }

  private current(): Promise<Listed> {
    const { clock, router } = this.services;
    const at = clock.elapsed();
    if (!this.latest || at - this.latest.at >= REUSE_MS) {
      const listed = router.list(FIRST_PAGE).then((page) => ({ page, json: JSON.stringify(page) }));
      this.latest = { listed, at };
    }
    return this.latest.listed;
  }

  private update({ page, json }: Listed): void {
    const due = [...this.watchers].flatMap(([viewer, sent]) =>
      sent !== json && viewer.isKeepingUp() ? viewer : [],
    );
    for (const viewer of due) this.watchers.set(viewer, json);
    if (due.length > 0) this.io.local.to(due.map((viewer) => viewer.socket.id)).emit('hall', page);
  }

  private wait(): void {
    this.cancel = this.services.clock.after(UPDATE_MS, () => {
      this.wait();
      void this.current().then((listed) => this.update(listed));
    });
  }
}
