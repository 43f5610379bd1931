// A bundle has the bytes themselves in place of this file. See scripts/bundle.js.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

export default readFileSync(
  createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm'),
);
