import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { Failure } from 'fairground/game';
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';

/** One of an author's text files: UTF-8, or what its BOM says. Any other encoding is refused, and never guessed. */
export function readSourceText(folder: string, path: string): string {
  const text = legacyHookDecode(readFileSync(path));
  // UTF-16 without a BOM can be valid UTF-8, in which every other character is NUL.
  const line = text.split(/\r\n?|\n/).findIndex((each) => each.includes('\ufffd') || each.includes('\0'));
  if (line < 0) return text;
  const file = relative(folder, path).replaceAll('\\', '/');
  throw new Failure(
    `${file}:${line + 1}: A character on this line cannot be read. Open the file, check the line, and save it as UTF-8.`,
  );
}
