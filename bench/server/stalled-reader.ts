import { randomBytes } from 'node:crypto';
import { get } from 'node:http';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { PROTOCOL_VERSION } from '../../packages/protocol/src/index.ts';

const KEEP_ALIVE_MS = 3000;
const [FINAL_TEXT, MASKED] = [0x81, 0x80];
/** Socket.IO's packet types, as they stand on the wire. */
const [PONG, CONNECT, EVENT] = ['3', '40', '42'];

export function upgrade(url: string): Promise<Duplex> {
  const headers = {
    connection: 'upgrade',
    upgrade: 'websocket',
    'sec-websocket-version': '13',
    'sec-websocket-key': randomBytes(16).toString('base64'),
  };
  return new Promise((resolve, reject) => {
    get(`${url}socket.io/?EIO=4&transport=websocket`, { headers })
      .on('upgrade', (_response, socket) => resolve(socket))
      .on('error', reject);
  });
}

/** Connects over a raw WebSocket, and gives the function that sends a packet. */
export async function connectRaw(socket: Duplex): Promise<(text: string) => boolean> {
  // Each message is under 126 bytes, and a mask of zeros leaves it as it is.
  const send = (text: string): boolean =>
    socket.write(Buffer.from([FINAL_TEXT, MASKED + text.length, 0, 0, 0, 0, ...Buffer.from(text)]));
  send(CONNECT + JSON.stringify({ protocol: PROTOCOL_VERSION }));
  await new Promise((resolve) =>
    socket.on('data', (chunk) => String(chunk).includes(`${CONNECT}{`) && resolve(0)),
  );
  return send;
}

/** Watches rooms, and goes on saying that it is alive until the socket closes. */
export async function watchAsJson(socket: Duplex, roomIds: string[]): Promise<void> {
  const send = await connectRaw(socket);
  for (const [ack, roomId] of roomIds.entries())
    send(EVENT + ack + JSON.stringify(['room:watch', { roomId }]));
  const alive = setInterval(() => send(PONG), KEEP_ALIVE_MS);
  socket.once('close', () => clearInterval(alive));
}

/**
 * Watches rooms as JSON, which fills the system's buffers in seconds, reads nothing, and at last vanishes without a
 * goodbye. It writes its own WebSocket, since a real client would hang up sooner.
 */
export async function stall(url: string, roomIds: string[], ms: number): Promise<void> {
  const socket = await upgrade(url);
  await watchAsJson(socket, roomIds);
  socket.pause();
  await sleep(ms);
  socket.destroy();
}
