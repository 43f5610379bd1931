import type { Room } from '@fairground/client';
import { seatOf, type JsonObject, type Visibility } from '@fairground/protocol';
import { Failure, orFail } from 'fairground/game';
import type { RoomLink } from '../common/address.ts';
import type { Bot } from './bot.ts';
import { TOO_OLD } from './dialects.ts';
import { playMatch, reportResult, type BotContext } from './match.ts';

export interface NewRoom {
  game: string;
  options: JsonObject;
  quickMatch: boolean;
  visibility: Visibility;
  /** Set if its match has no end of its own. */
  turns?: number;
}

function announce({ session, player }: BotContext, room: Room): void {
  const address = session.link(`rooms/${room.id}`);
  const { lobby, creatorId } = room.snapshot;
  session.terminal.say(`Watch at ${address}`);
  if (!lobby) return;
  if (room.invite && creatorId === player.id)
    session.terminal.say(
      `Invite link, for a browser or for another bot's --room: ${address}#invite=${room.invite}`,
    );
  session.terminal.say('Waiting for other players ...');
}

/** A match with no end of its own, as against the house, is left after `turns`. */
async function playMatches(
  context: BotContext,
  bot: Bot,
  room: Room,
  matches: number,
  turns?: number,
): Promise<void> {
  const { session, player } = context;
  const { stopped } = session.terminal;
  let isComplete = false;
  let reported: string | undefined;
  announce(context, room);
  try {
    for (let played = 0; ;) {
      const wasInIt = room.snapshot.phase !== 'over' && seatOf(room.snapshot, player.id) !== undefined;
      if (!wasInIt) session.terminal.say('Your bot has a place in the next match.');
      const last = await playMatch(context, bot, room, turns);
      if (room.notice || stopped.aborted) break;
      isComplete = !last.result && last === room.snapshot;
      if (isComplete) break;
      reported = last.matchId;
      if (wasInIt) reportResult(session, last);
      if (wasInIt && ++played === matches) {
        // A restart has begun another match already, which is left unplayed.
        reported = room.snapshot.matchId;
        break;
      }
      if (room.snapshot.phase === 'over') {
        session.terminal.say('Ready for the next match ...');
        await session.patiently(() => room.rematch());
      }
      await session.until(room, ({ matchId }) => matchId !== last.matchId);
      if (room.notice || stopped.aborted) break;
    }
  } finally {
    await room.leave();
    if (room.snapshot.matchId !== reported) reportResult(session, room.snapshot, isComplete);
  }
  const { notice, snapshot } = room;
  if (notice && !(notice.code === 'room_closed' && snapshot.result)) throw new Failure(notice.message);
}

export async function playInNewRoom(context: BotContext, wanted: NewRoom, matches: number): Promise<void> {
  const { connection, session } = context;
  const { game, options, quickMatch, visibility, turns } = wanted;
  const bot = await context.startBot(game);
  if (!bot) return;
  // Only leaving ends a match against the house, so each of those has a room of its own.
  const [rooms, matchesInEach] = turns === undefined ? [1, matches] : [matches, 1];
  for (let opened = 0; opened < rooms && !session.terminal.stopped.aborted; opened++) {
    const entered = session.patiently(() =>
      quickMatch
        ? connection.quickMatch(game, options, { visibility })
        : connection.create(game, options, { visibility, inviteOnly: true }),
    );
    await playMatches(context, bot, orFail(await entered).room, matchesInEach, turns);
  }
}

export async function playInRoom(
  context: BotContext,
  { roomId, invite }: RoomLink,
  matches: number,
): Promise<void> {
  const { connection, session } = context;
  // Watching first lets the bot start up before it takes a seat. A room that cannot be watched may still be joined.
  const seen = await session.patiently(() => connection.watch(roomId));
  if (!seen.ok && seen.error.code === 'client_too_old') throw new Failure(TOO_OLD);
  const join = async (): Promise<Room> =>
    orFail(await session.patiently(() => connection.join(roomId, { invite }))).room;
  const room = seen.ok ? seen.room : await join();
  const bot = await context.startBot(room.snapshot.game, room.snapshot.package);
  if (bot) await playMatches(context, bot, await join(), matches);
  else await room.leave();
}
