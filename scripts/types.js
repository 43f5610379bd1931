// Writes the declarations of the public entry points to dist/types. Only a package needs them, so `npm start` does not wait.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const root = fileURLToPath(new URL('..', import.meta.url));
const outDir = join(root, 'dist/types');

const ENTRY_POINTS = ['sdk/src/index.ts', 'engine/src/public-api.ts', 'view/src/public-api.ts'];

/** Where each import of a workspace leads, under packages/. */
const SOURCES = {
  'fairground/game': 'engine/src/game-api.ts',
  '@fairground/games/*': 'games/*',
  '@fairground/*': '*/src/index.ts',
};

/** The workspaces are not published, so they are reached by path. Older compilers want `.js` in an import. */
function selfContained(text, file) {
  const toOutDir = relative(dirname(file), outDir).replaceAll('\\', '/');
  for (const [name, path] of Object.entries(SOURCES)) {
    const pattern = new RegExp(`(["'])${name.replace('*', '([^"\']+)')}\\1`, 'g');
    text = text.replace(pattern, `$1${toOutDir}/${path.replace('*', () => '$2')}$1`);
  }
  return text.replace(/(["']\.\.?\/[^"']+)\.tsx?(["'])/g, '$1.js$2');
}

const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, root);
const program = ts.createProgram(
  ENTRY_POINTS.map((path) => join(root, 'packages', path)),
  {
    ...options,
    noEmit: false,
    noCheck: true,
    incremental: false,
    tsBuildInfoFile: undefined,
    types: [],
    declaration: true,
    emitDeclarationOnly: true,
    stripInternal: true,
    rootDir: join(root, 'packages'),
    outDir,
    // Through node_modules, a workspace would count as a library and be left out.
    paths: Object.fromEntries(
      Object.entries(SOURCES).map(([name, path]) => [name, [join(root, 'packages', path)]]),
    ),
  },
);

rmSync(outDir, { recursive: true, force: true });
const { diagnostics } = program.emit(undefined, (file, text) => {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, selfContained(text, file));
});
if (diagnostics.length > 0) {
  console.error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  process.exitCode = 1;
}
