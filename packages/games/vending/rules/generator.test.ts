import { expectedDraw } from '../draw.ts';
import { hashText } from '@fairground/protocol';
import fc from 'fast-check';
import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { drawNumber } from './generator.ts';

function chiSquare(counts: number[]) {
  const expected = counts.reduce((sum, count) => sum + count) / counts.length;
  return counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}

test('the published test vector draws 2, 4 and 5', () => {
  const seed = '0123456789abcdef'.repeat(4);
  expect([0, 1, 2].map((nonce) => drawNumber(seed, 'arcade', nonce, 5))).toEqual([2, 4, 5]);
  expect([0, 1, 2].map((nonce) => expectedDraw(seed, 'arcade', nonce))).toEqual([2, 4, 5]);
});

test("the server's draw, the clients' check and Node's own HMAC agree for any client seed", () => {
  fc.assert(
    fc.property(fc.string(), fc.string({ unit: 'binary' }), fc.nat(9999), (text, clientSeed, nonce) => {
      const seed = hashText(text);
      const word = createHmac('sha256', seed).update(`${clientSeed}:${nonce}:0`).digest().readUInt32BE();
      const drawn = Math.floor((word / 2 ** 32) * 5) + 1;
      expect(drawNumber(seed, clientSeed, nonce, 5)).toBe(drawn);
      expect(expectedDraw(seed, clientSeed, nonce)).toBe(drawn);
    }),
    { seed: 1 },
  );
});

test('draws are uniform, and one does not predict the next', () => {
  const seed = hashText('uniform');
  const singles = Array(5).fill(0);
  const pairs = Array(25).fill(0);
  for (let nonce = 0; nonce < 20_000; nonce += 2) {
    const [first, second] = [nonce, nonce + 1].map((each) => drawNumber(seed, 'arcade', each, 5) - 1);
    singles[first]++;
    singles[second]++;
    pairs[5 * first + second]++;
  }
  // The 99.9th percentiles, at 4 and 24 degrees of freedom.
  expect(chiSquare(singles)).toBeLessThan(18.47);
  expect(chiSquare(pairs)).toBeLessThan(51.18);
});
