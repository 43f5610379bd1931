import { LIMITS } from '@fairground/protocol';

const NUL = 0x00;
const LF = 0x0a;
const CR = 0x0d;
const CTRL_D = 0x04;
const CTRL_Z = 0x1a;

/** A line without its ending, a Ctrl-D or Ctrl-Z, or a line over the limit. */
export type Piece = Buffer | 'goodbye' | 'too long';

/** Cuts a byte stream into lines that end in LF, CRLF or CR, however the packets fall. */
export class LineSplitter {
  private line: number[] = [];
  private afterCr = false;

  *push(chunk: Buffer): Generator<Piece> {
    for (const byte of chunk) {
      // Telnet sends a bare CR as CR NUL.
      const endsCr = this.afterCr && (byte === LF || byte === NUL);
      this.afterCr = byte === CR;
      if (endsCr) continue;
      if (byte === LF || byte === CR) yield this.take();
      else if (byte === CTRL_D || byte === CTRL_Z) {
        // Terminals send these with no line ending after them.
        yield* this.end();
        yield 'goodbye';
      } else if (this.line.length < LIMITS.lineBytes) this.line.push(byte);
      else yield 'too long';
    }
  }

  /** The last line, if the stream stops in the middle of one. */
  *end(): Generator<Piece> {
    if (this.line.length > 0) yield this.take();
  }

  private take(): Buffer {
    const line = Buffer.from(this.line);
    this.line = [];
    return line;
  }
}
