// A session, as a game's text client sees it.
import type { Room } from '@fairground/client';
import { isSnapshotOf, type GameSpec, type Snapshot } from '@fairground/protocol';
import { Failure, orFail, type TextArcade, type TextPlayer, type TextRoom } from 'fairground/game';
import { titleOf } from '../common/scoreboard.ts';
import { commentate } from '../session/commentary.ts';
import type { Session, SignedIn } from '../session/session.ts';

function textRoom<Spec extends GameSpec>(
  session: Session,
  playerId: string,
  spec: Spec,
  room: Room,
): TextRoom<Spec> {
  const latest = (): Snapshot<Spec> => {
    const { snapshot } = room;
    if (!isSnapshotOf(snapshot, spec)) throw new Failure('The server has changed the game in this room.');
    return snapshot;
  };
  return {
    id: room.id,
    invite: room.invite,
    snapshots: room.snapshots,
    notices: room.notices,
    get snapshot() {
      return latest();
    },
    get notice() {
      return room.notice;
    },
    get closed() {
      return room.closed;
    },
    act: (action) => session.act(room, action),
    until: (test, task) => session.until(room, () => test(latest()), task),
    commentate: () => commentate(session, room, playerId),
    rematch: () => session.patiently(() => room.rematch()),
    leave: () => room.leave(),
  };
}

function textPlayer(session: Session, { player, api, connection }: SignedIn): TextPlayer {
  return {
    ...player,
    api,
    async open(spec, options, { quickMatch, visibility, inviteOnly }) {
      const entered = session.patiently(() =>
        quickMatch
          ? connection.quickMatch(spec.id, options, { visibility })
          : connection.create(spec.id, options, { visibility, inviteOnly }),
      );
      return textRoom(session, player.id, spec, orFail(await entered).room);
    },
    async join(spec, { roomId, invite }) {
      const join = async (): Promise<Room> =>
        orFail(await session.patiently(() => connection.join(roomId, { invite }))).room;
      // Watching first keeps it from starting another game's match. With spectating off, only a seat shows the game.
      const watched = await session.patiently(() => connection.watch(roomId));
      const room = watched.ok ? watched.room : await join();
      const { game } = room.snapshot;
      if (game !== spec.id) {
        await room.leave();
        throw new Failure(`That room plays ${titleOf(game)}. Open it in a browser.`);
      }
      return textRoom(session, player.id, spec, watched.ok ? await join() : room);
    },
    close: () => connection.close(),
  };
}

export function textArcade(session: Session): TextArcade {
  const { member } = session;
  return {
    joinCode: session.joinCode,
    link: (path) => session.link(path),
    recordLink: (matchId) => session.recordLink(matchId),
    memberName: member?.player.name,
    playerNamed: async (name) =>
      member ? { ok: true, value: member } : session.patiently(() => session.api.createPlayer(name)),
    signIn: (identity) => textPlayer(session, session.signIn(identity)),
  };
}
