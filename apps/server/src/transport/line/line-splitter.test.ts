import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineSplitter } from './line-splitter.ts';

test('any lines, with any endings, cut into any packets, come out as they went in', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'Å', '語', ' '), minLength: 1 });
  const lines = fc.array(fc.tuple(text, fc.constantFrom('\n', '\r\n', '\r', '\r\0')));
  fc.assert(
    fc.property(lines, fc.infiniteStream(fc.integer({ min: 1, max: 9 })), (sent, sizes) => {
      const splitter = new LineSplitter();
      const got = [];
      for (let rest = Buffer.from(sent.flat().join('')); rest.length > 0;) {
        const size = sizes.next().value;
        got.push(...splitter.push(rest.subarray(0, size)));
        rest = rest.subarray(size);
      }
      expect([...got, ...splitter.end()].map(String)).toEqual(sent.map(([line]) => line));
    }),
    { seed: 1 },
  );
});
