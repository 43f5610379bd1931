import type { RoomSummary } from '@fairground/protocol';
import { Command } from 'commander';
import { orFail } from '../failure.ts';
import {
  arcadeOf,
  joinCodeOption,
  parseRoomLink,
  serverOption,
  type Arcade,
  type RoomLink,
} from '../text/address.ts';
import { isQuit } from '../text/quit.ts';
import { describeScores, titleOf } from '../text/scoreboard.ts';
import { aborted, Visit } from '../text/visit.ts';
import { commentate } from './commentary.ts';

function describeRoom({ id, game, seats, scores, phase, spectators }: RoomSummary, index: number): string {
  const players = describeScores(seats, scores.slice(0, seats.length));
  return `(${index + 1}) ${id}  ${titleOf(game)}: ${players} (${phase}, ${spectators} watching)`;
}

/** Lists the live rooms, again after each answer that picks none. */
async function chooseRoom({ api, terminal }: Visit): Promise<string | undefined> {
  for (;;) {
    const { rooms, total } = orFail(await api.rooms()).value;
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

async function follow(visit: Visit, roomId: string): Promise<void> {
  const { terminal } = visit;
  const { room } = orFail(await visit.connect().watch(roomId));
  terminal.say(`Watching ${visit.link(`rooms/${room.id}`)} (q or Ctrl-C stops)`);
  const stop = commentate(visit, room);
  await visit.until(
    room,
    () => false,
    async (closed) => {
      if (!terminal.hasInput) await aborted(closed);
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
    .action((link: RoomLink | undefined, flags: Arcade) =>
      Visit.run(arcadeOf(link, flags), async (visit) => {
        const roomId = link?.roomId ?? (await chooseRoom(visit));
        if (roomId !== undefined) await follow(visit, roomId);
      }),
    );
}
