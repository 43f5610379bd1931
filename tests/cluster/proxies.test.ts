import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { arcadeForFile, arcadeForTest } from '../support/arcades.ts';
import { startCluster } from '../support/cluster.ts';
import { Daemon, findProgram, freePort } from '../support/daemon.ts';
import { freshDatabaseUrl } from '../support/engine.ts';
import { readMetrics } from '../support/metrics.ts';
import { signUp, WireClient } from '../support/wire-client.ts';
import { shipped, startNginx } from './support/nginx.ts';

const FLAGS = ['--public-url', 'https://example.org/arcade/', '--trust-proxy', '127.0.0.1'];
const arcade = await arcadeForFile(...FLAGS);

/** How many requests the arcade has left for a visitor at this loopback address, who claims to be at another. */
async function allowanceOf(url: string, localAddress: string, claimed: string) {
  const request = get(`${url}api/v1/rooms`, {
    localAddress,
    agent: false,
    headers: { 'x-forwarded-for': claimed },
  });
  const [response] = await once(request, 'response');
  await text(response);
  return Number(response.headers['x-ratelimit-remaining']);
}

let visitors = 1;

/** What a visitor needs of any proxy. */
async function expectArcadeBehind(port: number) {
  const url = `http://127.0.0.1:${port}/arcade/`;
  expect((await fetch(url.slice(0, -1))).url).toBe(url);
  const page = await (await fetch(`${url}rooms/abc123`)).text();
  expect(page).toContain('<base href="/arcade/"');
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)?.[1], url));
  expect([script.status, script.headers.get('content-type')]).toEqual([
    200,
    expect.stringContaining('javascript'),
  ]);
  for (const path of ['metrics', '%6detrics', 'metrics?x'])
    expect((await fetch(url + path)).status).toBe(404);

  const ann = await WireClient.player(url, 'Ann');
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  const watcher = await WireClient.connect(url, {}, { transports: ['polling', 'websocket'] });
  const poller = await WireClient.connect(url, {}, { transports: ['polling'] });
  for (const client of [watcher, poller]) await client.ask('room:watch', { roomId });
  expect(await ann.throw(roomId, 'rock')).toMatchObject({ ok: true });
  await expect.poll(() => [watcher, poller].map(({ snapshot }) => snapshot.view.rounds)).toEqual([1, 1]);
  await expect.poll(() => watcher.socket.io.engine.transport.name).toBe('websocket');

  const [first, second] = [`127.0.0.${++visitors}`, `127.0.0.${++visitors}`];
  const fresh = await allowanceOf(url, first, '192.0.2.1');
  for (const last of [2, 3, 4]) await allowanceOf(url, first, `192.0.2.${last}`);
  expect(await allowanceOf(url, first, '192.0.2.5')).toBeLessThan(fresh);
  expect(await allowanceOf(url, second, first)).toBe(fresh);
  return url;
}

function startSite(port: number, locations: string) {
  const site = `listen 127.0.0.1:${port}; location ~ \\.js$ { return 410; }`;
  return startNginx(`events {} http { access_log off; server { ${site}\n${locations} } }`);
}

test('deploy/nginx.conf serves the arcade under a sub-path', async () => {
  const port = await freePort();
  const locations = shipped('nginx.conf', [[':8080', `:${arcade.port}`]]);
  await startSite(port, locations);
  await expectArcadeBehind(port);
});

/** With the arcade down. The proxy is stopped at the end, so that all of its log has been read. */
async function expectNoAddressInLog(port: number, proxy: Daemon) {
  expect((await fetch(`http://127.0.0.1:${port}/arcade/rooms/unlisted123`)).status).toBe(502);
  await proxy.stop('SIGTERM');
  expect(proxy.output).toMatch(/exit/);
  expect(proxy.output).not.toContain('unlisted123');
}

test("deploy/nginx.conf logs no room's id while the server is down", async () => {
  const port = await freePort();
  await expectNoAddressInLog(
    port,
    await startSite(port, shipped('nginx.conf', [[':8080', `:${await freePort()}`]])),
  );
});

test('a proxy that cuts the base path off gets an answer that says so, and no redirect loop', async () => {
  const port = await freePort();
  await startSite(port, shipped('nginx.conf', [[':8080', `:${arcade.port}/`]]));
  for (const path of ['', 'rooms/abc123']) {
    const response = await fetch(`http://127.0.0.1:${port}/arcade/${path}`);
    expect([response.status, await response.text()]).toEqual([
      404,
      expect.stringContaining('pass the whole path on'),
    ]);
  }
});

// Caddy is tried only where it has been asked for, since nothing else needs it installed.
if (process.env.CADDY_BIN) {
  test('deploy/Caddyfile serves the arcade under a sub-path, and logs no address while it is down', async () => {
    const own = await arcadeForTest(...FLAGS);
    const port = await freePort();
    const folder = mkdtempSync(join(tmpdir(), 'fairground-caddy-'));
    const site = shipped('Caddyfile', [
      [':8080', `:${own.port}`],
      ['example.org {', `http://:${port} {\nbind 127.0.0.1`],
    ]);
    writeFileSync(join(folder, 'Caddyfile'), `{\nadmin off\n}\n${site}`);
    const options = { cwd: folder, env: { HOME: folder } };
    const caddy = new Daemon(findProgram(['caddy'], 'CADDY_BIN'), ['run'], /serving initial/, options);
    onTestFinished(() => caddy.stop('SIGKILL').then(() => rmSync(folder, { recursive: true })));
    await caddy.start();
    await expectArcadeBehind(port);
    await own.kill();
    await expectNoAddressInLog(port, caddy);
  });
}

test("the cluster's nginx takes the nodes in turn, passes over one that is down, sends no POST twice and logs no address", async () => {
  const { nodes, query, dispose } = await startCluster(await freshDatabaseUrl(), 2, ...FLAGS);
  onTestFinished(dispose);
  const [port, linePort] = [await freePort(), await freePort()];
  // Names need Docker's DNS, so the nodes are given by address.
  const addresses = nodes.flatMap((node, at) => [
    [`node${at + 1}:8080`, `127.0.0.1:${node.port}`],
    [`node${at + 1}:\${FAIRGROUND_LINE_PORT}`, `127.0.0.1:${node.linePort}`],
  ]);
  const nginx = await startNginx(
    shipped('cluster/nginx.conf', [
      ...addresses,
      [' resolve;', ';'],
      ['resolver 127.0.0.11 valid=1s ipv6=off;', ''],
      ['listen 8080', `listen 127.0.0.1:${port}`],
      ['listen ${FAIRGROUND_LINE_PORT}', `listen 127.0.0.1:${linePort}`],
    ]),
  );
  const url = await expectArcadeBehind(port);
  expect((await fetch(new URL('/metrics', url))).status).toBe(404);

  const sockets = () =>
    Promise.all(
      nodes.map(async (node) => (await readMetrics(node.url)).values['fairground_sockets{port="web"}']),
    );
  const before = await sockets();
  for (let count = 0; count < 4; count++) await WireClient.connect(url);
  expect(await sockets()).toEqual(before.map((count) => count + 2));

  // Twice, so that each node has its turn.
  const expectService = async () => {
    for (const name of ['Bo', 'Cy']) expect(await signUp(url, name)).toMatchObject({ player: { name } });
    for (const transport of ['websocket', 'websocket', 'polling'])
      await WireClient.connect(url, {}, { transports: [transport] });
    for (const name of ['Bo', 'Cy']) {
      const line = connect({ host: '127.0.0.1', port: linePort, allowHalfOpen: true });
      expect(await text(line.end(`${name}\nrock\n`))).toMatch(new RegExp(`^Hello, ${name}\n[A-Z]+\n$`));
    }
  };
  await nodes[0].kill('SIGTERM');
  await expectService();

  // It stands in for a node that dies after it has been sent a request, and before it answers.
  let received = 0;
  const dying = createServer((request) => {
    received++;
    request.socket.destroy();
  });
  onTestFinished(() => void dying.close());
  await once(dying.listen(nodes[0].port, '127.0.0.1'), 'listening');
  const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"name":"Once"}' };
  for (let sent = 0; sent < 4; sent++) await fetch(`${url}api/v1/players`, post);
  expect([received, (await query("select id from players where name = 'Once'")).length]).toEqual([2, 2]);
  for (let sent = 0; sent < 2; sent++) expect((await fetch(`${url}api/v1/rooms`)).status).toBe(200);

  await nodes[1].kill();
  await expectNoAddressInLog(port, nginx);
});
