import { CATALOG } from '../catalog.ts';
import { nameSchema } from '@fairground/protocol';
import { rpsSpec } from '@fairground/games/rps/spec.ts';
import { Command, Option } from 'commander';
import { z } from 'zod';
import { Failure } from '../failure.ts';
import {
  arcadeOf,
  joinCodeOption,
  parseRoomLink,
  parseTournamentLink,
  serverOption,
} from '../text/address.ts';
import { parseWith } from '../text/flag.ts';
import { Visit } from '../text/visit.ts';
import { Bot } from './bot.ts';
import { dialectOf } from './dialects.ts';
import { addOption, nameFrom, newRoomOf, type Flags } from './flags.ts';
import { claimIdentity } from './identity.ts';
import type { Outing } from './outing.ts';
import { playInNewRoom, playInRoom } from './rooms.ts';
import { DEFAULT_THROWS } from './rps.ts';
import { signInBot } from './sign-in.ts';
import { playInTournament } from './tournament.ts';

const DEFAULT_TIMEOUT_SECONDS = 10;
const MAX_TIMEOUT_SECONDS = 3600;
const NEW_ROOM_FLAGS = ['game', 'option', 'opponent', 'throws', 'quickMatch', 'unlisted'];
const OWN_FLAG = /^--(server|join-code|tournament|room|opponent|quick-match|name)(?==|$)/;

const HELP = `
For rock, paper, scissors your bot reads a line and prints a line, over and over.
It reads "start" when a match begins, and after that the other's last move (or "none").
It prints rock, paper or scissors. In other games it reads a JSON snapshot, and prints
a JSON list of keys or an action. The arcade's /bots page has examples.`;

function venueOf(flags: Flags): (outing: Outing) => Promise<void> {
  const { tournament, room, matches } = flags;
  if (tournament) return (outing) => playInTournament(outing, tournament.id);
  if (room) return (outing) => playInRoom(outing, room, matches);
  const { wanted, houseTurns } = newRoomOf(flags);
  return (outing) => playInNewRoom(outing, wanted, matches, houseTurns);
}

async function run(command: string[], flags: Flags, runner: URL): Promise<void> {
  if (!command[0]) throw new Failure('Name your bot after --, such as: -- python3 bot.py');
  const misplaced = command.map((arg) => OWN_FLAG.exec(arg)?.[0]).find(Boolean);
  if (misplaced)
    console.error(`${misplaced} comes after --, so it goes to your bot. The runner's flags go before.`);
  const play = venueOf(flags);
  const arcade = arcadeOf(flags.tournament ?? flags.room, flags);
  await Visit.run(arcade, async (visit) => {
    const { terminal } = visit;
    const name = flags.name ?? nameFrom(command);
    const identity = claimIdentity(arcade.server, name);
    // A bot that was started twice by mistake must not become a second entrant.
    if (identity.name !== name && flags.tournament && flags.name)
      throw new Failure(
        `${name} is running already on this computer. Stop it with Ctrl-C, or give this one another --name.`,
      );
    if (identity.name !== name)
      terminal.say(`${name} is running already on this computer, so this is another player.`);
    const guest = await signInBot(visit, identity);
    terminal.say(`Playing as ${guest.player.name}. Ctrl-C stops.`);

    let bot: Bot | undefined;
    const startBot = async (game: string): Promise<Bot | undefined> => {
      bot = new Bot(visit, dialectOf(game, flags.json ?? false), {
        command,
        runner,
        timeoutMs: flags.timeout * 1000,
      });
      return (await bot.prepare()) ? bot : undefined;
    };
    try {
      await play({ ...guest, visit, startBot });
    } finally {
      await bot?.stop();
    }
  });
}

/** `runner` is the one-file runner, which a TypeScript bot is loaded through. */
export function botCommand(runner: URL): Command {
  const { opponent, throws } = rpsSpec.options.shape;
  const number = (schema: z.ZodType<number | undefined>) => (text: string) => parseWith(schema, Number(text));
  return new Command('bot')
    .description('run a program of yours as a player, on this computer')
    .usage('[options] -- COMMAND ...')
    .argument('[command...]', 'your bot, such as: python3 bot.py')
    .addOption(serverOption())
    .addOption(joinCodeOption())
    .option('--name <name>', "the bot's name, which keeps its identity (default: its file's)", (text) =>
      parseWith(nameSchema, text),
    )
    .option('--opponent <who>', 'random (default), expert, or player for a duel by invite link', (text) =>
      parseWith(opponent, text),
    )
    .option('--throws <count>', `the length of a match (default: ${DEFAULT_THROWS})`, number(throws))
    .addOption(new Option('--quick-match', 'play another bot that is waiting').conflicts('opponent'))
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
    .option('--game <game>', CATALOG.ids.join(', '), (text) => parseWith(CATALOG.idSchema, text), rpsSpec.id)
    .option('--option <name=value>', "one of the game's options; can be repeated", addOption)
    .option('--matches <count>', 'how many matches to play', number(z.int().min(1)), 1)
    .option('--unlisted', 'keep the room out of the hall')
    .option('--json', 'talk JSON in rock, paper, scissors too')
    .option(
      '--timeout <seconds>',
      'how long an answer may take; the first may take three times that',
      number(z.number().positive().max(MAX_TIMEOUT_SECONDS)),
      DEFAULT_TIMEOUT_SECONDS,
    )
    .addHelpText('after', HELP)
    .action((command: string[], flags: Flags) => run(command, flags, runner));
}
