/** 32 characters, so five bits map to one without bias. It has no l, o, 0 or 1, which look alike. */
const ALPHABET = 'abcdefghijkmnpqrstuvwxyz23456789';

/** 130 bits. */
const UNGUESSABLE_LENGTH = 26;

export function randomId(length: number = UNGUESSABLE_LENGTH): string {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => ALPHABET.charAt(byte % ALPHABET.length)).join('');
}
