import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJsonFile } from './json-file.ts';
import { LIMITS } from './limits.ts';

const SAVERS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}\r\n`),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
];

test('any JSON reads the same however an editor saved it', () => {
  fc.assert(
    fc.property(
      fc.jsonValue({ maxDepth: 4, stringUnit: 'binary' }),
      fc.constantFrom(...SAVERS),
      (value, save) => {
        const text = JSON.stringify({ value, brackets: `\\"${'['.repeat(99)}` }, null, 2);
        expect(parseJsonFile(save(text))).toEqual({ ok: true, value: JSON.parse(text) });
      },
    ),
    { seed: 1 },
  );
});

test.each([
  ['empty', ' \n', 'invalid_file'],
  ['not JSON', '{a: 1}', 'invalid_file'],
  ['nested more than', '['.repeat(LIMITS.fileDepth + 1), 'too_large'],
  ['holds more than', `[${'0,'.repeat(LIMITS.fileValues)}0]`, 'too_large'],
])('a file that is refused says "%s"', (cause, text, code) => {
  expect(parseJsonFile(Buffer.from(text)).error).toEqual({ code, message: expect.stringContaining(cause) });
});
