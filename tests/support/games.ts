// Games made as an author makes them: with the built command, in a folder outside the repository.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { gunzipSync, gzipSync } from 'node:zlib';
import { ADMIN_TOKEN } from './admin.ts';
import { FAIRGROUND } from './arcade-process.ts';

export const SHIPPED = fileURLToPath(new URL('../../dist/games', import.meta.url));

/** Text to find in one of a game's files, and what to put in its place. */
export type Edit = [find: string, replacement: string, file?: string];

export function fairground(...args: string[]) {
  return promisify(execFile)(process.execPath, [FAIRGROUND, ...args]);
}

export function edit(folder: string, ...edits: Edit[]) {
  for (const [find, replacement, file = 'game.ts'] of edits) {
    const text = readFileSync(join(folder, file), 'utf8');
    if (!text.includes(find)) throw new Error(`${file} does not hold ${find}`);
    writeFileSync(
      join(folder, file),
      text.replace(find, () => replacement),
    );
  }
}

export async function newGame(parent: string, id: string, template = 'turns', ...edits: Edit[]) {
  const folder = join(mkdtempSync(join(parent, 'game-')), id);
  await fairground('game', 'new', folder, '--template', template);
  edit(folder, ...edits);
  return folder;
}

export async function pack(folder: string, path = `${folder}.fgame`) {
  await fairground('game', 'pack', folder, '--out', path);
  return { path, bytes: readFileSync(path) };
}

/** A package that was changed after it was packed. */
export function altered(bytes: Buffer, change: (contents: Record<string, never>) => void) {
  const contents = JSON.parse(gunzipSync(bytes).toString());
  change(contents);
  return gzipSync(JSON.stringify(contents));
}

export async function upload(url: string, bytes: Buffer, path = 'admin/games', token = ADMIN_TOKEN) {
  const response = await fetch(`${url}api/v1/${path}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/octet-stream' },
    body: new Uint8Array(bytes),
  });
  return { ...(await response.json()), status: response.status };
}
