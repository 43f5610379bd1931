// Builds what other programs use: the SDK, its JSON Schemas, and the downloads that the /bots page offers.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { bundleOptions, REQUIRE } from './bundle.js';
import { licences } from './licences.js';

const { absWorkingDir: root, lineLimit, plugins, logLevel } = bundleOptions;
const downloads = join(root, 'dist/downloads');
const common = { absWorkingDir: root, bundle: true, format: 'esm', logLevel };

const EXAMPLES = ['rps/bot.py', 'rps/Bot.java', 'rps/bot.ts', 'disks/pilot.py'];
const RUNNER_HEAD = `#!/usr/bin/env node
// Fairground's bot runner: node fairground-bot.mjs --help. The licences of its parts are at the end.
${REQUIRE}`;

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
    plugins,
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

export async function buildKit() {
  mkdirSync(downloads, { recursive: true });
  for (const path of EXAMPLES) copyFileSync(join(root, 'examples', path), join(downloads, basename(path)));
  await Promise.all([buildRunner(), buildSdk()]);
}
