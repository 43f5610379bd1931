import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { refuse } from './errors.ts';
import type { Reply } from './reply.ts';
import { LIMITS } from './limits.ts';

/** Looks before parsing, since a parser would build all of a hostile file first. */
export function findExcess(text: string, maxValues: number): string | undefined {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (inString) {
      if (char === '\\') at++;
      else if (char === '"') inString = false;
    } else if (char === '"') inString = true;
    else if (char === ']' || char === '}') depth--;
    else if (char === '[' || char === '{' || char === ',') {
      if (char !== ',' && ++depth > LIMITS.fileDepth)
        return `is nested more than ${LIMITS.fileDepth} levels deep`;
      if (++values > maxValues) return `holds more than ${maxValues} values`;
    }
  }
  return undefined;
}

/** Each JavaScript engine words its error differently, and some give no place. */
function placeOfMistake(error: unknown, text: string): string {
  const [, position, line] = /at position (\d+)|at line (\d+)/.exec(String(error)) ?? [];
  const number = position === undefined ? line : text.slice(0, Number(position)).split('\n').length;
  return number === undefined ? '' : `: look for a mistake in line ${number}, or just before it`;
}

/** Reads a JSON file that a user brings: UTF-8, or whatever its BOM says. */
export function parseJsonFile(
  bytes: Uint8Array,
  maxBytes: number = LIMITS.fileBytes,
): Reply<{ value: unknown }> {
  if (bytes.length > maxBytes) return refuse('too_large', `The file is larger than ${maxBytes} bytes.`);
  const text = legacyHookDecode(bytes).trim();
  if (text === '') return refuse('invalid_file', 'The file is empty.');
  const excess = findExcess(text, LIMITS.fileValues);
  if (excess) return refuse('too_large', `The file ${excess}.`);
  try {
    const value: unknown = JSON.parse(text);
    return { ok: true, value };
  } catch (error) {
    return refuse('invalid_file', `The file is not JSON${placeOfMistake(error, text)}.`);
  }
}
