// How esbuild bundles the command into dist/. Its libraries go in too, which makes a start quicker and lighter.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { licences } from './licences.js';

/** CommonJS libraries call `require`. */
export const REQUIRE = `import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);`;

/** zod's `z` holds its messages in every language, so esbuild cannot drop them. */
const zodInEnglish = {
  name: 'zod-in-english',
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: `export { default as en } from './en.js';`,
    })),
};

/** QuickJS goes into the bundle, so that the one-file runner needs no other file. */
const embeddedWasm = {
  name: 'embedded-wasm',
  setup: ({ onLoad }) =>
    onLoad({ filter: /sandbox.src.wasm\.ts$/ }, () => ({
      contents: readFileSync(
        createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm'),
      ),
      loader: 'binary',
    })),
};

/** @type {import('esbuild').BuildOptions} */
export const bundleOptions = {
  absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
  entryPoints: {
    fairground: 'apps/cli/src/main.ts',
    'backup-process': 'apps/server/src/features/backup/backup-process.ts',
    'baseline-worker': 'apps/server/src/features/challenges/baseline-worker.ts',
    'check-worker': 'apps/server/src/features/games/check-worker.ts',
    'rerun-worker': 'apps/server/src/features/replays/rerun-worker.ts',
    'sqlite-worker': 'apps/server/src/db/sqlite/sqlite-worker.ts',
  },
  outdir: 'dist',
  bundle: true,
  // Each command is a chunk. Chunks stay flat in dist/, since they find dist/web and the worker beside themselves.
  splitting: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  // The drivers read their own files, and SQLite's and esbuild are native.
  external: ['esbuild', 'ioredis', 'libsql', 'pg'],
  banner: { js: REQUIRE },
  plugins: [zodInEnglish, embeddedWasm],
  // Node keeps the source in memory. Names stay, for stack traces, and Node prints the whole line of an uncaught error.
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: 'none',
  logLevel: 'warning',
};

export async function buildCommand() {
  const { metafile } = await build({ ...bundleOptions, metafile: true });
  writeFileSync(join(bundleOptions.absWorkingDir, 'dist/LICENSES.txt'), licences(metafile));
}
