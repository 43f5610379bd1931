// Tests run the real command and the real SQLite worker, so both are bundled first.
import { build } from 'esbuild';
import { bundleOptions } from './bundle.js';

export async function setup() {
  await build(bundleOptions);
}
