/** Thrown while reading a frame, and turned into a value at the decoder's edge. */
export class FrameError extends Error {}

const CONTINUE = 0x80;
const BEYOND_ASCII = /[\u0080-\uffff]/;
/** Seven bytes carry 49 bits, which a double holds exactly. */
const MAX_VARINT_BYTES = 7;
export const MAX_MAGNITUDE = 2 ** 46;

/** Folds a signed number into an unsigned one, keeping small numbers small. */
export function zigzag(value: number): number {
  return value < 0 ? -2 * value - 1 : 2 * value;
}

export function unzigzag(value: number): number {
  return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
}

/** Collects bytes as a string of one character each, which is what `btoa` takes. */
export class ByteWriter {
  private bytes = '';

  uint(value: number): void {
    let rest = value;
    for (; rest >= CONTINUE; rest = Math.floor(rest / CONTINUE)) {
      this.bytes += String.fromCharCode((rest % CONTINUE) + CONTINUE);
    }
    this.bytes += String.fromCharCode(rest);
  }

  text(value: string): void {
    let utf8 = value;
    if (BEYOND_ASCII.test(value))
      utf8 = Array.from(new TextEncoder().encode(value), (byte) => String.fromCharCode(byte)).join('');
    this.uint(utf8.length);
    this.bytes += utf8;
  }

  append(other: ByteWriter): void {
    this.bytes += other.bytes;
  }

  toBase64(): string {
    return btoa(this.bytes);
  }
}

export class ByteReader {
  private readonly bytes: string;
  private at = 0;

  constructor(base64: string) {
    this.bytes = atob(base64);
  }

  uint(): number {
    let value = 0;
    for (let index = 0; index < MAX_VARINT_BYTES; index++) {
      const byte = this.take(1).charCodeAt(0);
      value += (byte % CONTINUE) * CONTINUE ** index;
      if (byte < CONTINUE) return value;
    }
    throw new FrameError('a number is too long');
  }

  text(): string {
    const utf8 = Uint8Array.from(this.take(this.uint()), (char) => char.charCodeAt(0));
    return new TextDecoder('utf-8', { fatal: true }).decode(utf8);
  }

  end(): void {
    if (this.at !== this.bytes.length) throw new FrameError('there are bytes after the end');
  }

  private take(count: number): string {
    if (this.at + count > this.bytes.length) throw new FrameError('it ends early');
    this.at += count;
    return this.bytes.slice(this.at - count, this.at);
  }
}
