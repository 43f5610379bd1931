// Builds what other programs use: the SDK, its JSON Schemas, and the downloads that the /bots page offers.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { bundleOptions, REQUIRE } from './bundle.js';
import { licences } from './licences.js';
import { buildOtherPages } from './pages.js';

const { absWorkingDir: root, lineLimit, plugins, logLevel } = bundleOptions;
const downloads = join(root, 'dist/downloads');
const common = { absWorkingDir: root, bundle: true, format: 'esm', logLevel };

const RUNNER_HEAD = `#!/usr/bin/env node
// Fairground's bot runner: node fairground-bot.mjs --help. The licences of its parts are at the end.
${REQUIRE}`;

const embeddedPages = {
  name: 'embedded-pages',
  setup: ({ onLoad }) =>
    onLoad({ filter: /lockstep.pages\.ts$/ }, () => ({
      contents: `export { default as viewer } from './viewer.html.gz'; export { default as frame } from './web/frame.html.gz';`,
      resolveDir: join(root, 'dist'),
    })),
};

async function buildRunner() {
  const outfile = join(downloads, 'fairground-bot.mjs');
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints: ['apps/cli/src/bot/runner.ts'],
    outfile,
    platform: 'node',
    target: 'node20',
    minify: true,
    lineLimit,
    plugins: [...plugins, embeddedPages],
    loader: { '.gz': 'binary' },
    banner: { js: RUNNER_HEAD },
    metafile: true,
    write: false,
  });
  writeFileSync(outfile, `${outputFiles[0].text}${licences(metafile).replace(/^/gm, '// ')}\n`);
}

async function buildSdk() {
  const outfile = join(root, 'dist/client.js');
  await build({
    ...common,
    entryPoints: ['packages/sdk/src/index.ts'],
    outfile,
    target: 'es2022',
    external: Object.keys(JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).dependencies),
  });
  const { eventSchemas } = await import(pathToFileURL(outfile).href);
  writeFileSync(join(root, 'dist/events.json'), `${JSON.stringify(eventSchemas())}\n`);
}

/** Each game's example bots go to /downloads, and to the package's examples/<id>/. The JavaScript one is a challenge's baseline. */
function copyExamples() {
  for (const id of readdirSync(join(root, 'packages/games'))) {
    const folder = join(root, 'packages/games', id, 'examples');
    if (!existsSync(folder)) continue;
    for (const target of [downloads, join(root, 'examples', id)]) cpSync(folder, target, { recursive: true });
    const starter = readdirSync(folder).find((name) => name.endsWith('.mjs'));
    if (starter) cpSync(join(folder, starter), join(root, 'dist/starters', `${id}.mjs`));
  }
}

export async function buildKit() {
  mkdirSync(downloads, { recursive: true });
  copyExamples();
  await Promise.all([buildOtherPages().then(buildRunner), buildSdk()]);
}
