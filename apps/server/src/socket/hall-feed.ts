import { roomsQuerySchema, type RoomPage } from '@fairground/protocol';
import type { Server } from 'socket.io';
import { listRooms } from '../rooms/hall.ts';
import type { Services } from '../services.ts';
import type { SocketViewer } from './socket-viewer.ts';

const UPDATE_MS = 1000;
const FIRST_PAGE = roomsQuerySchema.parse({});
/** A class that arrives at once shares one listing. */
const REUSE_MS = 20;

interface Listed {
  page: RoomPage;
  json: string;
  at: number;
}

/** Sends the first page of rooms to those who watch the hall, at most once a second and only when it has changed. */
export class HallFeed {
  /** What each was last sent, as JSON. */
  private readonly watchers = new Map<SocketViewer, string>();
  private listed: Listed | undefined;
  private cancel: (() => void) | undefined;

  constructor(
    private readonly io: Server,
    private readonly services: Services,
  ) {}

  add(viewer: SocketViewer): void {
    const { page, json } = this.current();
    this.watchers.set(viewer, json);
    viewer.socket.emit('hall', page);
    if (!this.cancel) this.wait();
  }

  remove(viewer: SocketViewer): void {
    this.watchers.delete(viewer);
    if (this.watchers.size > 0) return;
    this.cancel?.();
    this.cancel = undefined;
  }

  private current(): Listed {
    const now = this.services.clock.elapsed();
    if (!this.listed || now - this.listed.at >= REUSE_MS) {
      const page = listRooms(this.services.directory.all, FIRST_PAGE);
      this.listed = { page, json: JSON.stringify(page), at: now };
    }
    return this.listed;
  }

  private wait(): void {
    this.cancel = this.services.clock.after(UPDATE_MS, () => {
      this.wait();
      const { page, json } = this.current();
      const due = [...this.watchers].flatMap(([viewer, sent]) =>
        sent !== json && viewer.isKeepingUp() ? viewer : [],
      );
      for (const viewer of due) this.watchers.set(viewer, json);
      if (due.length > 0) this.io.local.to(due.map((viewer) => viewer.socket.id)).emit('hall', page);
    });
  }
}
