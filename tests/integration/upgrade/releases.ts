// What is kept of each release: a data folder that it wrote, what it answered about that data, and its SDK.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';

const FOLDER = fileURLToPath(new URL('releases/', import.meta.url));
/** From here, a released SDK finds the libraries that it imports. */
const CACHE = fileURLToPath(new URL('../../../node_modules/.cache/', import.meta.url));

export const RELEASES = readdirSync(FOLDER);

export function sampleOf(release: string) {
  return JSON.parse(readFileSync(join(FOLDER, release, 'sample.golden.json'), 'utf8'));
}

export function unpackData(release: string, dataDir: string) {
  const data = join(FOLDER, release, 'data');
  for (const file of readdirSync(data))
    writeFileSync(join(dataDir, file.replace(/\.gz$/, '')), gunzipSync(readFileSync(join(data, file))));
}

export async function sdkOf(release: string) {
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, 'released-sdk-'));
  const file = join(folder, 'client.mjs');
  writeFileSync(file, gunzipSync(readFileSync(join(FOLDER, release, 'client.js.gz'))));
  return import(pathToFileURL(file).href).finally(() => rmSync(folder, { recursive: true }));
}
