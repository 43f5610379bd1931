import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { portOf } from '../../apps/server/src/common/listening.ts';
import { button, expect, startMode, test } from './support/fixtures.ts';
import { onLan } from './support/lan.ts';

/** A proxy that replaces Host with the arcade's own address, as nginx does by default. It also has a page of its own. */
async function startProxy(port: number) {
  const host = `127.0.0.1:${port}`;
  const proxy = createServer((incoming, response) => {
    const { method, url, headers } = incoming;
    if (url === '/other-site') return response.setHeader('content-type', 'text/html').end('Another site');
    const passed = request(`http://${host}${url}`, { method, headers: { ...headers, host } }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(passed.on('error', () => response.destroy()));
  }).on('upgrade', ({ url, headers }, client) => {
    const lines = Object.entries({ ...headers, host }).map(([name, value]) => `${name}: ${value}\r\n`);
    const arcade = connect(port, '127.0.0.1').on('error', () => client.destroy());
    arcade.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    client.on('error', () => arcade.destroy());
    client.pipe(arcade).pipe(client);
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  return onLan(`http://127.0.0.1:${portOf(proxy)}/`);
}

test("another site's page gets no socket, and the arcade's own plays by WebSocket behind a proxy that hides the host", async ({
  visit,
  arcade,
}) => {
  const proxyUrl = await startProxy(arcade.port);
  const page = await visit(`${proxyUrl}other-site`);
  const outcome = await page.evaluate(
    (url) =>
      new Promise((resolve) =>
        Object.assign(new WebSocket(url), {
          onopen: () => resolve('open'),
          onerror: () => resolve('refused'),
        }),
      ),
    `${onLan(arcade.url).replace('http', 'ws')}socket.io/?EIO=4&transport=websocket`,
  );
  expect(outcome).toBe('refused');

  const upgraded = new Promise((resolve) =>
    page.on('websocket', (socket) => socket.on('framereceived', resolve)),
  );
  await page.goto(`${proxyUrl}play/rps`);
  await startMode(page, 'Play the house', 'Ann');
  await expect(button(page, 'Close')).toBeVisible();
  await upgraded;
});
