import type { RoomSummary } from '@fairground/protocol';
import { Command } from 'commander';
import { describeScores, isQuit, orFail, whenAborted } from 'fairground/game';
import {
  addressOf,
  joinCodeOption,
  parseRoomLink,
  serverOption,
  type ServerAddress,
  type RoomLink,
} from '../common/address.ts';
import { usernameOption } from '../common/login.ts';
import { titleOf } from '../common/scoreboard.ts';
import { Session } from '../session/session.ts';
import { commentate } from '../session/commentary.ts';

function describeRoom({ id, game, seats, scores, phase, spectators }: RoomSummary, index: number): string {
  const players = describeScores(seats, scores.slice(0, seats.length));
  return `(${index + 1}) ${id}  ${titleOf(game)}: ${players} (${phase}, ${spectators} watching)`;
}

/** Lists the live rooms, again after each answer that picks none. */
async function chooseRoom(session: Session): Promise<string | undefined> {
  const { api, terminal } = session;
  for (;;) {
    const { rooms, total } = orFail(await session.patiently(() => api.rooms())).value;
    terminal.say(rooms.length > 0 ? 'Live now:' : 'Nobody is playing right now.', ...rooms.map(describeRoom));
    if (total > rooms.length)
      terminal.say(`... and ${total - rooms.length} more, which the hall's page lists.`);
    const answer = await terminal.ask('Room to watch (number or id; Enter looks again; q quits):');
    if (answer === undefined || isQuit(answer)) return undefined;
    const room = rooms.find(({ id }) => id === answer.toLowerCase()) ?? rooms[Number(answer) - 1];
    if (room) return room.id;
    if (answer !== '') terminal.say(`"${answer}" is not in the list.`);
  }
}

async function follow(session: Session, roomId: string): Promise<void> {
  const { terminal } = session;
  const connection = session.connect();
  const { room } = orFail(await session.patiently(() => connection.watch(roomId)));
  terminal.say(`Watching ${session.link(`rooms/${room.id}`)} (q or Ctrl-C stops)`);
  const stop = commentate(session, room);
  await session.until(
    room,
    () => false,
    async (closed) => {
      if (!terminal.hasInput) await whenAborted(closed);
      else while (!isQuit(await terminal.take(closed)));
    },
  );
  stop();
  terminal.say(room.notice?.message ?? 'Stopped watching.');
}

export function watchCommand(): Command {
  return new Command('watch')
    .description('follow a live room as text')
    .argument('[room]', "a room's id or link; without one, choose from a list", parseRoomLink)
    .addOption(serverOption())
    .addOption(joinCodeOption())
    .addOption(usernameOption())
    .action((link: RoomLink | undefined, flags: ServerAddress) =>
      Session.run(addressOf(link, flags), async (session) => {
        session.requireEntry();
        const roomId = link?.roomId ?? (await chooseRoom(session));
        if (roomId !== undefined) await follow(session, roomId);
      }),
    );
}
