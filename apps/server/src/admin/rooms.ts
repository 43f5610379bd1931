import type { AdminRoom } from '@fairground/protocol';
import { HttpRefusal } from '../http/errors.ts';
import { roomDataSchema } from '../rooms/store.ts';
import type { Db } from '../storage/tables.ts';
import { audited, type Office } from './audit.ts';
import { inTurns } from './search.ts';

function toAdminRoom(row: { data: string }): AdminRoom {
  const { id, game, visibility, spectating, origin, members, fixture, createdAt } = roomDataSchema.parse(
    JSON.parse(row.data),
  );
  return {
    id,
    game,
    visibility,
    spectating,
    tournamentId: fixture?.tournament.id ?? null,
    members: members.map(({ playerId, name, kind }) => ({
      playerId: origin === 'line' ? null : playerId,
      name,
      kind,
    })),
    createdAt: new Date(createdAt).toISOString(),
  };
}

/** Every open room of the cluster, the newest first. */
export async function readRooms(db: Db): Promise<AdminRoom[]> {
  const rooms: AdminRoom[] = [];
  for await (const rows of inTurns(await db.selectFrom('rooms').select('data').execute()))
    rooms.push(...rows.map(toAdminRoom));
  return rooms.sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt));
}

/** Leaves word for whichever node runs each room, now or after a failover. */
export async function orderClosed(db: Db, roomIds: string[], unseen: boolean): Promise<void> {
  await db
    .deleteFrom('room_closures')
    .where('room_id', 'not in', db.selectFrom('rooms').select('id'))
    .execute();
  if (roomIds.length === 0) return;
  await db
    .insertInto('room_closures')
    .values(roomIds.map((id) => ({ room_id: id, unseen: Number(unseen) })))
    .onConflict((conflict) => conflict.column('room_id').doNothing())
    .execute();
}

export function closeRoom(office: Office, id: string): Promise<void> {
  return audited(office, async (db) => {
    const room = await db.selectFrom('rooms').select('data').where('id', '=', id).executeTakeFirst();
    if (!room) throw new HttpRefusal('room_not_found');
    await orderClosed(db, [id], false);
    return { action: 'closeRoom', subject: id, detail: toAdminRoom(room).game };
  });
}
