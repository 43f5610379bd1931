import { counted, TICKS_PER_SECOND, wordSchema } from '@fairground/protocol';
import { checkPackage, type CheckReport, type GamePackage } from '@fairground/sandbox';
import { Command } from 'commander';
import { Failure, orFail } from 'fairground/game';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { CATALOG } from '../common/catalog.ts';
import { describeCause } from '../common/failure.ts';
import { parseWith } from '../common/flags.ts';
import { readPackageFile } from '../common/package-file.ts';
import { createGameFolder, TEMPLATES } from './new-game.ts';
import { packFolder } from './pack.ts';

const DEV_PORT = 8090;

/** As it can be typed after a command. */
function typed(path: string): string {
  return /^[\w./\\:-]+$/.test(path) ? path : `"${path}"`;
}

function writing<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(`Cannot write ${path}: ${describeCause(error)}`);
  }
}

function create(folder: string, { template }: { template: (typeof TEMPLATES)[number] }): void {
  const id = writing(folder, () => createGameFolder(folder, template));
  console.log(`Made the game "${id}". Its rules are in game.ts, and its view is in view.tsx.`);
  console.log(`Play it, and see each change as you save: fairground game dev ${typed(folder)}`);
}

function describeReport(
  { manifest }: GamePackage,
  { matches, finished, actions, ticks, costMs, warnings }: CheckReport,
): string[] {
  const share = ((costMs * TICKS_PER_SECOND) / 10).toFixed(1);
  return [
    `${manifest.title} ${warnings.length > 0 ? 'can be installed, but read the note' : 'passed'}.`,
    ...warnings.map((warning) => `Note: ${warning}`),
    `- It was played at random, for a limited time: ${counted(matches, 'match', 'matches')}, ${finished} of them to the end, with ${manifest.realtime ? counted(ticks, 'tick') : counted(actions, 'action')}.`,
    '- The same seed and inputs gave the same match, also when it was restored after every input.',
    '- Every state and view followed its schema, and no view showed the seed.',
    ...(manifest.schemas.private
      ? ['- No private view was also in the public one. Only you can tell whether that gives too much away.']
      : []),
    '- No refusal changed the state.',
    `- ${manifest.realtime ? `A tick takes ${costMs.toFixed(2)} ms, which is ${share}% of a processor for each room` : `An action takes ${costMs.toFixed(2)} ms`}.`,
    'The view was not run. Look at it with "fairground game dev".',
  ];
}

async function check(path: string): Promise<void> {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  const file = isFile ? await readPackageFile(path) : (await packFolder(path)).file;
  const { report } = orFail(await checkPackage(file, CATALOG.ids, 'thorough'));
  console.log(describeReport(file, report).join('\n'));
}

async function pack(folder: string, { out }: { out?: string }): Promise<void> {
  const { bytes, file } = await packFolder(folder);
  const path = out ?? `${file.manifest.id}.fgame`;
  writing(path, () => {
    mkdirSync(dirname(resolve(path)), { recursive: true });
    writeFileSync(path, bytes);
  });
  console.log(
    `Wrote ${path} (${Math.ceil(bytes.length / 1024)} kB). Upload it on an arcade's admin page, or hand it in at /make.`,
  );
}

export function gameCommand(): Command {
  const command = new Command('game').description('write a game of your own');
  command
    .command('new')
    .description("make a working game, whose id is the folder's name")
    .argument('<folder>')
    .option(
      '--template <kind>',
      'turns (tic-tac-toe) or realtime',
      (text) => parseWith(wordSchema(TEMPLATES), text),
      TEMPLATES[0],
    )
    .action(create);
  command
    .command('dev')
    .description('play every seat side by side, and reload on each save')
    .argument('[folder]', "the game's folder", '.')
    .option('--port <number>', `0 takes any free one (default: ${DEV_PORT}, if that is free)`, (text) =>
      parseWith(z.int().min(0).max(65_535), Number(text)),
    )
    .action(async (folder: string, { port }: { port?: number }) =>
      (await import('./dev/server.ts')).serveDev(folder, port === undefined ? [DEV_PORT, 0] : [port]),
    );
  command
    .command('check')
    .description('play it at random, and look for mistakes: exit 0 if there are none, 1 with the first')
    .argument('[folder]', "the game's folder, or its .fgame file", '.')
    .action(check);
  command
    .command('pack')
    .description('write the game as one .fgame file')
    .argument('[folder]', "the game's folder", '.')
    .option('--out <file>', 'where to write it (default: ID.fgame)')
    .action(pack);
  return command;
}
