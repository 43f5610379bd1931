#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../../../package.json';
import { explainMistakes, reportFailure } from './common/failure.ts';

type Loader = () => Promise<Command | Command[]>;

/** In the order of the help. A command is loaded only when it is run, so a text client never loads the server. */
const COMMANDS = {
  serve: async () => (await import('./server/serve.ts')).serveCommand(),
  'admin-token': async () => (await import('./server/admin-token.ts')).adminTokenCommand(),
  // The games declare their own commands, under names that are known only once they are loaded.
  games: async () => (await import('./games/commands.ts')).gameCommands(),
  watch: async () => (await import('./watch/command.ts')).watchCommand(),
  bot: async () =>
    (await import('./bot/command.ts')).botCommand(new URL('downloads/fairground-bot.mjs', import.meta.url)),
  game: async () => (await import('./author/command.ts')).gameCommand(),
  verify: async () => (await import('./verify/command.ts')).verifyCommand(),
  load: async () => (await import('./load/command.ts')).loadCommand(),
  backup: async () => (await import('./backup/commands.ts')).backupCommand(),
  restore: async () => (await import('./backup/commands.ts')).restoreCommand(),
  move: async () => (await import('./backup/commands.ts')).moveCommand(),
} satisfies Record<string, Loader>;

const program = new Command('fairground')
  .description('A self-hosted multiplayer arcade in which every match can be watched and verified.')
  .version(version);

async function load(...loaders: Loader[]): Promise<Command[]> {
  return (await Promise.all(loaders.map((loader) => loader()))).flat();
}

const wanted = process.argv[2] ?? '';
const likely = await load(new Map<string, Loader>(Object.entries(COMMANDS)).get(wanted) ?? COMMANDS.games);
// The help, and the hint after a misspelt name, need every command.
const commands = likely.some((command) => command.name() === wanted)
  ? likely
  : await load(...Object.values(COMMANDS));
for (const command of commands) program.addCommand(command);

explainMistakes(program);
await program.parseAsync().catch(reportFailure);
