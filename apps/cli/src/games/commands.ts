import { loadCommands } from '@fairground/games/text.ts';
import { Command } from 'commander';
import { Failure, type TextCommand, type TextHost } from 'fairground/game';
import {
  joinCodeOption,
  parseRoomLink,
  serverOption,
  type RoomLink,
  type ServerAddress,
} from '../common/address.ts';
import { optionsFor } from '../common/flags.ts';
import { usernameOption } from '../common/login.ts';
import { Session } from '../session/session.ts';
import { Terminal } from '../session/terminal.ts';
import { textArcade } from './arcade.ts';
import { files } from './files.ts';

async function run(
  game: TextCommand,
  room: RoomLink | undefined,
  flags: Partial<ServerAddress>,
): Promise<void> {
  const server = room?.server ?? flags.server;
  const joinCode = room?.joinCode ?? flags.joinCode;
  let terminal: Terminal | undefined;
  let session: Session | undefined;
  // A terminal takes over Ctrl-C, so there is none until it is needed.
  const openTerminal = (): Terminal => (terminal ??= new Terminal());
  const host: TextHost = {
    get terminal() {
      return openTerminal();
    },
    files,
    room,
    hasServer: server !== undefined,
    async connect() {
      if (!server) throw new Failure('Name an arcade with --server.');
      session ??= await Session.open({ server, joinCode, username: flags.username }, openTerminal);
      session.requireEntry();
      return textArcade(session);
    },
  };
  try {
    await game.run(host, flags);
  } finally {
    await (session ?? terminal)?.close();
  }
}

function toCommand(game: TextCommand): Command {
  const command = new Command(game.name).description(game.description);
  const server = serverOption();
  const [common, own] = [[server, joinCodeOption(), usernameOption()], optionsFor(game.flags)];
  if (game.optionalServer) server.default(undefined).description = game.optionalServer;
  for (const option of game.optionalServer ? [...own, ...common] : [...common, ...own])
    command.addOption(option);
  if (!game.roomArgument) return command.action(() => run(game, undefined, command.opts()));
  return command
    .argument('[link]', game.roomArgument, parseRoomLink)
    .action((room?: RoomLink) => run(game, room, command.opts()));
}

/** The commands that the catalog's games declare. */
export async function gameCommands(): Promise<Command[]> {
  return [...(await loadCommands()).values()].map(toCommand);
}
