import { constants, createReadStream, existsSync } from 'node:fs';
import { access, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Failure, type TextFiles } from 'fairground/game';
import { describeCause } from '../common/failure.ts';

function cannot(verb: string, path: string): (error: unknown) => never {
  return (error) => {
    throw new Failure(`Cannot ${verb} ${path}: ${describeCause(error)}`);
  };
}

export const files: TextFiles = {
  exists: existsSync,
  // `end` is inclusive.
  read: (path, maxBytes) => buffer(createReadStream(path, { end: maxBytes })).catch(cannot('read', path)),
  write: (path, text) => writeFile(path, text).catch(cannot('write', path)),
  async requireWritable(path) {
    const existing = await stat(path).catch(() => undefined);
    if (existing?.isDirectory()) throw new Failure(`Cannot write ${path}: it is a folder.`);
    await access(existing ? path : dirname(path), constants.W_OK).catch(cannot('write', path));
  },
};
