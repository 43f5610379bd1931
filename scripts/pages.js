// Builds the two pages that are not part of the app: the frame of an installed game's view, and that of `game dev`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { OLDEST_BROWSERS } from '../apps/web/oldest-browsers.js';
import { bundleOptions } from './bundle.js';

const { absWorkingDir: root, plugins, logLevel } = bundleOptions;

/** One file with its script, styles and fonts inside, since the frame may load nothing. */
async function buildPage(entry, path) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    outfile: 'page.js',
    bundle: true,
    minify: true,
    target: Object.entries(OLDEST_BROWSERS).map(([id, version]) => id.replace('safari_', '') + version),
    loader: { '.woff2': 'dataurl', '.woff': 'empty' },
    define: { 'process.env.NODE_ENV': '"production"' },
    plugins,
    logLevel,
    write: false,
  });
  const [script, styles] = ['.js', '.css'].map(
    (type) => outputFiles.find((file) => file.path.endsWith(type)).text,
  );
  const html = `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark"><title>Game</title><link rel="icon" href="data:,"><style>${styles}</style>
<div id="root"></div><script>${script.replaceAll('<!--', '<\\!--')}</script></html>`;
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), html);
  return html;
}

export async function buildOtherPages() {
  const [frame] = await Promise.all([
    buildPage('apps/web/src/frame/main.ts', 'dist/web/frame.html'),
    buildPage('apps/web/src/dev/main.tsx', 'dist/dev/index.html'),
  ]);
  writeFileSync(join(root, 'dist/web/frame.html.gz'), gzipSync(frame, { level: 9 }));
}
