import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

/**
 * zod ties its JSON Schema writer to every schema, so no bundler can drop it. Only the server's OpenAPI route uses
 * it, and it would take a twentieth of the first load's budget.
 */
const withoutJsonSchemaWriter: Plugin = {
  name: 'without-json-schema-writer',
  transform: {
    filter: { id: /zod\/v4\/classic\/schemas\.js$/ },
    handler: (code) =>
      code
        .replace(/^ *inst\._zod\.processJSONSchema = .*;$/gm, '')
        .replace(/create\w+JSONSchemaMethod\(this, [^)]*\)/g, 'undefined'),
  },
};

export default defineConfig({
  // Relative addresses resolve against the <base> that the server writes, so one build runs under any path.
  base: './',
  plugins: [react(), withoutJsonSchemaWriter],
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The content security policy allows no data: fonts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
});
