import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { INTEGRATION, project } from '../../vitest.config.ts';

/** Tests of `npm test` that run again here. `temporaryDatabase` and `arcadeFor...` then give them PostgreSQL. */
const ON_BOTH_ENGINES = [
  'tests/integration/{backup,members,retention}/*.test.ts',
  'tests/integration/admin/{admin-token,moderation,routes}.test.ts',
  'tests/integration/challenges/challenges.test.ts',
  'tests/integration/server/whole-term.test.ts',
  'tests/integration/db/sqlite-worker.test.ts',
  'tests/integration/installed/installed.test.ts',
  'tests/integration/leaderboards/{bests,ratings,routes}.test.ts',
  'tests/integration/nights/nights.test.ts',
  'tests/integration/players/players.test.ts',
  'tests/integration/rooms/durability.test.ts',
  'tests/integration/tournaments/{large,scheduler}.test.ts',
  'tests/integration/upgrade/data.test.ts',
];

export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  test: {
    globalSetup: [...INTEGRATION.globalSetup, 'tests/cluster/setup.ts'],
    maxWorkers: '100%',
    projects: [
      project({ name: 'cluster', include: ['tests/cluster/*.test.ts'] }),
      project({ name: 'postgres', include: ON_BOTH_ENGINES, env: { TEST_ENGINE: 'postgres' } }),
    ],
  },
});
