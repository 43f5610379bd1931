import { refuse } from '@fairground/protocol';
import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

const FULL_REPLY = `HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\n${JSON.stringify(refuse('server_full'))}`;

/** Stands between a client and a loopback server, and fails as networks and proxies do. */
export async function tcpRelay(port: number) {
  const open = new Set<Socket>();
  const server = createServer((client) => {
    const upstream = connect(port, '127.0.0.1');
    for (const socket of [client, upstream]) {
      open.add(socket);
      socket.on('error', () => {}).on('close', () => [client, upstream].forEach((end) => end.destroy()));
    }
    client.on('data', (chunk) => {
      const isUpgrade = /upgrade: websocket/i.test(chunk.toString('latin1'));
      if (relay.fullFor?.test(chunk.toString('latin1'))) client.end(FULL_REPLY);
      else if (relay.down || (isUpgrade && relay.upgrades === 'refuse')) client.destroy();
      else if (!isUpgrade || relay.upgrades === 'pass') upstream.write(chunk);
    });
    upstream.on('data', (chunk) => relay.losesAnswers || client.write(chunk));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const relay = {
    url: `http://127.0.0.1:${server.address().port}/`,
    upgrades: 'pass' as 'pass' | 'refuse' | 'swallow',
    losesAnswers: false,
    down: false,
    /** HTTP requests that are answered as by a full server. */
    fullFor: undefined as RegExp | undefined,
    cut: () => open.forEach((socket) => socket.destroy()),
  };
  onTestFinished(() => {
    relay.cut();
    server.close();
  });
  return relay;
}
