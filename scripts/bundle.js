// How esbuild bundles the workspaces into dist/. The root package's dependencies stay external.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('..', import.meta.url);
const { dependencies } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));

/** @type {import('esbuild').BuildOptions} */
export const bundleOptions = {
  absWorkingDir: fileURLToPath(root),
  entryPoints: {
    fairground: 'apps/cli/src/main.ts',
    'rerun-worker': 'apps/server/src/upkeep/rerun-worker.ts',
    'sqlite-worker': 'apps/server/src/storage/sqlite-worker.ts',
  },
  outdir: 'dist',
  bundle: true,
  // Each command is a chunk. Chunks stay flat in dist/, since they find dist/web and the worker beside themselves.
  splitting: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  external: Object.keys(dependencies),
  logLevel: 'warning',
};
