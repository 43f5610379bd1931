import { fileURLToPath } from 'node:url';
import { defaultExclude, defineConfig } from 'vitest/config';
import { alias } from './scripts/entry-points.js';

/** A vitest project with the settings that all of ours share. */
export function project(test) {
  return {
    root: fileURLToPath(new URL('.', import.meta.url)),
    resolve: { alias },
    test: { testTimeout: 60_000, hookTimeout: 60_000, expect: { poll: { timeout: 20_000 } }, ...test },
  };
}

/** These play hundreds of whole matches or levels. They stay with their games, and run with the integration tests. */
const SIMULATIONS = [
  'packages/games/conformance.test.ts',
  'packages/games/disks/rules/level.test.ts',
  'packages/games/dragon/rules/cavern.test.ts',
  'packages/games/rps/rules/house/expert.test.ts',
];

/** These stand beside their code. They start no server and need no build. */
const UNIT = {
  name: 'unit',
  include: ['{apps,packages,bench,examples/games}/**/*.test.{ts,tsx}'],
  exclude: [...defaultExclude, ...SIMULATIONS],
  // A worker for each file would double their time. They hold no ports or files, and every stub is undone after its test.
  isolate: false,
  restoreMocks: true,
  unstubEnvs: true,
  unstubGlobals: true,
  setupFiles: ['tests/support/real-timers.ts'],
};

export const INTEGRATION = {
  name: 'integration',
  include: ['tests/integration/**/*.test.ts', ...SIMULATIONS],
  globalSetup: ['tests/integration/setup.js'],
};

export default defineConfig({ test: { maxWorkers: '100%', projects: [UNIT, INTEGRATION].map(project) } });
