// Builds the command and the web app into dist/. scripts/setup.js reads the page's date as the build's, so it comes last.
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build as bundle } from 'esbuild';
import { build as buildPage } from 'vite';
import { bundleOptions } from './bundle.js';

// Under any other value, such as a test runner's, Vite would ship React's development build.
process.env.NODE_ENV = 'production';

rmSync(new URL('../dist', import.meta.url), { recursive: true, force: true });
await bundle(bundleOptions);
await buildPage({ root: fileURLToPath(new URL('../apps/web', import.meta.url)), logLevel: 'warn' });
