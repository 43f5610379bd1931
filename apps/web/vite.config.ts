import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { OLDEST_BROWSERS } from './oldest-browsers.js';
import { alias } from '../../scripts/entry-points.js';

export default defineConfig({
  resolve: { alias },
  // Relative addresses resolve against the <base> that the server writes, so one build runs under any path.
  base: './',
  plugins: [react()],
  build: {
    target: Object.entries(OLDEST_BROWSERS).map(([id, version]) => id.replace('safari_', '') + version),
    outDir: '../../dist/web',
    // scripts/build.js has emptied it, and put the frame's page there.
    emptyOutDir: false,
    // The content security policy allows no data: fonts.
    assetsInlineLimit: 0,
    // The hall's first load has a budget of its own, in gzipped bytes, which a browser test checks.
    chunkSizeWarningLimit: 600,
    modulePreload: { polyfill: false },
  },
});
