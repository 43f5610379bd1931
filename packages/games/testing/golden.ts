import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Game } from '@fairground/engine';
import { playMatch } from './play.ts';
import { gameFolder, loadSample } from './sample.ts';

function goldenFolder(game: Game) {
  return new URL('golden/', gameFolder(game.id));
}

export function readGoldenRecords(game: Game): unknown[] {
  const folder = goldenFolder(game);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.startsWith(`v${game.version}-`))
    .map((name) => JSON.parse(readFileSync(new URL(name, folder), 'utf8')));
}

export async function writeGoldenRecords(game: Game) {
  const sample = await loadSample(game.id);
  mkdirSync(goldenFolder(game), { recursive: true });
  return sample.options.map((options, index) => {
    const file = new URL(`v${game.version}-${index + 1}.golden.json`, goldenFolder(game));
    writeFileSync(file, `${JSON.stringify(playMatch(game, sample, { options, seed: 'golden' }))}\n`);
    return file.pathname;
  });
}
