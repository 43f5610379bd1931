import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parseSettings } from '../../apps/server/src/settings.ts';
import { CHECKOUT, run, type CommandLine } from './support/programs.ts';

const compose = await run(['docker', 'compose', 'version']).then(
  (): CommandLine => ['docker', 'compose'],
  (): CommandLine => ['docker-compose'],
);

async function servicesIn(cwd: string, env?: Record<string, string>) {
  const { stdout, stderr } = await run([...compose, 'config', '--format', 'json'], { cwd, env });
  expect(stderr).toBe('');
  return JSON.parse(stdout).services;
}

/** In a folder of its own, so that the checkout's .env plays no part. */
function servicesWith(dotEnv?: string, project = '.') {
  const folder = mkdtempSync(join(tmpdir(), 'fairground-compose-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(CHECKOUT, project, 'docker-compose.yml'), join(folder, 'docker-compose.yml'));
  if (dotEnv !== undefined) writeFileSync(join(folder, '.env'), dotEnv);
  return servicesIn(folder);
}

function onPorts(web: number, line: number) {
  return {
    ports: [web, line].map((port) => ({ published: String(port), target: port })),
    environment: { FAIRGROUND_PORT: String(web), FAIRGROUND_LINE_PORT: String(line) },
  };
}

test('the build context and its Dockerfile exist', async () => {
  const { build } = (await servicesIn(CHECKOUT)).fairground;
  expect(existsSync(join(build.context, build.dockerfile))).toBe(true);
});

test.each([
  ['no .env', undefined],
  ['the example .env', readFileSync(join(CHECKOUT, '.env.example'), 'utf8')],
  ['empty values', 'FAIRGROUND_PORT=\nFAIRGROUND_LINE_PORT=\nFAIRGROUND_HOST=\nFAIRGROUND_DATA_DIR=\n'],
])('with %s, both ports are open, the data is on a volume and the service restarts', async (_, dotEnv) => {
  const { fairground: service } = await servicesWith(dotEnv);
  expect(service).toMatchObject(onPorts(8080, 4713));
  expect(service).toMatchObject({
    restart: 'unless-stopped',
    environment: { FAIRGROUND_HOST: '0.0.0.0', FAIRGROUND_DATA_DIR: '/data' },
    volumes: ['/data', '/backups'].map((target) => ({ type: 'volume', target })),
  });
});

test('a .env saved on Windows moves both ports and passes other settings on', async () => {
  const { fairground: service } = await servicesWith(
    '\ufeffFAIRGROUND_PORT=9000\r\nFAIRGROUND_LINE_PORT=9001\r\nFAIRGROUND_BASE_PATH=/arcade/\r\n',
  );
  expect(service).toMatchObject(onPorts(9000, 9001));
  expect(service.environment.FAIRGROUND_BASE_PATH).toBe('/arcade/');
});

test.each([
  ['', [undefined, undefined]],
  ['FAIRGROUND_TRUST_PROXY=true', ['127.0.0.1', undefined]],
  ['PUBLISH_ADDRESS=127.0.0.1', ['127.0.0.1', '127.0.0.1']],
  ['FAIRGROUND_TRUST_PROXY=10.0.0.2\nPUBLISH_ADDRESS=10.0.0.1', ['10.0.0.1', '10.0.0.1']],
])('with %j added to the example .env, the ports are published on %j', async (lines, addresses) => {
  const { fairground } = await servicesWith(readFileSync(join(CHECKOUT, '.env.example'), 'utf8') + lines);
  expect(fairground.ports.map(({ host_ip }) => host_ip)).toEqual(addresses);
});

const CLUSTER = 'deploy/cluster';
const PASSWORDS = { POSTGRES_PASSWORD: 'p1', VALKEY_PASSWORD: 'v2' };

test.each([
  [undefined, '_PASSWORD'],
  [readFileSync(join(CHECKOUT, CLUSTER, '.env.example'), 'utf8'), '_PASSWORD'],
  ['POSTGRES_PASSWORD=p1', 'VALKEY_PASSWORD'],
  ['VALKEY_PASSWORD=v2', 'POSTGRES_PASSWORD'],
])('the cluster has no default passwords (%#)', async (dotEnv, missing) => {
  await expect(servicesWith(dotEnv, CLUSTER)).rejects.toThrow(`${missing} is missing a value`);
});

test("the cluster's files exist, every service is checked and restarted, and only the proxy has ports", async () => {
  const services = await servicesIn(join(CHECKOUT, CLUSTER), PASSWORDS);
  const { proxy, node1, node2, postgres } = services;
  expect(Object.keys(services).sort()).toEqual(['node1', 'node2', 'postgres', 'proxy', 'valkey']);
  expect(Object.keys(services).filter((name) => services[name].ports)).toEqual(['proxy']);
  for (const service of Object.values(services))
    expect(service).toMatchObject({ restart: 'unless-stopped', healthcheck: { test: expect.any(Array) } });
  expect(node2).toEqual(node1);
  expect(existsSync(join(node1.build.context, node1.build.dockerfile))).toBe(true);
  expect(existsSync(proxy.volumes[0].source)).toBe(true);
  expect(postgres.volumes).toMatchObject([{ type: 'volume' }]);
});

test("the cluster's .env moves the published ports, and gives the nodes settings that they accept", async () => {
  const dotEnv = {
    ...PASSWORDS,
    FAIRGROUND_PORT: 80,
    FAIRGROUND_LINE_PORT: 9001,
    FAIRGROUND_BASE_PATH: 'fun',
    PUBLISH_ADDRESS: '127.0.0.1',
  };
  const lines = Object.entries(dotEnv).map((pair) => pair.join('='));
  const { proxy, node1, postgres, valkey } = await servicesWith(lines.join('\r\n'), CLUSTER);
  expect(proxy).toMatchObject({
    ports: [
      { host_ip: '127.0.0.1', published: '80', target: 8080 },
      { published: '9001', target: 9001 },
    ],
    environment: { FAIRGROUND_LINE_PORT: '9001' },
  });
  expect(parseSettings({}, node1.environment)).toMatchObject({
    port: 8080,
    linePort: 9001,
    basePath: '/fun/',
    databaseUrl: 'postgres://fairground@postgres/fairground',
    redisUrl: 'redis://:v2@valkey',
  });
  expect([node1.environment.PGPASSWORD, postgres.environment.POSTGRES_PASSWORD]).toEqual(['p1', 'p1']);
  expect(valkey.command.slice(-2)).toEqual(['--requirepass', 'v2']);
});
