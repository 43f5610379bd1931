import { readdirSync, readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);

/** The licence of Fairground and of each package that went into a bundle, given esbuild's metafile. */
export function licences({ inputs }) {
  const folders = Object.keys(inputs).map(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? '.',
  );
  const texts = [...new Set(folders)].sort().map((path) => {
    const folder = new URL(`${path}/`, root);
    const { name, license } = JSON.parse(readFileSync(new URL('package.json', folder), 'utf8'));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} (${license})\n\n${file ? readFileSync(new URL(file, folder), 'utf8') : ''}`;
  });
  return texts.join('\n').replaceAll('\r', '');
}
