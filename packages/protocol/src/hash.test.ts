import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { hashText, keyedHash } from './hash.ts';

test("a browser, which lacks Node's hashes, gets the same bytes for any text", () => {
  const text = fc.oneof(fc.string({ unit: 'binary', maxLength: 200 }), fc.constant('half a pair: \ud83d'));
  const pairs = fc.sample(fc.tuple(text, text), { seed: 1, numRuns: 100 });
  const hashAll = () => pairs.map(([key, message]) => [hashText(message), [...keyedHash(key, message)]]);
  const inNode = hashAll();
  const lookUp = vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
  const inBrowser = hashAll();
  expect(lookUp).toHaveBeenCalled();
  lookUp.mockRestore();
  expect(inBrowser).toEqual(inNode);
});
