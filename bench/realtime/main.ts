import { runBenchmark } from '../run.ts';
import { measureBytes } from './bytes.ts';
import { measureLatency } from './latency.ts';
import { measureSmoothness } from './smoothness.ts';

await runBenchmark('bench:realtime', {
  latency: measureLatency,
  smoothness: measureSmoothness,
  bytes: measureBytes,
});
