#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../../../package.json';
import { explainMistakes, reportFailure } from './failure.ts';

/** In the order of the help. A command is loaded only when it is run, so a text client never loads the server. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  serve: async () => (await import('./serve.ts')).serveCommand(),
  'admin-token': async () => (await import('./admin-token.ts')).adminTokenCommand(),
  rps: async () => (await import('./rps/command.ts')).rpsCommand(),
  vending: async () => (await import('./vending/command.ts')).vendingCommand(),
  scene: async () => (await import('./scene/command.ts')).sceneCommand(),
  watch: async () => (await import('./watch/command.ts')).watchCommand(),
  bot: async () =>
    (await import('./bot/command.ts')).botCommand(new URL('downloads/fairground-bot.mjs', import.meta.url)),
  verify: async () => (await import('./verify/command.ts')).verifyCommand(),
  load: async () => (await import('./load/command.ts')).loadCommand(),
  backup: async () => (await import('./backup/commands.ts')).backupCommand(),
  restore: async () => (await import('./backup/commands.ts')).restoreCommand(),
  move: async () => (await import('./backup/commands.ts')).moveCommand(),
};

const program = new Command('fairground')
  .description('A self-hosted multiplayer arcade in which every match can be watched and verified.')
  .version(version);

const all = Object.entries(COMMANDS);
const named = all.filter(([name]) => name === process.argv[2]);
for (const [, load] of named.length > 0 ? named : all) program.addCommand(await load());

explainMistakes(program);
await program.parseAsync().catch(reportFailure);
