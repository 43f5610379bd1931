import { idSchema, nameSchema } from '@fairground/protocol';
import { Command, Option } from 'commander';
import { z } from 'zod';
import { Failure } from 'fairground/game';
import { CATALOG } from '../common/catalog.ts';
import {
  addressOf,
  joinCodeOption,
  parseRoomLink,
  parseTournamentLink,
  serverOption,
} from '../common/address.ts';
import { flagNamed, optionsFor, parseWith } from '../common/flags.ts';
import { Session } from '../session/session.ts';
import { Bot } from './bot.ts';
import { BOT_SUPPORT, dialectOf, fetchSpec } from './dialects.ts';
import { addOption, GAME_FLAGS, nameFrom, newRoomOf, type Flags } from './flags.ts';
import { lockIdentity } from './identity.ts';
import type { BotContext } from './match.ts';
import { playInNewRoom, playInRoom } from './rooms.ts';
import { signInBot, signInOwnedBot } from './sign-in.ts';
import { playInTournament } from './tournament.ts';

const DEFAULT_TIMEOUT_SECONDS = 10;
const MAX_TIMEOUT_SECONDS = 3600;
const NEW_ROOM_FLAGS = ['game', 'option', ...Object.keys(GAME_FLAGS), 'quickMatch', 'unlisted'];
const SET_BY_QUICK_MATCH = [...BOT_SUPPORT.values()].flatMap(({ quickMatch = {} }) =>
  Object.keys(quickMatch),
);
/** Flags that are unlikely to be meant for the bot's own program. */
const RUNNER_FLAGS = [
  'server',
  'joinCode',
  'key',
  'tournament',
  'room',
  'quickMatch',
  'name',
  ...SET_BY_QUICK_MATCH,
].map(flagNamed);
const DIALECTS = [...BOT_SUPPORT.values()].flatMap(({ dialect }) => dialect ?? []);

const HELP = `
${DIALECTS.map(({ help }) => help).join('\n')} In other games it reads a JSON snapshot, and prints
a JSON list of keys or an action. The arcade's /bots page has examples.`;

function playModeOf(flags: Flags): (context: BotContext) => Promise<void> {
  const { tournament, room, matches } = flags;
  if (tournament) return (context) => playInTournament(context, tournament.id);
  if (room) return (context) => playInRoom(context, room, matches);
  // A mistake in a built-in game's options is named before anything is connected to.
  const builtIn = CATALOG.find(flags.game);
  const wanted = builtIn && newRoomOf(flags, builtIn);
  return async (context) =>
    playInNewRoom(context, wanted ?? newRoomOf(flags, await fetchSpec(context.api, flags.game)), matches);
}

async function run(command: string[], flags: Flags, runner: URL): Promise<void> {
  if (!command[0]) throw new Failure('Name your bot after --, such as: -- python3 bot.py');
  const misplaced = command.map((arg) => arg.replace(/=.*/s, '')).find((arg) => RUNNER_FLAGS.includes(arg));
  if (misplaced)
    console.error(`${misplaced} comes after --, so it goes to your bot. The runner's flags go before.`);
  const play = playModeOf(flags);
  const key = flags.key?.trim();
  // The bot's program may be somebody else's, and has no need of the key.
  delete process.env.FAIRGROUND_BOT_KEY;
  const address = addressOf(flags.tournament ?? flags.room, flags);
  await Session.run(address, async (session) => {
    const { terminal } = session;
    const name = flags.name ?? nameFrom(command);
    const identity = lockIdentity(address.server, name);
    // A bot that was started twice by mistake must not become a second entrant.
    if (identity.name !== name && flags.tournament && flags.name)
      throw new Failure(
        `${name} is running already on this computer. Stop it with Ctrl-C, or give this one another --name.`,
      );
    if (identity.name !== name)
      terminal.say(`${name} is running already on this computer, so this is another player.`);
    const signedIn = await (key ? signInOwnedBot(session, identity, key) : signInBot(session, identity));
    terminal.say(`Playing as ${signedIn.player.name}. Ctrl-C stops.`);

    let bot: Bot | undefined;
    const startBot = async (game: string, hash?: string): Promise<Bot | undefined> => {
      bot = new Bot(session, dialectOf(await fetchSpec(signedIn.api, game, hash), flags.json ?? false), {
        command,
        runner,
        timeoutMs: flags.timeout * 1000,
      });
      return (await bot.prepare()) ? bot : undefined;
    };
    try {
      await play({ ...signedIn, session, startBot });
    } finally {
      await bot?.stop();
    }
  });
}

/** `runner` is the one-file runner, which a TypeScript bot is loaded through. */
export function botCommand(runner: URL): Command {
  const number = (schema: z.ZodType<number>) => (text: string) => parseWith(schema, Number(text));
  const command = new Command('bot')
    .description('run a program of yours as a player, on this computer')
    .usage('[options] -- COMMAND ...')
    .argument('[command...]', 'your bot, such as: python3 bot.py')
    .addOption(serverOption())
    .addOption(joinCodeOption())
    .addOption(
      new Option('--key <key>', 'your bot key, with which the bot is the same player on any computer').env(
        'FAIRGROUND_BOT_KEY',
      ),
    )
    .option('--name <name>', "the bot's name, which keeps its identity (default: its file's)", (text) =>
      parseWith(nameSchema, text),
    );
  for (const option of optionsFor(GAME_FLAGS)) command.addOption(option);
  return command
    .addOption(new Option('--quick-match', 'play another bot that is waiting').conflicts(SET_BY_QUICK_MATCH))
    .addOption(
      new Option('--room <link>', 'join a room, by its id, link or invite link')
        .argParser(parseRoomLink)
        .conflicts(NEW_ROOM_FLAGS),
    )
    .addOption(
      new Option('--tournament <link>', 'enter a tournament, or carry on in it, by its id or link')
        .argParser(parseTournamentLink)
        .conflicts([...NEW_ROOM_FLAGS, 'room', 'matches']),
    )
    .option(
      '--game <game>',
      `${CATALOG.ids.join(', ')}, or the id of an installed game`,
      (text) => parseWith(idSchema, text),
      CATALOG.ids[0],
    )
    .option('--option <name=value>', "one of the game's options; can be repeated", addOption)
    .option('--matches <count>', 'how many matches to play', number(z.int().min(1)), 1)
    .option('--unlisted', 'keep the room out of the hall')
    .option('--json', `talk JSON in ${DIALECTS.map(({ name }) => name).join(' and ')} too`)
    .option(
      '--timeout <seconds>',
      'how long an answer may take; the first may take three times that',
      number(z.number().positive().max(MAX_TIMEOUT_SECONDS)),
      DEFAULT_TIMEOUT_SECONDS,
    )
    .addHelpText('after', HELP)
    .action((words: string[], flags: Flags) => run(words, flags, runner));
}
