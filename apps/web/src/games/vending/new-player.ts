import type { Room } from '@fairground/client';
import { foldText, type Identity, type Reply } from '@fairground/protocol';
import { openConnection } from '../../arcade/connection.ts';
import { createPlayer, earlierPlayers, identity } from '../../player/identity.ts';

/** The player of that name whom this tab is or has been, or else a new one. */
export async function playerNamed(name: string): Promise<Reply<{ value: Identity }>> {
  const known = [identity.get() ?? [], earlierPlayers.get()].flat();
  const value = known.find(({ player }) => foldText(player.name) === foldText(name));
  return value ? { ok: true, value } : createPlayer(name);
}

/** Opens a room for another player, as private as this one. The tab is left as it is, in case that is refused. */
export async function openRoomFor({ token }: Identity, like: Room): Promise<Reply<{ room: Room }>> {
  const { visibility, spectating } = like.snapshot;
  const connection = openConnection({ token });
  const reply = await connection.create('vending', {}, { visibility, spectating });
  connection.close();
  return reply;
}
