import type { Room } from '@fairground/client';
import { seatOf, type JsonObject, type Visibility } from '@fairground/protocol';
import { Failure, orFail } from '../failure.ts';
import type { RoomLink } from '../text/address.ts';
import type { Bot } from './bot.ts';
import { playMatch, reportResult, type Outing } from './outing.ts';

export interface NewRoom {
  game: string;
  options: JsonObject;
  quickMatch: boolean;
  visibility: Visibility;
}

function announce({ visit, player }: Outing, room: Room): void {
  const address = visit.link(`rooms/${room.id}`);
  const { lobby, creatorId } = room.snapshot;
  visit.terminal.say(`Watch at ${address}`);
  if (!lobby) return;
  if (room.invite && creatorId === player.id)
    visit.terminal.say(
      `Invite link, for a browser or for another bot's --room: ${address}#invite=${room.invite}`,
    );
  visit.terminal.say('Waiting for other players ...');
}

/** A match with no end of its own, as against the house, is left after `turns`. */
async function playMatches(
  outing: Outing,
  bot: Bot,
  room: Room,
  matches: number,
  turns?: number,
): Promise<void> {
  const { visit, player } = outing;
  const { stopped } = visit.terminal;
  let isComplete = false;
  let reported: string | undefined;
  announce(outing, room);
  try {
    for (let played = 0; ;) {
      const wasInIt = room.snapshot.phase !== 'over' && seatOf(room.snapshot, player.id) !== undefined;
      if (!wasInIt) visit.terminal.say('Your bot has a place in the next match.');
      const last = await playMatch(outing, bot, room, turns);
      if (room.notice || stopped.aborted) break;
      isComplete = !last.result && last === room.snapshot;
      if (isComplete) break;
      reported = last.matchId;
      if (wasInIt) reportResult(visit, last);
      if (wasInIt && ++played === matches) {
        // A restart has begun another match already, which is left unplayed.
        reported = room.snapshot.matchId;
        break;
      }
      if (room.snapshot.phase === 'over') {
        visit.terminal.say('Ready for the next match ...');
        await room.rematch();
      }
      await visit.until(room, ({ matchId }) => matchId !== last.matchId);
      if (room.notice || stopped.aborted) break;
    }
  } finally {
    await room.leave();
    if (room.snapshot.matchId !== reported) reportResult(visit, room.snapshot, isComplete);
  }
  const { notice, snapshot } = room;
  if (notice && !(notice.code === 'room_closed' && snapshot.result)) throw new Failure(notice.message);
}

export async function playInNewRoom(
  outing: Outing,
  wanted: NewRoom,
  matches: number,
  houseTurns?: number,
): Promise<void> {
  const { connection, visit } = outing;
  const { game, options, quickMatch, visibility } = wanted;
  const bot = await outing.startBot(game);
  if (!bot) return;
  // Only leaving ends a match against the house, so each of those has a room of its own.
  const [rooms, matchesInEach] = houseTurns === undefined ? [1, matches] : [matches, 1];
  for (let opened = 0; opened < rooms && !visit.terminal.stopped.aborted; opened++) {
    const entered = quickMatch
      ? connection.quickMatch(game, options, { visibility })
      : connection.create(game, options, { visibility, inviteOnly: true });
    await playMatches(outing, bot, orFail(await entered).room, matchesInEach, houseTurns);
  }
}

export async function playInRoom(
  outing: Outing,
  { roomId, invite }: RoomLink,
  matches: number,
): Promise<void> {
  const { connection } = outing;
  // Looking first lets the bot start up before it takes a seat. A room that cannot be watched may still be joined.
  const seen = await connection.watch(roomId);
  const join = async (): Promise<Room> => orFail(await connection.join(roomId, { invite })).room;
  const room = seen.ok ? seen.room : await join();
  const bot = await outing.startBot(room.snapshot.game);
  if (bot) await playMatches(outing, bot, await join(), matches);
  else await room.leave();
}
