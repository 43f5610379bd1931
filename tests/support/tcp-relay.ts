import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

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
      if (relay.down || (isUpgrade && relay.upgrades === 'refuse')) client.destroy();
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
    cut: () => open.forEach((socket) => socket.destroy()),
  };
  onTestFinished(() => {
    relay.cut();
    server.close();
  });
  return relay;
}
