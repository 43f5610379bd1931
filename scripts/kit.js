// Builds what other programs use: the SDK, its JSON Schemas, and the downloads that the /bots page offers.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { bundleOptions } from './bundle.js';

const { absWorkingDir: root, external, logLevel } = bundleOptions;
const downloads = join(root, 'dist/downloads');
const common = { absWorkingDir: root, bundle: true, format: 'esm', logLevel };

const EXAMPLES = ['rps/bot.py', 'rps/Bot.java', 'rps/bot.ts', 'disks/pilot.py'];
/** Its CommonJS dependencies call `require`. */
const RUNNER_HEAD = `#!/usr/bin/env node
// Fairground's bot runner: node fairground-bot.mjs --help. The licences of its parts are at the end.
import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);`;

/** The licence of Fairground and of each package among the inputs, as comment lines. */
function licences(inputs) {
  const folders = new Set(inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? '.'));
  const texts = [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
    const file = readdirSync(join(root, folder)).find((each) => /^licen[cs]e/i.test(each));
    return `${name} (${license})\n\n${file ? readFileSync(join(root, folder, file), 'utf8') : ''}`;
  });
  return `${texts.join('\n').replaceAll('\r', '').replace(/^/gm, '// ')}\n`;
}

async function buildRunner() {
  const outfile = join(downloads, 'fairground-bot.mjs');
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints: ['apps/cli/src/bot/runner.ts'],
    outfile,
    platform: 'node',
    target: 'node20',
    minify: true,
    // Node prints the whole line of an uncaught error.
    lineLimit: 200,
    banner: { js: RUNNER_HEAD },
    metafile: true,
    write: false,
  });
  writeFileSync(outfile, outputFiles[0].text + licences(Object.keys(metafile.inputs)));
}

async function buildSdk() {
  const outfile = join(root, 'dist/client.js');
  await build({
    ...common,
    entryPoints: ['packages/client/src/sdk.ts'],
    outfile,
    target: 'es2022',
    external,
  });
  const { eventSchemas } = await import(pathToFileURL(outfile).href);
  writeFileSync(join(root, 'dist/events.json'), `${JSON.stringify(eventSchemas())}\n`);
}

export async function buildKit() {
  mkdirSync(downloads, { recursive: true });
  for (const path of EXAMPLES) copyFileSync(join(root, 'examples', path), join(downloads, basename(path)));
  await Promise.all([buildRunner(), buildSdk()]);
}
