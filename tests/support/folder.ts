import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** A folder that lasts as long as the file's tests. */
export function folderForFile() {
  const folder = mkdtempSync(join(tmpdir(), 'fairground-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
