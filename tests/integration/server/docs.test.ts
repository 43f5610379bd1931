import { ERRORS, LIMITS, REQUESTS } from '@fairground/protocol';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { arcadeForTest, getJson } from '../../support/arcades.ts';
import { FLAGS } from '../../../apps/server/src/settings.ts';

const DOCS = new URL('../../../docs/', import.meta.url);
const UNITS = { '': 1, KiB: 1024, MiB: 1024 ** 2, min: 60_000, days: 86_400_000 };

const read = (page) => readFileSync(new URL(page, DOCS), 'utf8');
const missing = (page, names) => names.filter((name) => !read(page).includes(`\`${name}\``));

test('the limits page gives every limit, with its value', () => {
  const rows = read('limits.md').matchAll(/^\| `(\w+)` +\| ([\d,]+) ?(\w*)/gm);
  const stated = [...rows].map(([, name, count, unit]) => [name, count.replaceAll(',', '') * UNITS[unit]]);
  expect(Object.fromEntries(stated)).toEqual(LIMITS);
});

test('the settings page gives every flag', () => {
  expect(
    missing(
      'settings.md',
      Object.keys(FLAGS).map((flag) => `--${flag}`),
    ),
  ).toEqual([]);
});

test('the protocol page gives every event, error code and route', async () => {
  expect(missing('protocol.md', [...Object.keys(REQUESTS), ...Object.keys(ERRORS)])).toEqual([]);
  const { paths } = await getJson(`${(await arcadeForTest()).url}api/openapi.json`);
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/{(\w+)}/g, ':$1')}`),
  );
  const stated = [...read('protocol.md').matchAll(/`([A-Z]+ \/[^`?]*)/g)].map(([, route]) => route);
  expect(routes.filter((route) => !stated.includes(route))).toEqual([]);
});

test('the operations page shows the proxy configurations as they are shipped', () => {
  for (const file of ['nginx.conf', 'Caddyfile'])
    expect(read('operations.md')).toContain(read(`../deploy/${file}`));
});

test('every link between pages leads to a file and a heading that exist', () => {
  const anchorsOf = (url) =>
    [...read(url).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const pages = ['../README.md', ...readdirSync(DOCS).filter((name) => name.endsWith('.md'))];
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
