// Vite applies `paths` only to the files that tsconfig.json includes, which leaves out the tests. So it gets them as aliases.
import { fileURLToPath } from 'node:url';
import tsconfig from '../tsconfig.json' with { type: 'json' };

export const alias = Object.fromEntries(
  Object.entries(tsconfig.compilerOptions.paths).map(([name, [path]]) => [
    name,
    fileURLToPath(new URL(`../${path}`, import.meta.url)),
  ]),
);
