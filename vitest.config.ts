import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { alias } from './scripts/entry-points.js';

export default defineConfig({
  resolve: { alias },
  test: {
    include: [
      'packages/games/**/*.test.{ts,tsx}',
      '{apps,packages}/*/src/**/*.test.{ts,tsx}',
      '{bench,scripts,upgrade}/**/*.test.ts',
    ],
    globalSetup: ['scripts/test-setup.js'],
    // Many tests wait on a real server or on real time, so there is room for more files than cores.
    maxWorkers: availableParallelism() + 1,
    // Loading every schema anew for each file would cost more than its tests. So a test undoes what it stubs.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
