import { cleanText } from '@fairground/protocol';
import { Backups, FLAGS, parseSettings, StartupError } from '@fairground/server';
import { Command } from 'commander';
import { existsSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Failure } from 'fairground/game';
import { refuseToReplace, writeNewFile } from './new-file.ts';

const PIPE = '-';

interface Options {
  dataDir?: string;
  databaseUrl?: string;
}

/** `fileWork` finishes the sentence "Cannot ...", for when the system refuses the file. */
async function run(
  { dataDir, databaseUrl }: Options,
  fileWork: string,
  work: (backups: Backups) => Promise<void>,
): Promise<void> {
  try {
    const settings = parseSettings({ 'data-dir': dataDir, 'database-url': databaseUrl }, process.env);
    await work(new Backups(settings, { folder: new URL('.', import.meta.url) }));
  } catch (error) {
    if (error instanceof StartupError) throw new Failure(error.message);
    if (error instanceof Error && 'syscall' in error)
      throw new Failure(`Cannot ${fileWork} (${error.message.split(',')[0]}).`);
    throw error;
  }
}

function say(line: string): void {
  console.log(cleanText(line));
}

function pathFor(given: string): string {
  const isFolder = /[/\\]$/.test(given) || (existsSync(given) && statSync(given).isDirectory());
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  return resolve(isFolder ? join(given, `fairground-${time}.backup`) : given);
}

function backup(file: string | undefined, options: Options): Promise<void> {
  if (file === PIPE) {
    if (process.stdout.isTTY)
      throw new Failure('A backup is not text. Send it to a file, and give "docker compose exec" -T.');
    return run(options, 'write the backup', async (backups) => {
      await backups.back((bytes) => pipeline(bytes, process.stdout));
    });
  }
  const path = pathFor(file ?? '.');
  refuseToReplace(path);
  return run(options, `write ${path}`, async (backups) => {
    const from = await backups.back((bytes) => writeNewFile(path, bytes));
    say(`Saved ${from} as ${path}`);
  });
}

async function openInput(file: string): Promise<Readable> {
  if (file !== PIPE) return (await open(file)).createReadStream();
  if (process.stdin.isTTY) throw new Failure('Pipe a backup in, or give its name.');
  return process.stdin;
}

function restore(file: string, options: Options & { replace?: boolean }): Promise<void> {
  return run(options, `read ${file}`, async (backups) => {
    const { rows, createdAt, to, kept } = await backups.restore(await openInput(file), options.replace);
    say(`Restored the backup of ${createdAt} (${rows.toLocaleString('en')} rows) to ${to}.`);
    if (kept) say(`The data that it replaced is kept in ${kept}. Delete that once you no longer need it.`);
  });
}

function move(options: Options): Promise<void> {
  return run(options, 'move the data', async (backups) => {
    const { rows, from, to } = await backups.move();
    say(`Copied ${rows.toLocaleString('en')} rows from ${from} to ${to}.`);
    say('Start the server with the same --database-url. The folder is no longer needed.');
  });
}

function withDataFlags(name: string, description: string, databaseHelp: string): Command {
  return new Command(name)
    .description(description)
    .option(`--data-dir ${FLAGS['data-dir'].value}`, FLAGS['data-dir'].help)
    .option(`--database-url ${FLAGS['database-url'].value}`, databaseHelp)
    .addHelpText('after', '\nAs for serve, FAIRGROUND_DATA_DIR and FAIRGROUND_DATABASE_URL set these too.');
}

export function backupCommand(): Command {
  return withDataFlags(
    'backup',
    'save all the data, while the server runs',
    'back up this PostgreSQL database instead',
  )
    .argument('[file]', 'a new file, a folder to put one in (this one), or - for standard output')
    .action(backup);
}

export function restoreCommand(): Command {
  return withDataFlags(
    'restore',
    'put a backup into a folder or database',
    'restore to this PostgreSQL database instead',
  )
    .argument('<file>', 'the backup, or - for standard input')
    .option('--replace', 'check the backup, then move the present arcade aside and keep it')
    .action(restore);
}

export function moveCommand(): Command {
  return withDataFlags(
    'move',
    'copy all the data from SQLite to PostgreSQL',
    'the empty PostgreSQL database to move to',
  ).action(move);
}
