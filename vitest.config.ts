import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { alias } from './scripts/entry-points.js';

/** A vitest project with the settings that all of ours share. */
export function project(test) {
  return {
    root: fileURLToPath(new URL('.', import.meta.url)),
    resolve: { alias },
    test: { testTimeout: 60_000, hookTimeout: 60_000, expect: { poll: { timeout: 20_000 } }, ...test },
  };
}

/** These stand beside their code. They start no server and need no build. */
const UNIT = { name: 'unit', include: ['{apps,packages,bench}/**/*.test.{ts,tsx}'] };

export const INTEGRATION = {
  name: 'integration',
  include: ['tests/integration/**/*.test.ts'],
  globalSetup: ['tests/integration/setup.js'],
};

export default defineConfig({ test: { maxWorkers: '100%', projects: [UNIT, INTEGRATION].map(project) } });
