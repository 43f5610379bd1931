// Builds the command and the web app into dist/. scripts/setup.js reads the page's date as the build's, so it follows the command.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build as buildPage } from 'vite';
import { buildAuthorKit, packShippedGames } from './author-kit.js';
import { buildCommand } from './bundle.js';
import { buildKit } from './kit.js';

// Under any other value, such as a test runner's, Vite would ship React's development build.
process.env.NODE_ENV = 'production';

rmSync(new URL('../dist', import.meta.url), { recursive: true, force: true });
await Promise.all([buildCommand(), buildKit(), buildAuthorKit()]);
await Promise.all([
  packShippedGames(),
  buildPage({ root: fileURLToPath(new URL('../apps/web', import.meta.url)), logLevel: 'warn' }),
]);

// The server sends these to browsers that accept them, and so never compresses anything itself.
const assets = new URL('../dist/web/assets/', import.meta.url);
for (const name of readdirSync(assets).filter((file) => /\.(js|css|svg)$/.test(file))) {
  writeFileSync(new URL(`${name}.gz`, assets), gzipSync(readFileSync(new URL(name, assets)), { level: 9 }));
}
