// Every page loads the games' schemas, so all that needs a hash is kept here, apart from them.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { HOUSE_SEAT, type RpsRound } from './games/rps.ts';
import { PRIZES } from './games/vending.ts';

const WORD_RANGE = 0x1_0000_0000;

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

export function commitmentTo(move: string, salt: string): string {
  return hashText(`${move}:${salt}`);
}

/** Whether the house played the move that it had committed to before the round. */
export function opensCommitment(commitment: string, round: RpsRound): boolean {
  const move = round.moves[HOUSE_SEAT];
  return !!move && round.salt !== null && commitmentTo(move, round.salt) === commitment;
}

/** The published formula, by which a client checks a draw once the seed is revealed. */
export function expectedDraw(seed: string, clientSeed: string, nonce: number): number {
  const { buffer, byteOffset } = keyedHash(seed, `${clientSeed}:${nonce}:0`);
  return Math.floor((new DataView(buffer, byteOffset).getUint32(0) / WORD_RANGE) * PRIZES.length) + 1;
}
