// A backup is gzipped lines of JSON: a header, then each table's name and rows, then the count of rows.
import { pipeline, Readable } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { errorCode, StartupError } from '../../common/startup-error.ts';

export const FORMAT = { name: 'fairground-backup', version: 1 } as const;

/** Far above the longest row. It bounds the memory that a damaged file can take. */
const MAX_LINE_BYTES = 64 * 1024 * 1024;
const NEWLINE = 0x0a;

export const rowSchema = z.array(z.union([z.string(), z.number(), z.null()]));

const headerSchema = z.object({
  format: z.literal(FORMAT.name),
  version: z.int(),
  createdAt: z.iso.datetime(),
  /** The shape that the tables had. */
  migrations: z.array(z.string()).min(1),
});

const lineSchema = z.union([
  rowSchema,
  z.object({ table: z.string(), columns: z.array(z.string()).min(1) }),
  z.object({ rows: z.int() }),
  headerSchema,
]);

export type Header = z.infer<typeof headerSchema>;
export type Row = z.infer<typeof rowSchema>;
type Line = z.infer<typeof lineSchema>;
/** Lines are passed a few hundred at a time, since one at a time is slow. */
export type Lines = AsyncIterable<Line[]>;

export function damaged(): StartupError {
  return new StartupError('The backup is damaged or cut short. Nothing was changed. Use another copy.');
}

export function notABackup(): StartupError {
  return new StartupError('This is not a file that "fairground backup" made. Nothing was changed.');
}

export function fromNewerVersion(): StartupError {
  return new StartupError('The backup is from a newer Fairground. Nothing was changed. Upgrade first.');
}

export function encode(lines: Lines): Readable {
  async function* text(): AsyncGenerator<string> {
    for await (const some of lines) yield some.map((line) => `${JSON.stringify(line)}\n`).join('');
  }
  // A failure destroys the last stream, which is how its reader hears of it.
  return pipeline(Readable.from(text(), { objectMode: false }), createGzip({ level: 3 }), () => {});
}

async function* splitLines(bytes: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let unfinished: Buffer[] = [];
  let length = 0;
  for await (const chunk of bytes) {
    const end = chunk.lastIndexOf(NEWLINE);
    if (end >= 0) {
      yield Buffer.concat([...unfinished, chunk.subarray(0, end)])
        .toString()
        .split('\n');
      unfinished = [];
      length = 0;
    }
    unfinished.push(chunk.subarray(end + 1));
    length += chunk.length - end - 1;
    if (length > MAX_LINE_BYTES) throw new SyntaxError('A line is too long');
  }
  if (length > 0) throw new SyntaxError('The last line is cut short');
}

/** A later format may change all but these two fields. */
function checkFormat(first: string): void {
  const { version } = headerSchema.pick({ format: true, version: true }).parse(JSON.parse(first));
  if (version > FORMAT.version) throw fromNewerVersion();
}

/** gzip's checksum comes last, so nothing that this gives can be trusted until it has ended. */
export async function* decode(input: Readable): Lines {
  let isBackup = false;
  try {
    for await (const texts of splitLines(pipeline(input, createGunzip(), () => {}))) {
      if (!isBackup) checkFormat(texts[0] ?? '');
      isBackup = true;
      yield texts.map((text) => lineSchema.parse(JSON.parse(text)));
    }
  } catch (error) {
    const isZlib = errorCode(error).startsWith('Z_');
    if (!isZlib && !(error instanceof SyntaxError || error instanceof z.ZodError)) throw error;
    const isGzip = isZlib && error instanceof Error && error.message !== 'incorrect header check';
    throw isBackup || isGzip ? damaged() : notABackup();
  }
}
