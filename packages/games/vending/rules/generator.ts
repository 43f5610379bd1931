import { createStream, randomInt } from 'fairground/game';

/**
 * A number from 1 to `count`. Each guess has a stream of its own, and the first word of that stream is the start of
 * HMAC-SHA256(seed, `clientSeed:nonce:0`). So the server, which fixed the seed first, has no say in it.
 */
export function drawNumber(seed: string, clientSeed: string, nonce: number, count: number): number {
  return randomInt(createStream(seed, `${clientSeed}:${nonce}`), count) + 1;
}
