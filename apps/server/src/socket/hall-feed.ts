import { roomsQuerySchema, type RoomPage } from '@fairground/protocol';
import type { Server } from 'socket.io';
import { listRooms } from '../rooms/hall.ts';
import type { Services } from '../services.ts';
import type { SocketViewer } from './socket-viewer.ts';

const UPDATE_MS = 1000;
const FIRST_PAGE = roomsQuerySchema.parse({});

/** Sends the first page of rooms to those who watch the hall, at most once a second and only when it has changed. */
export class HallFeed {
  /** What each was last sent, as JSON. */
  private readonly watchers = new Map<SocketViewer, string>();
  private cancel: (() => void) | undefined;

  constructor(
    private readonly io: Server,
    private readonly services: Services,
  ) {}

  add(viewer: SocketViewer): void {
    const page = this.page();
    this.watchers.set(viewer, JSON.stringify(page));
    viewer.socket.emit('hall', page);
    if (!this.cancel) this.wait();
  }

  remove(viewer: SocketViewer): void {
    this.watchers.delete(viewer);
    if (this.watchers.size > 0) return;
    this.cancel?.();
    this.cancel = undefined;
  }

  private page(): RoomPage {
    return listRooms(this.services.directory.all, FIRST_PAGE);
  }

  private wait(): void {
    this.cancel = this.services.clock.after(UPDATE_MS, () => {
      this.wait();
      const page = this.page();
      const json = JSON.stringify(page);
      const due = [...this.watchers].flatMap(([viewer, sent]) =>
        sent !== json && viewer.isKeepingUp() ? viewer : [],
      );
      for (const viewer of due) this.watchers.set(viewer, json);
      if (due.length > 0) this.io.local.to(due.map((viewer) => viewer.socket.id)).emit('hall', page);
    });
  }
}
