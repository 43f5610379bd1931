import { keyedHash } from 'fairground/game';
import { PRIZES } from './spec.ts';

const WORD_RANGE = 0x1_0000_0000;

/** The published formula, by which a client checks a draw once the seed is revealed. */
export function expectedDraw(seed: string, clientSeed: string, nonce: number): number {
  const { buffer, byteOffset } = keyedHash(seed, `${clientSeed}:${nonce}:0`);
  return Math.floor((new DataView(buffer, byteOffset).getUint32(0) / WORD_RANGE) * PRIZES.length) + 1;
}
