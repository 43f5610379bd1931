import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Api, joinCodeHeader } from '@fairground/client';
import { errorResponseSchema, LIMITS, parseJsonFile } from '@fairground/protocol';
import { Failure } from 'fairground/game';
import { describeCause } from '../common/failure.ts';
import { withAccessHint, type ServerAddress } from '../common/address.ts';
import { signInAs } from '../common/login.ts';

const ANSWER_MS = 15_000;
const DOWNLOAD_MS = 5 * 60_000;
const MIB = 1024 * 1024;

export type Access = Omit<ServerAddress, 'server'>;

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

async function download(address: string, headers: Record<string, string>): Promise<Buffer> {
  const controller = new AbortController();
  const giveUpAfter = (ms: number): NodeJS.Timeout =>
    setTimeout(() => controller.abort(new Failure(`no whole answer came in ${ms / 1000} seconds.`)), ms);
  let timer = giveUpAfter(ANSWER_MS);
  try {
    const response = await fetch(address, { headers, signal: controller.signal });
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
    const reason = error ? withAccessHint(error) : '';
    throw new Failure(`the server answered HTTP ${response.status}. ${reason.slice(0, LIMITS.lineBytes)}`);
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}

/** A login is used only where the address is an arcade's own route. */
async function downloadWith(address: string, { joinCode, username }: Access): Promise<Buffer> {
  const [, server] = /^\s*(.+\/)api\/v1\/matches\//.exec(address) ?? [];
  if (!server || !username) return download(address, joinCodeHeader(joinCode));
  const { token } = await signInAs(new Api(server, undefined, joinCode), username);
  return download(address, { ...joinCodeHeader(joinCode), authorization: `Bearer ${token}` }).finally(() =>
    new Api(server, token, joinCode).signOut(),
  );
}

/** The bytes of a file, of standard input (`-`) or at an http address, up to the limit on files. */
export async function readSource(source: string, access: Access): Promise<Buffer> {
  try {
    if (source === '-') return await collect(process.stdin);
    return await (/^\s*https?:\/\//i.test(source) ? downloadWith(source, access) : readFile(source));
  } catch (error) {
    throw new Failure(`Cannot read ${source}: ${describeCause(error)}`);
  }
}
