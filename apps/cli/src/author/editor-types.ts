import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { distPath } from './kit.ts';

const TYPES_FOLDER = '.fairground';

const ASSETS = `declare module '*.module.css' {
  const classes: Record<string, string>;
  export default classes;
}
declare module '*.css';
${['svg', 'png', 'jpg', 'jpeg', 'gif', 'webp'].map((type) => `declare module '*.${type}' {\n  const url: string;\n  export default url;\n}`).join('\n')}
`;

/** Tells an editor where this installation keeps its types, so that the game's folder needs no install of its own. */
export function writeEditorTypes(folder: string): void {
  const react = dirname(createRequire(import.meta.url).resolve('@types/react/package.json'));
  const compilerOptions = {
    strict: true,
    noEmit: true,
    allowJs: true,
    skipLibCheck: true,
    allowImportingTsExtensions: true,
    target: 'es2023',
    module: 'preserve',
    moduleResolution: 'bundler',
    jsx: 'react-jsx',
    types: [],
    paths: {
      'fairground/game': [distPath('types/engine/src/public-api.d.ts')],
      'fairground/view': [distPath('types/view/src/public-api.d.ts')],
      react: [join(react, 'index.d.ts')],
      'react/jsx-runtime': [join(react, 'jsx-runtime.d.ts')],
    },
  };
  const own = join(folder, TYPES_FOLDER);
  mkdirSync(own, { recursive: true });
  writeFileSync(
    join(own, 'tsconfig.json'),
    JSON.stringify({ compilerOptions, include: ['..', 'assets.d.ts'], exclude: ['../**/*.test.*'] }, null, 2),
  );
  writeFileSync(join(own, 'assets.d.ts'), ASSETS);
  writeFileSync(join(own, '.gitignore'), '*\n');
  const config = join(folder, 'tsconfig.json');
  if (!existsSync(config)) writeFileSync(config, `{ "extends": "./${TYPES_FOLDER}/tsconfig.json" }\n`);
}
