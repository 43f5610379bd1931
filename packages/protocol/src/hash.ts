import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

interface NodeHashes {
  hash(algorithm: string, text: string): string;
  createHmac(algorithm: string, key: string): { update(text: string): { digest(): Uint8Array } };
}

/** Node's own hashes give the same bytes several times as fast, and a server makes six for each throw. */
function native(): NodeHashes | undefined {
  return typeof process === 'undefined' ? undefined : process.getBuiltinModule?.('node:crypto');
}

/** Lower-case hex SHA-256 of UTF-8 text. It needs no `crypto.subtle`, which plain http lacks. */
export function hashText(text: string): string {
  return native()?.hash('sha256', text) ?? bytesToHex(sha256(utf8ToBytes(text)));
}

export function keyedHash(seed: string, message: string): Uint8Array {
  return (
    native()?.createHmac('sha256', seed).update(message).digest() ??
    hmac(sha256, utf8ToBytes(seed), utf8ToBytes(message))
  );
}
