import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FOLDER, referencePages } from '../../../scripts/reference/pages.ts';
import { arcadeForTest } from '../../support/arcades.ts';

const DOCS = new URL('../../../docs/', import.meta.url);
const read = (page) => readFileSync(new URL(page, DOCS), 'utf8');

test('the reference is what "npm run docs" writes', async () => {
  const pages = await referencePages((await arcadeForTest()).url);
  expect([...pages.keys()].sort()).toEqual(readdirSync(FOLDER));
  for (const [name, text] of pages) expect(read(`reference/${name}`), name).toBe(text);
});

test('every link between pages leads to a file and a heading that exist', () => {
  const anchorsOf = (url) =>
    [...read(url).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const pages = [
    '../README.md',
    '../CONTRIBUTING.md',
    '../CHANGELOG.md',
    ...readdirSync(DOCS, { recursive: true }).filter((name) => name.endsWith('.md')),
  ];
  const links = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, to]) => ({ page, to })),
  );
  const broken = links.filter(({ page, to }) => {
    const url = new URL(to, new URL(page, DOCS));
    return !existsSync(url) || (url.hash && !anchorsOf(url).includes(url.hash.slice(1)));
  });
  expect(links.length).toBeGreaterThan(pages.length);
  expect(broken).toEqual([]);
});
