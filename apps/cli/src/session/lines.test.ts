import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLines } from './lines.ts';

async function linesOf(chunks: Iterable<Buffer>) {
  const lines = [];
  for await (const line of readLines(Readable.from(chunks))) lines.push(line);
  return lines;
}

const ENCODINGS = [
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(`\ufeff${text}`),
  (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
];

test('the same lines come out in UTF-8 or with a BOM, with any line end, however the bytes are split', async () => {
  const line = fc.string({ unit: fc.constantFrom(...'ab 1Åé上🎲'), maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { maxLength: 6 }),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.constantFrom(...ENCODINGS),
      fc.integer({ min: 2, max: 9 }),
      async (rest, end, encode, size) => {
        const lines = ['Ann', ...rest];
        const bytes = encode(lines.join(end) + end);
        const chunks = [];
        for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
        expect(await linesOf(chunks)).toEqual(lines);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('a last line needs no line end, even if it is the only byte', async () => {
  expect(await linesOf([Buffer.from('Ann\nrock')])).toEqual(['Ann', 'rock']);
  expect(await linesOf([Buffer.from('5')])).toEqual(['5']);
  expect(await linesOf([])).toEqual([]);
});

test('a byte that is not UTF-8 becomes U+FFFD, which a name may not hold', async () => {
  expect(await linesOf([Buffer.from('Åsa\r\nrock\r\n', 'latin1')])).toEqual(['\ufffdsa', 'rock']);
});

test('a line that never ends is refused', async () => {
  function* endless() {
    for (;;) yield Buffer.alloc(65_536, 'x');
  }
  await expect(linesOf(endless())).rejects.toThrow('no line end');
});
