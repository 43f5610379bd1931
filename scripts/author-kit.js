// Builds what `fairground game` packs an author's files with, the templates, and the games that ship as packages.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { bundleOptions } from './bundle.js';

const { absWorkingDir: root, plugins, logLevel } = bundleOptions;
const kit = join(root, 'dist/kit');
const examples = join(root, 'examples/games');
const guest = (name) => join(root, 'packages/sandbox/src/guest', name);
const PUBLIC_API = `export * from './packages/engine/src/public-api.ts';`;

const replace = (filter, path) => ({
  name: 'replace',
  setup: ({ onResolve }) => onResolve({ filter }, () => ({ path })),
});
const withoutZod = replace(/^zod$/, guest('zod.ts'));
const hashInHost = {
  name: 'hash-in-host',
  setup: ({ onLoad }) =>
    onLoad({ filter: /protocol.src.hash\.ts$/ }, () => ({
      contents: `export { keyedHash } from ${JSON.stringify(guest('hash.ts'))}; export function hashText() {}`,
      resolveDir: root,
    })),
};

/** Each is `fairground/game` for one place in which an author's code runs. */
const VARIANTS = {
  // In Node, as for an author's own unit tests.
  game: { external: ['zod'] },
  // In the sandbox, when a game is packed, and when it is played.
  describe: { guest: 'describe', plugins: [...plugins, hashInHost], minify: true },
  serve: { guest: 'serve', plugins: [withoutZod, hashInHost] },
  // In a view's frame.
  'in-view': { plugins: [withoutZod] },
};

function buildVariant(name, { guest: entry, ...options }) {
  const contents = entry
    ? `${PUBLIC_API} export { ${entry} } from ${JSON.stringify(guest(`${entry}.ts`))};`
    : PUBLIC_API;
  const common = {
    absWorkingDir: root,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    legalComments: 'none',
    logLevel,
  };
  return build({
    ...common,
    ...options,
    stdin: { contents, resolveDir: root },
    outfile: join(kit, `${name}.js`),
  });
}

/** The frame holds the real `fairground/view`, and this passes each of its names on. */
async function buildViewShim() {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['packages/view/src/public-api.ts'],
    bundle: true,
    format: 'esm',
    outfile: 'view.js',
    external: ['react', 'zod'],
    metafile: true,
    write: false,
  });
  const lines = metafile.outputs['view.js'].exports.map(
    (name) => `export const ${name} = /* @__PURE__ */ take('${name}');`,
  );
  writeFileSync(
    join(kit, 'view.js'),
    `const take = (name) => globalThis.fairground?.view[name];\n${lines.join('\n')}\n`,
  );
}

export async function buildAuthorKit() {
  mkdirSync(kit, { recursive: true });
  cpSync(join(examples, 'templates'), join(root, 'dist/templates'), { recursive: true });
  for (const page of ['making-a-game.md', 'programs/game-api.md'])
    cpSync(join(root, 'docs', page), join(root, 'dist/downloads', page));
  await Promise.all([
    buildViewShim(),
    ...Object.entries(VARIANTS).map(([name, options]) => buildVariant(name, options)),
  ]);
}

/** It runs the built command, as any author would. */
export async function packShippedGames() {
  mkdirSync(join(root, 'dist/games'), { recursive: true });
  for (const id of readdirSync(examples).filter((name) => existsSync(join(examples, name, 'game.ts')))) {
    const args = [
      'dist/fairground.js',
      'game',
      'pack',
      join(examples, id),
      '--out',
      `dist/games/${id}.fgame`,
    ];
    await promisify(execFile)(process.execPath, args, { cwd: root });
  }
}
