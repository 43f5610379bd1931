import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';

const LOOPBACK = '127.0.0.1';

export interface Proxy {
  url: string;
  /** From the server to its clients, WebSocket framing included. */
  bytesDown(): number;
  close(): void;
}

/** Each chunk waits its own time, but never overtakes another, as in TCP. */
function relay(from: Socket, to: Socket, delayMs: () => number): void {
  let queue = Promise.resolve();
  from.setNoDelay(true);
  from.on('data', (chunk) => {
    const wait = delayMs();
    const due = wait > 0 ? new Promise((resolve) => setTimeout(resolve, wait)) : undefined;
    queue = queue.then(() => due).then(() => void to.write(chunk));
  });
  from.on('error', () => to.destroy());
  from.on('close', () => to.destroy());
}

/** A loopback TCP proxy that adds `delayMs`, give or take up to `jitterMs`, in each direction. */
export async function startProxy(port: number, delayMs: number = 0, jitterMs: number = 0): Promise<Proxy> {
  const upstreams: Socket[] = [];
  const delay = (): number => delayMs + (2 * Math.random() - 1) * jitterMs;
  const server = createServer((client) => {
    const upstream = connect(port, LOOPBACK);
    upstreams.push(upstream);
    relay(client, upstream, delay);
    relay(upstream, client, delay);
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  const address = server.address();
  return {
    url: `http://${LOOPBACK}:${typeof address === 'object' ? address?.port : address}/`,
    bytesDown: () => upstreams.reduce((sum, { bytesRead }) => sum + bytesRead, 0),
    close() {
      server.close();
      for (const upstream of upstreams) upstream.destroy();
    },
  };
}
