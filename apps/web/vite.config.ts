import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { OLDEST_BROWSERS } from './oldest-browsers.js';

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

/** React Router names and wraps its components at the top level, which keeps those that no page uses, such as `Form`. */
const withoutUnusedRouterParts: Plugin = {
  name: 'without-unused-router-parts',
  apply: 'build',
  transform: {
    filter: { id: /react-router\/dist\/.*\.mjs$/ },
    handler: (code) =>
      code
        .replace(/^\w+\.displayName = .*;$/gm, '')
        .replace(/^(var \w+ =) (React\d*\.(?:forwardRef|memo|createContext)\()/gm, '$1 /* @__PURE__ */ $2'),
  },
};

/**
 * The deprecated format methods, such as `z.string().email()`, tie every format to every string. Without them a format
 * is loaded only where it is used, as `z.email()`.
 */
const withoutStringFormatMethods: Plugin = {
  name: 'without-string-format-methods',
  transform: {
    filter: { id: /zod\/v4\/classic\/schemas\.js$/ },
    handler: (code) =>
      code.replace(/^ {4}\w+\(params\) {\n.*this\.check\(core\._\w+\(Zod\w+, params\)\);\n {4}},\n/gm, ''),
  },
};

export default defineConfig({
  // Relative addresses resolve against the <base> that the server writes, so one build runs under any path.
  base: './',
  plugins: [react(), withoutJsonSchemaWriter, withoutUnusedRouterParts, withoutStringFormatMethods],
  build: {
    target: Object.entries(OLDEST_BROWSERS).map(([id, version]) => id.replace('safari_', '') + version),
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The content security policy allows no data: fonts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
});
