import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** Lower-case hex SHA-256 of UTF-8 text. It needs no `crypto.subtle`, which plain http lacks. */
export function hashText(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

export function keyedHash(seed: string, message: string): Uint8Array {
  return hmac(sha256, utf8ToBytes(seed), utf8ToBytes(message));
}

export function commitmentTo(move: string, salt: string): string {
  return hashText(`${move}:${salt}`);
}
