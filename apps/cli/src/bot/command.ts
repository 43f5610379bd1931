import { dialectOf } from '@fairground/engine';
import { CHALLENGE_DEFAULTS, idSchema, LIMITS, nameSchema } from '@fairground/protocol';
import { Command, Option } from 'commander';
import { z } from 'zod';
import { Failure } from 'fairground/game';
import { CATALOG } from '../common/catalog.ts';
import {
  addressOf,
  joinCodeOption,
  parseChallengeLink,
  parseRoomLink,
  parseTournamentLink,
  serverOption,
} from '../common/address.ts';
import { flagNamed, optionsFor, parseWith } from '../common/flags.ts';
import { Session } from '../session/session.ts';
import { Bot } from './bot.ts';
import { BOT_SUPPORT, fetchSpec } from './dialects.ts';
import { addOption, GAME_FLAGS, nameFrom, newRoomOf, parseSeeds, type Flags } from './flags.ts';
import { lockIdentity } from './identity.ts';
import { playChallenge } from './lockstep/challenge.ts';
import type { BotSetup } from './lockstep/match-bot.ts';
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
  'challenge',
  'local',
  'room',
  'quickMatch',
  'name',
  ...SET_BY_QUICK_MATCH,
].map(flagNamed);
const LOCAL_FLAGS = ['seed', 'seconds', 'report', 'versus', 'compare', 'watch'] as const;
const DIALECTS = [...BOT_SUPPORT.values()].flatMap(({ dialect }) => dialect ?? []);

const HELP = `
${DIALECTS.map(({ help }) => help).join('\n')} In other games it reads a JSON snapshot, and prints
a JSON list of keys or an action. The arcade's /bots page has examples.`;

function playModeOf(flags: Flags, bot: Omit<BotSetup, 'dialect'>): (context: BotContext) => Promise<void> {
  const { tournament, challenge, room, matches = 1 } = flags;
  if (challenge) return (context) => playChallenge(context, challenge.id, bot, flags.json);
  if (tournament) return (context) => playInTournament(context, tournament.id);
  if (room) return (context) => playInRoom(context, room, matches);
  // A mistake in a built-in game's options is named before anything is connected to.
  const builtIn = CATALOG.find(flags.game);
  const wanted = builtIn && newRoomOf(flags, builtIn);
  return async (context) =>
    playInNewRoom(context, wanted ?? newRoomOf(flags, await fetchSpec(context.api, flags.game)), matches);
}

async function run(command: string[], flags: Flags, runner: URL, program: string): Promise<void> {
  if (!command[0]) throw new Failure('Name your bot after --, such as: -- python3 bot.py');
  const misplaced = command.map((arg) => arg.replace(/=.*/s, '')).find((arg) => RUNNER_FLAGS.includes(arg));
  if (misplaced)
    console.error(`${misplaced} comes after --, so it goes to your bot. The runner's flags go before.`);
  const key = flags.key?.trim();
  // The bot's program may be somebody else's, and has no need of the key.
  delete process.env.FAIRGROUND_BOT_KEY;
  if (flags.local) return (await import('./lockstep/local.ts')).playLocally(command, flags, runner, program);
  const stray = LOCAL_FLAGS.find((name) => flags[name] !== undefined);
  if (stray) throw new Failure(`--${stray} is for --local, which plays with no server.`);
  const setup = { command, runner, timeoutMs: flags.timeout * 1000 };
  const play = playModeOf(flags, setup);
  const contest = flags.tournament ?? flags.challenge;
  const address = addressOf(contest ?? flags.room, flags);
  await Session.run(address, async (session) => {
    const { terminal } = session;
    const name = flags.name ?? nameFrom(command);
    const identity = lockIdentity(address.server, name);
    // A bot that was started twice by mistake must not become a second entrant.
    if (identity.name !== name && ((flags.tournament && flags.name) || flags.challenge))
      throw new Failure(
        `${name} is running already on this computer. Stop it with Ctrl-C, or give this one another --name.`,
      );
    if (identity.name !== name)
      terminal.say(`${name} is running already on this computer, so this is another player.`);
    const signedIn = await (key ? signInOwnedBot(session, identity, key) : signInBot(session, identity));
    terminal.say(`Playing as ${signedIn.player.name}. Ctrl-C stops.`);

    let bot: Bot | undefined;
    const startBot = async (game: string, hash?: string): Promise<Bot | undefined> => {
      const spec = await fetchSpec(signedIn.api, game, hash);
      bot = new Bot(session, dialectOf(spec, BOT_SUPPORT.get(game), flags.json), setup);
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
    .addOption(
      new Option(
        '--challenge <link>',
        'make one attempt at a challenge, or carry on with it, by its id or link',
      )
        .argParser(parseChallengeLink)
        .conflicts([...NEW_ROOM_FLAGS, 'room', 'tournament', 'matches']),
    )
    .addOption(
      new Option('--local', 'play on this computer, with no server, as fast as the bot answers').conflicts([
        'room',
        'tournament',
        'challenge',
        'quickMatch',
        'unlisted',
      ]),
    )
    .option(
      '--seed <number>',
      'with --local: the first seed (default: 1), or several with commas between',
      parseSeeds,
    )
    .option(
      '--seconds <count>',
      `with --local: the game time after which a real-time match ends (default: ${CHALLENGE_DEFAULTS.playSeconds})`,
      number(
        z
          .int()
          .min(1)
          .max(LIMITS.matchMs / 1000),
      ),
    )
    .option('--report <file>', 'with --local: write the scores as JSON')
    .addOption(
      new Option('--versus', 'with --local: play against a second bot, given after another --').conflicts(
        'compare',
      ),
    )
    .option('--compare', 'with --local: play a second bot, given after another --, on the same seeds')
    .option('--watch', "with --local: open one seed's match in the browser, with what the bot printed")
    .option(
      '--game <game>',
      `${CATALOG.ids.join(', ')}, an installed game's id, or with --local its .fgame file`,
      (text) => (/[./\\]/.test(text) ? text : parseWith(idSchema, text)),
      CATALOG.ids[0],
    )
    .option('--option <name=value>', "one of the game's options; can be repeated", addOption)
    .option(
      '--matches <count>',
      'how many matches to play (default: 1, or 10 with --local)',
      number(z.int().min(1)),
    )
    .option('--unlisted', 'keep the room out of the hall')
    .option('--json', `talk JSON in ${DIALECTS.map(({ name }) => name).join(' and ')} too`)
    .option(
      '--timeout <seconds>',
      'how long an answer may take; the first may take three times that',
      number(z.number().positive().max(MAX_TIMEOUT_SECONDS)),
      DEFAULT_TIMEOUT_SECONDS,
    )
    .addHelpText('after', HELP)
    .action((words: string[], flags: Flags) => run(words, flags, runner, (command.parent ?? command).name()));
}
