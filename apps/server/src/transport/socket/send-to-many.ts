import type { Server } from 'socket.io';
import { setImmediate } from 'node:timers/promises';
import type { Unsent } from '../unsent.ts';
import type { SocketViewer } from './socket-viewer.ts';

/** Each batch takes a few milliseconds to write. */
const BATCH_BYTES = 2_000_000;
const BATCH_SOCKETS = 200;

/** Sends a large event in batches. Ticks run between them, and if much is unsent, readers get time to catch up. */
export async function sendToMany(
  io: Server,
  unsent: Unsent,
  viewers: SocketViewer[],
  { event, payload, bytes }: { event: string; payload: unknown; bytes: number },
): Promise<void> {
  const size = Math.min(BATCH_SOCKETS, Math.ceil(BATCH_BYTES / bytes));
  for (let at = 0; at < viewers.length; at += size) {
    if (at > 0) await setImmediate().then(() => unsent.ease());
    io.local.to(viewers.slice(at, at + size).map(({ socket }) => socket.id)).emit(event, payload);
  }
}
