import { gameIdSchema, LIMITS } from '@fairground/protocol';
import { Failure } from 'fairground/game';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { CATALOG } from '../common/catalog.ts';
import { writeEditorTypes } from './editor-types.ts';
import { distPath } from './kit.ts';

export const TEMPLATES = ['turns', 'realtime'] as const;

/** Makes a working game, and gives its id. It overwrites nothing. */
export function createGameFolder(folder: string, template: (typeof TEMPLATES)[number]): string {
  const name = basename(resolve(folder)).normalize('NFC');
  const id = name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^\w-]+/g, '-')
    .replace(/^[-_]+|-+$/g, '');
  if (!gameIdSchema.safeParse(id).success)
    throw new Failure(
      "The folder's name becomes the game's id, so give it up to 40 letters from a to z, digits and dashes, such as my-game.",
    );
  if (CATALOG.find(id))
    throw new Failure(`"${id}" is the id of a built-in game. Choose another name for the folder.`);
  const source = distPath(`templates/${template}`);
  const files = readdirSync(source);
  const taken = files.find((file) => existsSync(join(folder, file)));
  if (taken)
    throw new Failure(
      `${join(folder, taken)} is there already, so nothing was changed. Choose a new folder.`,
    );

  const words = name
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .slice(0, LIMITS.nameLength);
  const title = words.charAt(0).toUpperCase() + words.slice(1);
  mkdirSync(folder, { recursive: true });
  for (const file of files) {
    const text = readFileSync(join(source, file), 'utf8');
    writeFileSync(
      join(folder, file),
      text.replace("'my-game'", `'${id}'`).replace("'My game'", `'${title}'`),
    );
  }
  writeEditorTypes(folder);
  return id;
}
