import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint({ ruleFilter: ({ ruleId }) => ruleId.startsWith('browsers/') });

/** What `npm run lint` would say if a file of the web app held this text. */
async function complaints(file: string, text: string) {
  const [{ messages }] = await eslint.lintText(text, { filePath: `apps/web/src/${file}` });
  return messages.map(({ message }) => message.replace(/ is not in .*/, ''));
}

test.each([
  ['a { width: round(down, 50%, 4px) }', ['round()']],
  [
    'a { top: 0; svg b { top: round(1px, 1px) } > i { @media (width > 0) { b { top: mod(1px, 1px) } } } }',
    ['round()', 'mod()'],
  ],
  ['a { --size: round(down, var(--width), 4px) }', ['round()']],
  ['a { color: light-dark(red, blue); height: 2lh }', ['light-dark()', 'The unit lh']],
  ['a { &:has(b) { justify-content: safe center } }', [':has', 'justify-content: safe']],
  [
    '@starting-style { a { field-sizing: content } }',
    ['@starting-style', 'field-sizing', 'field-sizing: content'],
  ],
  ['@supports (display: grid) { a { width: round(1px, 1px) } }', ['round()']],
  ['@supports (width: round(1px, 1px)) { a { width: round(1px, 1px) } }', []],
  ['a { width: 5cqw; color: color-mix(in srgb, red, blue); mask-image: none }', []],
])('the linter holds the CSS %s to the oldest browsers', async (text, expected) => {
  expect(await complaints('styles/base.css', text)).toEqual(expected);
});

test('the linter holds browser APIs and JavaScript built-ins to the oldest browsers', async () => {
  const tooNew = {
    'AbortSignal.any': 'AbortSignal.any([])',
    'Element.checkVisibility': 'document.body.checkVisibility()',
    'Navigator.wakeLock': 'const { wakeLock } = navigator',
    'Intl.Segmenter': 'new Intl.Segmenter()',
    'Object.groupBy': 'Object.groupBy([], String)',
    'Promise.withResolvers': 'Promise.withResolvers()',
    'Set.union': 'new Set().union(new Set())',
    'String.isWellFormed': '"text".isWellFormed()',
    'Iterator.map': 'new Map().values().map(String)',
    requestIdleCallback: 'requestIdleCallback(() => {})',
  };
  const oldEnough = ['[1].toSorted()', 'structuredClone({ union: 1 }).union', 'document.body.append()'];
  const text = [...Object.values(tooNew), ...oldEnough].join(';\n');
  expect(await complaints('main.tsx', text)).toEqual(Object.keys(tooNew));
}, 180_000);
