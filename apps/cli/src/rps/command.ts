import type { Connection, Room } from '@fairground/client';
import { isSnapshotOf, nameSchema } from '@fairground/protocol';
import { rpsSpec, type RpsOptions } from '@fairground/games/rps/spec.ts';
import { Command } from 'commander';
import { Failure, orFail } from '../failure.ts';
import {
  arcadeOf,
  joinCodeOption,
  parseRoomLink,
  serverOption,
  type Arcade,
  type RoomLink,
} from '../text/address.ts';
import { parseWith } from '../text/flag.ts';
import { titleOf } from '../text/scoreboard.ts';
import { Visit } from '../text/visit.ts';
import { RpsPlay } from './play.ts';

interface Flags extends RpsOptions, Arcade {
  name?: string;
  quickMatch?: boolean;
  countIn?: boolean;
  unlisted?: boolean;
}

/** Looks before sitting down, since taking a seat in another game would start it. */
async function join(connection: Connection, { roomId, invite }: RoomLink): Promise<Room> {
  const { room } = orFail(await connection.watch(roomId));
  const { game } = room.snapshot;
  if (!isSnapshotOf(room.snapshot, rpsSpec))
    throw new Failure(`That room plays ${titleOf(game)}. Open it in a browser.`);
  return orFail(await connection.join(roomId, { invite })).room;
}

async function open(connection: Connection, flags: Flags): Promise<Room> {
  const { opponent, wins, turnSeconds } = flags;
  const options = { opponent, wins, turnSeconds };
  const visibility = flags.unlisted ? 'unlisted' : 'public';
  const entered = flags.quickMatch
    ? connection.quickMatch('rps', { ...options, opponent: 'player' }, { visibility })
    : connection.create('rps', options, { visibility, inviteOnly: opponent === 'player' });
  return orFail(await entered).room;
}

async function play(visit: Visit, link: RoomLink | undefined, flags: Flags): Promise<void> {
  const name = flags.name ?? (await visit.askName());
  if (name === undefined) return;
  const { player, connection } = await visit.signIn(name);
  const room = await (link ? join(connection, link) : open(connection, flags));
  const address = visit.link(`rooms/${room.id}`);
  visit.terminal.say(`Others can watch at ${address}`);
  if (room.invite && room.snapshot.lobby) {
    visit.terminal.say(
      `Invite link, for a browser or for "fairground rps LINK": ${address}#invite=${room.invite}`,
    );
  }
  await new RpsPlay(visit, room, player.id, flags.countIn ? 'press' : 'throw').run();
}

export function rpsCommand(): Command {
  const { opponent, wins, turnSeconds } = rpsSpec.options.shape;
  const defaults = rpsSpec.options.parse({});
  return new Command('rps')
    .description('play rock, paper, scissors as text')
    .argument('[link]', "a duel to join: an invite link, or a room's id", parseRoomLink)
    .addOption(serverOption())
    .addOption(joinCodeOption())
    .option('--name <name>', 'your name, which is otherwise the first line', (text) =>
      parseWith(nameSchema, text),
    )
    .option(
      '--opponent <who>',
      'random, expert, or player for a duel by invite link',
      (text) => parseWith(opponent, text),
      defaults.opponent,
    )
    .option('--quick-match', 'duel whoever else is waiting')
    .option('--wins <count>', 'wins that take a duel', (text) => parseWith(wins, Number(text)), defaults.wins)
    .option(
      '--turn-seconds <seconds>',
      'time for a throw in a duel',
      (text) => parseWith(turnSeconds, Number(text)),
      defaults.turnSeconds,
    )
    .option('--count-in', 'three presses a round (ONE, TWO, throw) instead of one')
    .option('--unlisted', 'keep the room out of the hall')
    .action((link: RoomLink | undefined, flags: Flags) =>
      Visit.run(arcadeOf(link, flags), (visit) => play(visit, link, flags)),
    );
}
