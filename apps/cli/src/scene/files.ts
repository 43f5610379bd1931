import { constants, createReadStream, existsSync } from 'node:fs';
import { access, stat, writeFile } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { LIMITS } from '@fairground/protocol';
import {
  parseSceneFile,
  pictureToSvg,
  scenePicture,
  sceneToJson,
  type Look,
  type Scene,
} from '@fairground/games/asteroids/scene/index.ts';
import { InvalidArgumentError } from 'commander';
import { Failure } from '../failure.ts';
import { describeCause } from '../verify/source.ts';

const WRITERS: Record<string, (scene: Scene, look: Look) => string> = {
  '.svg': (scene, look) => pictureToSvg(scenePicture(scene, look, new Date().getFullYear())),
  '.json': sceneToJson,
};

function writerFor(path: string): (typeof WRITERS)[string] {
  const writer = WRITERS[extname(path).toLowerCase()];
  if (writer) return writer;
  throw new InvalidArgumentError('Give a name that ends in .svg or .json. The browser also saves PNG.');
}

export function parseOutPath(path: string): string {
  writerFor(path);
  return path;
}

/** `scene.svg`, or else the first of `scene-2.svg` and so on that would replace nothing. */
export function freshPath(number: number = 1): string {
  const path = number === 1 ? 'scene.svg' : `scene-${number}.svg`;
  return existsSync(path) ? freshPath(number + 1) : path;
}

function cannot(verb: string, path: string): (error: unknown) => never {
  return (error) => {
    throw new Failure(`Cannot ${verb} ${path}: ${describeCause(error)}`);
  };
}

export async function readScene(path: string): Promise<Scene> {
  // `end` is inclusive, so this reads one byte more than is allowed, which is enough to refuse the file.
  const bytes = await buffer(createReadStream(path, { end: LIMITS.bodyBytes })).catch(cannot('read', path));
  const scene = parseSceneFile(bytes);
  if (!scene.ok) throw new Failure(`Cannot use ${path}: ${scene.error.message}`);
  return scene.value;
}

/** Run before the dialog, so that no answers are given for a picture that cannot be saved. */
export async function requireWritable(path: string): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory()) throw new Failure(`Cannot write ${path}: it is a folder.`);
  await access(existing ? path : dirname(path), constants.W_OK).catch(cannot('write', path));
}

export async function writeScene(path: string, scene: Scene, look: Look): Promise<void> {
  await writeFile(path, writerFor(path)(scene, look)).catch(cannot('write', path));
}
