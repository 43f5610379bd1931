import type { KyselyPlugin } from 'kysely';
import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 3;

/**
 * Lets timers run between results. Node delivers a worker's messages for as long as more come, and the next waiting
 * query is answered while this one's rows are worked on, so a line of queries would hold up the ticks until it ended.
 */
export function yieldingPlugin(): KyselyPlugin {
  let yieldedAt = 0;
  return {
    transformQuery: ({ node }) => node,
    async transformResult({ result }) {
      if (performance.now() - yieldedAt > SLICE_MS) {
        await setImmediate();
        yieldedAt = performance.now();
      }
      return result;
    },
  };
}
