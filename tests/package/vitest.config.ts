import { defineConfig } from 'vitest/config';
import { alias } from '../../scripts/entry-points.js';

/** These tests install packages and build images, so each has a script of its own and `npm test` runs none. */
const TIMEOUT_MS = 20 * 60_000;

export default defineConfig({
  resolve: { alias },
  test: { testTimeout: TIMEOUT_MS, hookTimeout: TIMEOUT_MS, reporters: 'verbose' },
});
