import { RulesError, type Game } from '@fairground/engine';
import { LIMITS } from '@fairground/protocol';
import { openGame, readPackage, type GamePackage } from '@fairground/sandbox';
import { Failure } from 'fairground/game';
import { readFile, stat } from 'node:fs/promises';
import { describeCause } from './failure.ts';

export async function readPackageFile(path: string): Promise<GamePackage> {
  try {
    const stats = await stat(path);
    if (!stats.isFile())
      throw new Failure('it is not a file. "fairground game pack" makes a .fgame file of a folder.');
    if (stats.size > LIMITS.packageBytes)
      throw new Failure(`it is larger than ${LIMITS.packageBytes / 1024} kB.`);
    const file = readPackage(await readFile(path));
    if (!file.ok) throw new Failure(file.error.message);
    return file.value;
  } catch (error) {
    throw new Failure(`Cannot read ${path}: ${describeCause(error)}`);
  }
}

/** A package's game, in a sandbox. */
export function startGame(...args: Parameters<typeof openGame>): Promise<Game> {
  return openGame(...args).catch((error: unknown) => {
    throw error instanceof RulesError ? new Failure(error.message) : error;
  });
}
