import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CHECKOUT, run, type CommandLine } from './testing/programs.ts';

const compose = await run(['docker', 'compose', 'version']).then(
  (): CommandLine => ['docker', 'compose'],
  (): CommandLine => ['docker-compose'],
);

async function serviceIn(cwd: string) {
  const { stdout, stderr } = await run([...compose, 'config', '--format', 'json'], { cwd });
  expect(stderr).toBe('');
  return JSON.parse(stdout).services.fairground;
}

/** In a folder of its own, so that the checkout's .env plays no part. */
function serviceWith(dotEnv?: string) {
  const folder = mkdtempSync(join(tmpdir(), 'fairground-compose-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(CHECKOUT, 'docker-compose.yml'), join(folder, 'docker-compose.yml'));
  if (dotEnv !== undefined) writeFileSync(join(folder, '.env'), dotEnv);
  return serviceIn(folder);
}

function onPorts(web: number, line: number) {
  return {
    ports: [web, line].map((port) => ({ published: String(port), target: port })),
    environment: { FAIRGROUND_PORT: String(web), FAIRGROUND_LINE_PORT: String(line) },
  };
}

test('the build context and its Dockerfile exist', async () => {
  const { build } = await serviceIn(CHECKOUT);
  expect(existsSync(join(build.context, build.dockerfile))).toBe(true);
});

test.each([
  ['no .env', undefined],
  ['the example .env', readFileSync(join(CHECKOUT, '.env.example'), 'utf8')],
  ['empty values', 'FAIRGROUND_PORT=\nFAIRGROUND_LINE_PORT=\nFAIRGROUND_HOST=\nFAIRGROUND_DATA_DIR=\n'],
])('with %s, both ports are open, the data is on a volume and the service restarts', async (_, dotEnv) => {
  const service = await serviceWith(dotEnv);
  expect(service).toMatchObject(onPorts(8080, 4713));
  expect(service).toMatchObject({
    restart: 'unless-stopped',
    environment: { FAIRGROUND_HOST: '0.0.0.0', FAIRGROUND_DATA_DIR: '/data' },
    volumes: [{ type: 'volume', target: '/data' }],
  });
});

test('a .env saved on Windows moves both ports and passes other settings on', async () => {
  const service = await serviceWith(
    '\ufeffFAIRGROUND_PORT=9000\r\nFAIRGROUND_LINE_PORT=9001\r\nFAIRGROUND_BASE_PATH=/arcade/\r\n',
  );
  expect(service).toMatchObject(onPorts(9000, 9001));
  expect(service.environment.FAIRGROUND_BASE_PATH).toBe('/arcade/');
});
