import { runBenchmark } from '../run.ts';
import { measurePages } from './pages.ts';
import { measureSizes } from './sizes.ts';

await runBenchmark('bench:storage', { sizes: measureSizes, pages: measurePages });
