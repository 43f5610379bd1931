import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Daemon, findProgram } from '../../support/daemon.ts';

/** A file of deploy/, with each of these replaced. One that is no longer there fails the test. */
export function shipped(file: string, replacements: [from: string, to: string][]) {
  const text = readFileSync(new URL(`../../../deploy/${file}`, import.meta.url), 'utf8');
  return replacements.reduce((edited, [from, to]) => {
    if (!edited.includes(from)) throw new Error(`deploy/${file} has no "${from}"`);
    return edited.replaceAll(from, to);
  }, text);
}

/** Debian and conda-forge build it as a module, which is in lib/nginx/modules beside the program's folder. */
function streamModule(program: string) {
  if (!spawnSync(program, ['-V'], { encoding: 'utf8' }).stderr.includes('--with-stream=dynamic')) return '';
  return `load_module ${join(dirname(program), '../lib/nginx/modules/ngx_stream_module.so')};`;
}

/** Runs a real nginx with this configuration until the test ends. It writes only to a folder of its own. */
export async function startNginx(config: string) {
  const program = findProgram(['nginx'], 'NGINX_BIN', ['/usr/sbin']);
  const folder = mkdtempSync(join(tmpdir(), 'fairground-nginx-'));
  // Under root, its workers are another user.
  chmodSync(folder, 0o755);
  const buffers = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  const whole = [
    config.includes('stream {') ? streamModule(program) : '',
    process.getuid?.() === 0 ? `user nobody ${execFileSync('id', ['-gn', 'nobody'])};` : '',
    'daemon off; pid nginx.pid; error_log stderr notice;',
    config.replace('http {', `http { ${buffers.join(' ')}`),
  ];
  writeFileSync(join(folder, 'nginx.conf'), whole.join('\n'));
  const nginx = new Daemon(
    program,
    ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'],
    /start worker process/,
  );
  onTestFinished(async () => {
    await nginx.stop('SIGTERM');
    rmSync(folder, { recursive: true });
  });
  await nginx.start();
  return nginx;
}
