import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import base from '../vitest.config.ts';

/** Tests of `npm test` that run again here. `temporaryDatabase` and `arcadeFor...` then give them PostgreSQL. */
const ON_BOTH_ENGINES = [
  'apps/server/src/admin/*.test.ts',
  'apps/cli/src/backup/*.test.ts',
  'apps/server/src/{backup,ratings}/*.test.ts',
  'apps/server/src/storage/{leaderboards,players,sqlite-worker}.test.ts',
  'apps/server/src/leaderboards.test.ts',
  'apps/server/src/rooms/durability.test.ts',
  'apps/server/src/tournaments/scheduler.test.ts',
  'apps/server/src/upkeep/{retention,flood,wrong-clock}.test.ts',
];

const root = fileURLToPath(new URL('..', import.meta.url));
const { globalSetup, isolate, testTimeout, hookTimeout, expect } = base.test;
const shared = { isolate, testTimeout, hookTimeout, expect };

export default defineConfig({
  root,
  test: {
    globalSetup: [...globalSetup, 'cluster/setup.ts'],
    maxWorkers: '100%',
    projects: [
      { root, test: { ...shared, name: 'cluster', include: ['cluster/**/*.test.ts'] } },
      {
        root,
        test: { ...shared, name: 'postgres', include: ON_BOTH_ENGINES, env: { TEST_ENGINE: 'postgres' } },
      },
    ],
  },
});
