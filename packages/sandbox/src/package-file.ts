// A `.fgame` file is gzipped JSON: a manifest, and the game's rules and view as scripts.
import {
  cleanText,
  dataSchemaSchema,
  describeIssues,
  findExcess,
  GAME_API,
  LIMITS,
  manifestSchema,
  parseJsonFile,
  refuse,
  type Reply,
} from '@fairground/protocol';
import { createHash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';

const FORMAT = 'fairground-game';
const NOT_A_PACKAGE = 'This is not a game\'s package. "fairground game pack" makes one.';
const MAX_PLACE_LENGTH = 200;

/** By a script's line, the author's file and line that it came from, such as `game.ts:12`. */
const originsSchema = z.record(z.string(), z.string().max(MAX_PLACE_LENGTH).overwrite(cleanText));
export type Origins = z.infer<typeof originsSchema>;

const scriptSchema = z.object({ code: z.string(), origins: originsSchema });
export type Script = z.infer<typeof scriptSchema>;

/** A later version may change all but these two fields. */
const headSchema = z.looseObject({ format: z.literal(FORMAT), api: z.int().min(1) });

const contentsSchema = z.object({
  manifest: manifestSchema,
  /** Only the check uses it. */
  stateSchema: dataSchemaSchema,
  rules: scriptSchema,
  view: scriptSchema.extend({ styles: z.string() }),
});
type Contents = z.infer<typeof contentsSchema>;

export interface GamePackage extends Contents {
  /** The SHA-256 of the file. */
  hash: string;
  api: number;
}

function kilobytes(bytes: number): string {
  return `${Math.ceil(bytes / 1024).toLocaleString('en')} kB`;
}

/** The same contents always give the same bytes. */
export function writePackage(contents: Record<keyof Contents, unknown>): Buffer {
  return gzipSync(JSON.stringify({ format: FORMAT, api: GAME_API, ...contents }), { level: 9 });
}

function unpack(bytes: Uint8Array): Reply<{ value: unknown }> {
  if (bytes.length === 0) return refuse('invalid_file', 'The file is empty.');
  if (bytes.length > LIMITS.packageBytes)
    return refuse(
      'too_large',
      `The package is larger than ${kilobytes(LIMITS.packageBytes)}. Use smaller pictures.`,
    );
  try {
    const json = parseJsonFile(gunzipSync(bytes, { maxOutputLength: LIMITS.unpackedBytes }));
    return json.ok || json.error.code === 'too_large' ? json : refuse('invalid_file', NOT_A_PACKAGE);
  } catch (error) {
    if (error instanceof RangeError)
      return refuse('too_large', `The package holds more than ${kilobytes(LIMITS.unpackedBytes)}.`);
    const isGzip = !String(error).includes('incorrect header check');
    return refuse(
      'invalid_file',
      isGzip ? 'The package is damaged or cut short. Pack it again.' : NOT_A_PACKAGE,
    );
  }
}

/** Checks the file's form and sizes, and runs none of its code. */
export function readPackage(bytes: Uint8Array): Reply<{ value: GamePackage }> {
  const json = unpack(bytes);
  if (!json.ok) return json;
  const head = headSchema.safeParse(json.value).data;
  if (!head) return refuse('invalid_file', NOT_A_PACKAGE);
  const { api } = head;
  if (api > GAME_API)
    return refuse(
      'invalid_game',
      `The game was made for a newer Fairground (game API ${api}, and this has ${GAME_API}). Upgrade, or pack it with this version.`,
    );
  const excess = findExcess(JSON.stringify([head.manifest, head.stateSchema]), LIMITS.gameSpecValues);
  if (excess) return refuse('invalid_game', `The game's spec, with its schemas, ${excess}.`);
  const contents = contentsSchema.safeParse(head);
  if (!contents.success)
    return refuse(
      'invalid_game',
      describeIssues(contents.error.issues).replace(/^manifest\./, "The spec's "),
    );
  const { length } = contents.data.rules.code;
  if (length > LIMITS.gameRulesBytes)
    return refuse(
      'invalid_game',
      `The rules are too large: ${kilobytes(length)}, and the limit is ${kilobytes(LIMITS.gameRulesBytes)}.`,
    );
  return {
    ok: true,
    value: { ...contents.data, api, hash: createHash('sha256').update(bytes).digest('hex') },
  };
}

/** The first of the author's own places in a stack trace of a script with this name. */
export function locate(stack: string, name: string, origins: Origins): string | undefined {
  const lines = stack.split(`${name}:`).slice(1);
  return lines.map((rest) => origins[String(parseInt(rest))]).find((place) => place !== undefined);
}
