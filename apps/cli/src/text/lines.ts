import { decodeText, detectUtf16 } from '@fairground/protocol';
import { Failure } from '../failure.ts';

/** Input with no line end for this long is not somebody's answers, and may never have one. */
const ENDLESS_LINE_BYTES = 1024 * 1024;

const LF = 0x0a;
const BOM_BYTES = 2;

/** Passes bytes on as they come, but UTF-16 (which PowerShell writes) as UTF-8. */
async function* narrow(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let head: Buffer | undefined = Buffer.alloc(0);
  let decoder: TextDecoder | undefined;
  for await (let chunk of chunks) {
    if (head) {
      head = chunk = Buffer.concat([head, chunk]);
      // A lone blank line is a whole answer, and its sender may be waiting for the reply.
      if (head.length < BOM_BYTES && head[0] !== LF) continue;
      const utf16 = detectUtf16(head);
      decoder = utf16 && new TextDecoder(utf16);
      head = undefined;
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
  if (head) yield head;
}

/** The lines of piped input, which may end in LF, CRLF or CR. It reads no further ahead than one chunk. */
export async function* readLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  // One character a byte until a line is whole, since only then can its encoding be told.
  const decode = (line: string): string => decodeText(Buffer.from(line, 'latin1'));
  let partial = '';
  let afterCr = false;
  for await (const chunk of narrow(chunks)) {
    const text = chunk.toString('latin1');
    if (text === '') continue;
    const lines = (partial + (afterCr ? text.replace(/^\n/, '') : text)).split(/\r\n?|\n/);
    afterCr = text.endsWith('\r');
    partial = lines.pop() ?? '';
    for (const line of lines) yield decode(line);
    if (partial.length > ENDLESS_LINE_BYTES) {
      throw new Failure(`The input has no line end in ${ENDLESS_LINE_BYTES} bytes. Send one answer a line.`);
    }
  }
  if (partial !== '') yield decode(partial);
}
