import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { Failure } from 'fairground/game';

/** Input with no line end for this long is not somebody's answers, and may never have one. */
const ENDLESS_LINE_BYTES = 1024 * 1024;

/** The lines of piped input, which may end in LF, CRLF or CR. It reads no further ahead than one chunk. */
export async function* readLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let partial = '';
  let afterCr = false;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
    const text = decoder.decode(chunk, { stream: true });
    if (text === '') continue;
    const lines = (partial + (afterCr ? text.replace(/^\n/, '') : text)).split(/\r\n?|\n/);
    afterCr = text.endsWith('\r');
    partial = lines.pop() ?? '';
    yield* lines;
    if (partial.length > ENDLESS_LINE_BYTES) {
      throw new Failure(`The input has no line end in ${ENDLESS_LINE_BYTES} bytes. Send one answer a line.`);
    }
  }
  partial += decoder?.decode() ?? '';
  if (partial !== '') yield partial;
}
