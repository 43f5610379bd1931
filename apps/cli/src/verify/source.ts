import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { joinCodeHeader } from '@fairground/client';
import { errorResponseSchema, LIMITS, parseJsonFile } from '@fairground/protocol';
import { Failure } from 'fairground/game';
import { describeCause } from '../common/failure.ts';
import { withJoinCodeHint } from '../common/address.ts';

const ANSWER_MS = 15_000;
const DOWNLOAD_MS = 5 * 60_000;
const MIB = 1024 * 1024;

function requireWithinLimit(bytes: number): void {
  if (bytes > LIMITS.fileBytes) throw new Failure(`it is larger than ${LIMITS.fileBytes / MIB} MiB.`);
}

/** A pipe, a device and a download do not say how long they are, or can lie. */
async function collect(chunks: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<Buffer> {
  const kept: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    requireWithinLimit((bytes += chunk.length));
    kept.push(chunk);
  }
  return Buffer.concat(kept);
}

async function readFile(path: string): Promise<Buffer> {
  const stats = await stat(path);
  if (stats.isDirectory()) throw new Failure("it is a folder. Give a match record's file or address.");
  requireWithinLimit(stats.size);
  return collect(createReadStream(path));
}

async function download(address: string, joinCode: string | undefined): Promise<Buffer> {
  const controller = new AbortController();
  const giveUpAfter = (ms: number): NodeJS.Timeout =>
    setTimeout(() => controller.abort(new Failure(`no whole answer came in ${ms / 1000} seconds.`)), ms);
  let timer = giveUpAfter(ANSWER_MS);
  try {
    const response = await fetch(address, { headers: joinCodeHeader(joinCode), signal: controller.signal });
    if (response.ok) {
      clearTimeout(timer);
      timer = giveUpAfter(DOWNLOAD_MS);
    }
    if (response.headers.get('content-type')?.startsWith('text/html')) {
      throw new Failure(
        `it is a web page (HTTP ${response.status}). A record's address ends in /api/v1/matches/ID.`,
      );
    }
    requireWithinLimit(Number(response.headers.get('content-length')));
    const body = await collect(response.body ?? []);
    if (response.ok) return body;
    const json = parseJsonFile(body);
    const error = errorResponseSchema.safeParse(json.ok && json.value).data?.error;
    const reason = error ? withJoinCodeHint(error) : '';
    throw new Failure(`the server answered HTTP ${response.status}. ${reason.slice(0, LIMITS.lineBytes)}`);
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}

/** The bytes of a file, of standard input (`-`) or at an http address, up to the limit on files. */
export async function readSource(source: string, joinCode?: string): Promise<Buffer> {
  try {
    if (source === '-') return await collect(process.stdin);
    return await (/^\s*https?:\/\//i.test(source) ? download(source, joinCode) : readFile(source));
  } catch (error) {
    throw new Failure(`Cannot read ${source}: ${describeCause(error)}`);
  }
}
