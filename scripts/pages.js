// Builds the pages that are not part of the app: the frame of an installed game's view, `game dev`, and a bot's local replay.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { OLDEST_BROWSERS } from '../apps/web/oldest-browsers.js';
import { bundleOptions } from './bundle.js';

const { absWorkingDir: root, plugins, logLevel } = bundleOptions;

/** One file with its script, styles and fonts inside, since the frame may load nothing. */
async function buildPage(entry, head = '') {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    outfile: 'page.js',
    bundle: true,
    minify: true,
    target: Object.entries(OLDEST_BROWSERS).map(([id, version]) => id.replace('safari_', '') + version),
    loader: { '.woff2': 'dataurl' },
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
<meta name="color-scheme" content="dark">${head}<title>Game</title><link rel="icon" href="data:,"><style>${styles}</style>
<div id="root"></div><script>${script.replaceAll('<!--', '<\\!--')}</script></html>`;
  return html;
}

function write(path, contents) {
  mkdirSync(dirname(join(root, 'dist', path)), { recursive: true });
  writeFileSync(join(root, 'dist', path), contents);
}

/** A file has no headers. An installed game's frame inherits this policy from the replay's page. */
const LOADS_NOTHING = `<meta http-equiv="content-security-policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; font-src data:; base-uri 'none'; form-action 'none'">`;

export async function buildOtherPages() {
  const [frame, dev, viewer] = await Promise.all([
    buildPage('apps/web/src/frame/main.ts'),
    buildPage('apps/web/src/dev/main.tsx'),
    buildPage('apps/web/src/practice/main.tsx', LOADS_NOTHING),
  ]);
  write('web/frame.html', frame);
  write('web/frame.html.gz', gzipSync(frame, { level: 9 }));
  write('dev/index.html', dev);
  write('viewer.html.gz', gzipSync(viewer, { level: 9 }));
}
