import { cleanText, LIMITS, nameSchema } from '@fairground/protocol';
import { isUtf8 } from 'node:buffer';

export const GUEST = 'Guest';
const HTTP_REQUEST = /^[A-Z-]+ \S+ HTTP\/\d/i;
const TLS_HELLO = Buffer.from([0x16, 0x03]);

export function encodingOf(line: Buffer): 'utf8' | 'latin1' {
  return isUtf8(line) ? 'utf8' : 'latin1';
}

export function textOf(line: Buffer): string {
  return cleanText(line.toString(encodingOf(line)));
}

/** The name as it was sent, since clients compare the greeting with it. */
export function greetingName(line: Buffer): string {
  return (
    line
      .toString(encodingOf(line))
      .replace(/(?!\t)\p{Cc}/gu, '')
      .trim() || GUEST
  );
}

/** A browser that was pointed at the wrong port. */
export function isWebRequest(firstLine: Buffer): boolean {
  return (
    HTTP_REQUEST.test(firstLine.toString('latin1')) ||
    firstLine.subarray(0, TLS_HELLO.length).equals(TLS_HELLO)
  );
}

/** The protocol has no way to refuse a name, so a long one is cut short for the hall. */
export function hallName(name: string): string {
  return nameSchema.safeParse(Array.from(name).slice(0, LIMITS.nameLength).join('')).data ?? GUEST;
}
