import { LIMITS } from '@fairground/protocol';
import { z } from 'zod';
import type { Script } from './package-file.ts';
import { Sandbox } from './sandbox.ts';

/** The script holds all of zod, which is slow to start in QuickJS. */
const READ_MS = 10_000;

const answerSchema = z.object({ manifest: z.record(z.string(), z.unknown()), stateSchema: z.unknown() });

/** Runs a script that was bundled with `guest/describe.ts`, so that packing a game runs none of its code natively. */
export async function readManifest(script: Script): Promise<z.infer<typeof answerSchema>> {
  const sandbox = new Sandbox(script, { callMs: READ_MS });
  await sandbox.load();
  return sandbox.call([], LIMITS.unpackedBytes, (answer) => answerSchema.parse(JSON.parse(answer)));
}
