import { readFile } from 'node:fs/promises';
import type { LoadHook } from 'node:module';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** Node's hook for loading a module. It drops a TypeScript file's types, and keeps its line numbers. */
export const load: LoadHook = async (url, context, nextLoad) => {
  if (!/^file:.*\.m?ts$/i.test(url)) return nextLoad(url, context);
  const { transform } = await import('sucrase');
  const source = legacyHookDecode(await readFile(new URL(url)));
  try {
    const { code } = transform(source, { transforms: ['typescript'], disableESTransforms: true });
    return { format: 'module', source: code, shortCircuit: true };
  } catch (error) {
    // The parser's own stack says nothing about the bot, so the mistake is reported from a module of one line.
    const message = JSON.stringify(`${url}: ${String(error)}`);
    return { format: 'module', source: `console.error(${message}); process.exit(1);`, shortCircuit: true };
  }
};
