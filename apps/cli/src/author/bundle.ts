// Bundles an author's files into the scripts of a package.
import { FRAME_GLOBAL } from '@fairground/protocol';
import type { Origins, Script } from '@fairground/sandbox';
import { build, type BuildOptions, type Message, type Plugin } from 'esbuild';
import { Failure } from 'fairground/game';
import { existsSync, readFileSync } from 'node:fs';
import { isBuiltin, SourceMap, type SourceMapPayload } from 'node:module';
import { join, relative, resolve } from 'node:path';
import { distPath } from './kit.ts';
import { readSourceText } from './source-text.ts';

const KIT = 'kit';
const RULES_FILES = ['game.ts', 'game.js'];
const VIEW_FILES = ['view.tsx', 'view.jsx', 'view.js'];
const TEXT_FILES = /\.([cm]?[jt]s|[jt]sx|css|json|txt)$/;
const PICTURES = ['.svg', '.png', '.jpg', '.jpeg', '.gif', '.webp', '.woff2'];

/** For each import that the arcade supplies: its code, or why it cannot be had here. */
type Supplied = Record<string, { code: () => string } | { refusal: string }>;

function kitFile(name: string): { code: () => string } {
  return { code: () => readFileSync(distPath(`kit/${name}.js`), 'utf8') };
}

function fromFrame(name: string): { code: () => string } {
  return { code: () => `module.exports = globalThis.${FRAME_GLOBAL}.${name};` };
}

function findFile(folder: string, names: string[]): string {
  const name = names.find((each) => existsSync(join(folder, each)));
  if (name) return name;
  // Notepad adds the ending, and Explorer hides it.
  const misnamed = names.find((each) => existsSync(join(folder, `${each}.txt`)));
  if (misnamed)
    throw new Failure(
      `There is no ${misnamed} in ${folder}, but there is ${misnamed}.txt. Take .txt off its name. Windows may hide that ending.`,
    );
  const cause = existsSync(folder) ? `There is no ${names[0]} in ${folder}` : `There is no folder ${folder}`;
  throw new Failure(`${cause}. "fairground game new" makes a game's folder.`);
}

function supply(supplied: Supplied, who: string): Plugin {
  return {
    name: 'fairground',
    setup(plugin) {
      plugin.onResolve({ filter: /^[^./]/ }, ({ path }) => {
        // Both must be the same module, so that there is one zod.
        const name = path === 'zod' ? 'fairground/game' : path;
        const found = Object.hasOwn(supplied, name) ? supplied[name] : undefined;
        if (found && 'code' in found) return { path: name, namespace: KIT };
        const text =
          found?.refusal ??
          (isBuiltin(path) &&
            `${who} cannot use files, the network or the system, so "${path}" cannot be imported.`);
        return text ? { errors: [{ text }] } : undefined;
      });
      plugin.onLoad({ filter: /./, namespace: KIT }, ({ path }) => {
        const found = supplied[path];
        return { contents: found && 'code' in found ? found.code() : '' };
      });
    },
  };
}

/** Rules can hold what players must not know, such as a quiz's answers. */
function keepRulesOut(rulesPath: string): Plugin {
  const text =
    'The view would bring the rules into the browser, where players can read them. Put what both need in a third file. In TypeScript, use "import type" for the spec.';
  return {
    name: 'keep-rules-out',
    setup: (plugin) =>
      plugin.onLoad({ filter: /game\.[jt]s$/ }, ({ path }) =>
        path === rulesPath ? { errors: [{ text }] } : undefined,
      ),
  };
}

/** esbuild itself reads every file as UTF-8, and passes over what is not. */
function decodeText(folder: string): Plugin {
  return {
    name: 'decode-text',
    setup: (plugin) =>
      plugin.onLoad({ filter: TEXT_FILES, namespace: 'file' }, ({ path }) =>
        // A library may hold U+FFFD on purpose, and the author cannot save it again.
        relative(folder, path).includes('node_modules')
          ? undefined
          : { contents: readSourceText(folder, path), loader: 'default' },
      ),
  };
}

function describeMistake({ text, location, detail }: Message): string {
  if (detail instanceof Failure) return detail.message;
  const message = text.replace(`"${KIT}:`, '"');
  if (!location || location.file === '<stdin>')
    return /import "default"/.test(text)
      ? 'The view must be the default export of its file: export default function View(...).'
      : message;
  return `${location.file}:${location.line}: ${message}`;
}

function isBuildFailure(error: unknown): error is { errors: Message[] } {
  return error instanceof Error && 'errors' in error;
}

function originsOf(code: string, mapJson: string): Origins {
  // esbuild has just written it.
  const parse: (json: string) => SourceMapPayload = JSON.parse;
  const map = new SourceMap(parse(mapJson));
  const origins: Origins = {};
  code.split('\n').forEach((line, index) => {
    const entry = map.findEntry(index, Math.max(0, line.search(/\S/)));
    const isOwn =
      'originalSource' in entry &&
      entry.generatedLine === index &&
      !/^(kit:|<stdin>)|node_modules/.test(entry.originalSource);
    if (isOwn) origins[index + 1] = `${entry.originalSource}:${entry.originalLine + 1}`;
  });
  return origins;
}

async function bundle(
  folder: string,
  contents: string,
  options: BuildOptions,
): Promise<Script & { styles: string }> {
  const absWorkingDir = resolve(folder);
  const { outputFiles = [] } = await build({
    ...options,
    plugins: [...(options.plugins ?? []), decodeText(absWorkingDir)],
    stdin: { contents, resolveDir: absWorkingDir },
    absWorkingDir,
    outfile: 'out.js',
    bundle: true,
    format: 'iife',
    target: 'es2022',
    charset: 'utf8',
    preserveSymlinks: true,
    sourcemap: 'external',
    sourcesContent: false,
    // A package must not depend on the folder's tsconfig.json, which is for the editor.
    tsconfigRaw: {},
    write: false,
    logLevel: 'silent',
  }).catch((error: unknown) => {
    const [mistake] = isBuildFailure(error) ? error.errors : [];
    throw mistake ? new Failure(describeMistake(mistake)) : error;
  });
  const output = (name: string): string => outputFiles.find(({ path }) => path.endsWith(name))?.text ?? '';
  const code = output('out.js');
  return { code, origins: originsOf(code, output('out.js.map')), styles: output('out.css') };
}

/** `guest` is the side of the sandbox that the rules go with, and `args` what it is called with after them. */
export async function bundleRules(
  folder: string,
  guest: 'describe' | 'serve',
  ...args: unknown[]
): Promise<Script> {
  const notInRules = { refusal: 'Rules run on the server, and can draw nothing. Import this in the view.' };
  const entry = `import { ${guest} } from 'fairground/game';
    import * as game from './${findFile(folder, RULES_FILES)}';
    ${guest}(game, ...${JSON.stringify(args)});`;
  const supplied = { 'fairground/game': kitFile(guest), 'fairground/view': notInRules, react: notInRules };
  const { code, origins } = await bundle(folder, entry, { plugins: [supply(supplied, 'Rules')] });
  return { code, origins };
}

export function bundleView(folder: string): ReturnType<typeof bundle> {
  const entry = `import View from './${findFile(folder, VIEW_FILES)}'; globalThis.${FRAME_GLOBAL}.View = View;`;
  const supplied = {
    'fairground/game': kitFile('in-view'),
    'fairground/view': kitFile('view'),
    react: fromFrame('react'),
    'react/jsx-runtime': fromFrame('jsx'),
  };
  return bundle(folder, entry, {
    jsx: 'automatic',
    loader: { '.js': 'jsx', ...Object.fromEntries(PICTURES.map((type) => [type, 'dataurl'] as const)) },
    plugins: [supply(supplied, 'A view'), keepRulesOut(resolve(folder, findFile(folder, RULES_FILES)))],
  });
}
