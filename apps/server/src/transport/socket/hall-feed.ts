import { roomsQuerySchema, type RoomPage } from '@fairground/protocol';
import type { Server } from 'socket.io';
import type { Lane } from '../../common/queues/work-queue.ts';
import type { Services } from '../services.ts';
import { PolledFeed } from './polled-feed.ts';
import { sendToMany } from './send-to-many.ts';
import type { SocketViewer } from './socket-viewer.ts';

const FIRST_PAGE = roomsQuerySchema.parse({});
/** A class that arrives at once shares one listing. */
const REUSE_MS = 20;

interface Listed {
  page: RoomPage;
  json: string;
}

/** Sends the first page of rooms to those who watch the hall, at most once a second and only when it has changed. */
export class HallFeed extends PolledFeed {
  protected readonly updateMs = 1000;
  private latest: { listed: Promise<Listed>; at: number } | undefined;

  constructor(
    private readonly io: Server,
    services: Services,
  ) {
    super(services);
  }

  async add(viewer: SocketViewer, lane: Lane): Promise<void> {
    this.watch(viewer);
    const { page, json } = await this.current();
    await lane.run(() => {
      if (!this.watchers.has(viewer)) return;
      this.watchers.set(viewer, json);
      viewer.socket.emit('hall', page);
    });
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

  protected async update(): Promise<void> {
    const { page, json } = await this.current();
    const due = [...this.watchers].flatMap(([viewer, sent]) =>
      sent !== json && viewer.isKeepingUp() ? viewer : [],
    );
    for (const viewer of due) this.watchers.set(viewer, json);
    await sendToMany(this.io, this.services.unsent, due, {
      event: 'hall',
      payload: page,
      bytes: json.length,
    });
  }
}
