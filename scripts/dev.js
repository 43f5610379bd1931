// Restarts the server when its code changes, behind a Vite server that reloads the page. Flags go to `serve`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { context } from 'esbuild';
import { createServer } from 'vite';
import { buildAuthorKit } from './author-kit.js';
import { bundleOptions } from './bundle.js';
import { buildKit } from './kit.js';

const COMMAND = fileURLToPath(new URL('../dist/fairground.js', import.meta.url));

let arcade;
let page;

async function stopArcade() {
  if (!arcade || arcade.exitCode !== null || arcade.signalCode !== null) return;
  arcade.kill();
  await once(arcade, 'exit');
}

async function startPage(target) {
  const vite = await createServer({
    root: fileURLToPath(new URL('../apps/web', import.meta.url)),
    clearScreen: false,
    server: {
      proxy: {
        '/api': { target },
        '/downloads': { target },
        '/frame.html': { target },
        '/socket.io': { target, ws: true },
      },
    },
  });
  await vite.listen();
  console.log(`\nThe page that reloads on change is at ${vite.resolvedUrls.local[0]}\n`);
}

async function restartArcade({ errors }) {
  if (errors.length > 0) return;
  await stopArcade();
  arcade = spawn(process.execPath, ['--enable-source-maps', COMMAND, 'serve', ...process.argv.slice(2)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  createInterface({ input: arcade.stdout }).on('line', (line) => {
    console.log(line);
    const address = /is open at (\S+)/.exec(line)?.[1];
    if (address) page ??= startPage(address);
  });
}

await Promise.all([buildKit(), buildAuthorKit()]);
mkdirSync(new URL('../dist/games', import.meta.url), { recursive: true });
const plugins = [...bundleOptions.plugins, { name: 'restart', setup: (build) => build.onEnd(restartArcade) }];
await (await context({ ...bundleOptions, sourcemap: true, plugins })).watch();

process.on('exit', () => arcade?.kill());
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());
