import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { playMatch } from './play.ts';
import { rulesFor } from './rules-for.ts';
import { gameFolder, loadSample } from './sample.ts';

export function goldenFolder(id: string) {
  return new URL('golden/', gameFolder(id));
}

export function readGoldenFiles(id: string, prefix: string): unknown[] {
  const folder = goldenFolder(id);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.startsWith(prefix))
    .map((name) => JSON.parse(readFileSync(new URL(name, folder), 'utf8')));
}

/** Writes the records that are not there yet, so that those of a released version never change. */
export async function writeGoldenRecords(id: string) {
  const sample = await loadSample(id);
  mkdirSync(goldenFolder(id), { recursive: true });
  return sample.options.flatMap((options, index) => {
    const game = rulesFor(id, options);
    const file = new URL(`v${game.version}-${index + 1}.golden.json`, goldenFolder(id));
    if (existsSync(file)) return [];
    writeFileSync(file, `${JSON.stringify(playMatch(game, sample, { options, seed: 'golden' }))}\n`);
    return file.pathname;
  });
}
