import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { portOf } from '../../apps/server/src/common/listening.ts';

/** Deals connections out to loopback ports in turn, and passes over one that refuses, as a reverse proxy does. */
export async function startBalancer(ports: number[]) {
  const open = new Set<Socket>();
  let turn = 0;
  const pass = (client: Socket, at: number, triesLeft: number) => {
    const upstream = connect({ port: ports[at % ports.length] ?? 0, host: '127.0.0.1', noDelay: true });
    upstream.on('error', () => {});
    const retry = () => (triesLeft > 1 ? pass(client, at + 1, triesLeft - 1) : client.destroy());
    upstream.once('close', retry).once('connect', () => {
      upstream.off('close', retry).once('close', () => client.end());
      if (client.destroyed) return void upstream.destroy();
      client.once('close', () => upstream.destroy());
      client.pipe(upstream).pipe(client);
    });
  };
  const server = createServer({ noDelay: true }, (client) => {
    open.add(client);
    client.on('error', () => {}).on('close', () => open.delete(client));
    pass(client, turn++, ports.length);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${portOf(server)}/`,
    close() {
      for (const client of open) client.destroy();
      server.close();
    },
  };
}
