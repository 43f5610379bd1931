// Checks one package off the main thread, where that would hold up the ticks for seconds.
import type { Reply } from '@fairground/protocol';
import { checkPackage, readPackage } from '@fairground/sandbox';
import { parentPort } from 'node:worker_threads';
import type { PackageHead } from '../catalog/packages.ts';

export interface CheckRequest {
  bytes: Uint8Array;
  takenIds: string[];
}

export type Checked = Reply<{ head: PackageHead }>;

async function check({ bytes, takenIds }: CheckRequest): Promise<Checked> {
  const file = readPackage(bytes);
  if (!file.ok) return file;
  const { hash, api, manifest } = file.value;
  const checked = await checkPackage(file.value, takenIds, 'quick');
  return checked.ok ? { ok: true, head: { hash, api, manifest } } : checked;
}

parentPort?.on(
  'message',
  (request: CheckRequest) => void check(request).then((checked) => parentPort?.postMessage(checked)),
);
