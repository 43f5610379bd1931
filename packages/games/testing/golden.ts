import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Game } from '@fairground/engine';
import { playMatch } from './play.ts';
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

export async function writeGoldenRecords(game: Game) {
  const sample = await loadSample(game.id);
  mkdirSync(goldenFolder(game.id), { recursive: true });
  return sample.options.map((options, index) => {
    const file = new URL(`v${game.version}-${index + 1}.golden.json`, goldenFolder(game.id));
    writeFileSync(file, `${JSON.stringify(playMatch(game, sample, { options, seed: 'golden' }))}\n`);
    return file.pathname;
  });
}
