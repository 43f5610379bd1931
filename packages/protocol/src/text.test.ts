import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanText, nameSchema } from './text.ts';

test.each([
  ['\ufeff  Ann \t Lee\r\n', 'Ann Lee'],
  ['A\u030asa', 'Åsa'],
  ['\x1b[31mRed\u202e', '[31mRed'],
  ['<b>&"李"', '<b>&"李"'],
  ['👩‍💻', '👩‍💻'],
  ['𠮷'.repeat(40), '𠮷'.repeat(40)],
])('the name %j is kept as %j', (typed, kept) => {
  expect(nameSchema.parse(typed)).toBe(kept);
});

test.each([
  '',
  ' \n',
  '\u200b',
  '\u3164',
  '\u0301',
  '\ufffc',
  '\ufff9 \ufffb',
  '\ue000',
  '\u{1d159}',
  '\ufdd0',
  'x'.repeat(41),
  7,
])('%j is no name', (typed) => {
  expect(nameSchema.safeParse(typed).success).toBe(false);
});

test('clean text is one line without controls, and cleaning it again changes nothing', () => {
  const unit = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 1 }),
    fc.constantFrom('\n', ' ', '\x9b', '\u2028', '\u200b', '\ud800'),
  );
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(cleanText(text)).not.toMatch(/[\p{Cc}\p{Cs}\u2028\u2029]/u);
      expect(cleanText(cleanText(text))).toBe(cleanText(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});
