import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import base from '../vitest.config.ts';
import { alias } from '../scripts/entry-points.js';

/** Tests of `npm test` that run again here. `temporaryDatabase` and `arcadeFor...` then give them PostgreSQL. */
const ON_BOTH_ENGINES = [
  'apps/server/src/features/admin/*.test.ts',
  'apps/cli/src/backup/*.test.ts',
  'apps/server/src/{db,features/{backup,leaderboards}}/**/*.test.ts',
  'apps/server/src/features/players/players.test.ts',
  'apps/server/src/transport/access/admin-token.test.ts',
  'apps/server/src/leaderboards.test.ts',
  'apps/server/src/rooms/durability.test.ts',
  'apps/server/src/features/tournaments/scheduler.test.ts',
  'apps/server/src/features/retention/{retention,flood,wrong-clock}.test.ts',
];

const root = fileURLToPath(new URL('..', import.meta.url));
const { globalSetup, isolate, testTimeout, hookTimeout, expect } = base.test;
const shared = { isolate, testTimeout, hookTimeout, expect };

export default defineConfig({
  resolve: { alias },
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
