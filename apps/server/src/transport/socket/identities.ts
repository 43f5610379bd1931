import type { Player } from '@fairground/protocol';
import { coalesce } from '../../common/queues/coalesce.ts';
import type { Services } from '../services.ts';
import type { SocketViewer } from './socket-viewer.ts';
import { isMember } from '../../rooms/open-room.ts';
import { renamePlayer } from '../../rooms/server-commands.ts';

/** Carries a change of name, or a sign-out, to this node's open sockets and rooms. */
export function followIdentities(
  viewers: ReadonlySet<SocketViewer>,
  { events, directory, players }: Services,
  onError: (error: unknown) => void,
): void {
  const rename = (player: Player): void => {
    for (const { caller, socket } of viewers)
      if (caller.player?.id === player.id) socket.emit('renamed', (caller.player = player));
    for (const room of directory.open)
      if (isMember(room, player.id)) void room.dispatch(renamePlayer(player));
  };
  events.on('renamed', rename);
  events.on('signedOut', ({ tokenHashes }) => {
    const ended = new Set(tokenHashes);
    for (const { caller, socket } of viewers)
      if (ended.has(caller.session?.tokenHash ?? '')) socket.conn.close();
  });

  const checkAll = coalesce(async () => {
    for (const { caller, socket } of [...viewers]) {
      if (!caller.session) continue;
      const known = await players.authenticate(caller.session.token);
      if (!known.ok) socket.conn.close();
      else if (caller.player && known.player.name !== caller.player.name) rename(known.player);
    }
  });
  events.on('missed', () => void checkAll().catch(onError));
}
