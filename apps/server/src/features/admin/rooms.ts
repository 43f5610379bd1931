import type { AdminRoom } from '@fairground/protocol';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import { roomDataSchema, type RoomData } from '../../rooms/store.ts';
import type { Db } from '../../db/tables.ts';
import { audited, type AdminContext } from './audit.ts';
import { placeSchema } from '../contests/room-messages.ts';

type Listed = Pick<
  RoomData,
  'game' | 'visibility' | 'spectating' | 'origin' | 'members' | 'fixture' | 'createdAt'
>;

/** In a cluster, the room's node may hear of it only at its next check. */
const CLOSING_MS = 6000;
const CLOSING_POLL_MS = 100;
const ROOMS_PER_READ = 200;

/** A row that cannot be read is listed too, so that it can be closed. */
function readData(json: string): Listed {
  try {
    return roomDataSchema.parse(JSON.parse(json));
  } catch {
    return {
      game: 'unknown',
      visibility: 'unlisted',
      spectating: false,
      origin: 'created',
      members: [],
      createdAt: 0,
    };
  }
}

function toAdminRoom(row: { id: string; data: string }): AdminRoom {
  const { game, visibility, spectating, origin, members, fixture, createdAt } = readData(row.data);
  return {
    id: row.id,
    game,
    visibility,
    spectating,
    tournamentId: placeSchema.safeParse(fixture).data?.tournament.id ?? null,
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
  const all = db.selectFrom('rooms').select(['id', 'data']).orderBy('id').limit(ROOMS_PER_READ);
  for (let after: string | undefined = ''; after !== undefined;) {
    const rows: { id: string; data: string }[] = await all.where('id', '>', after).execute();
    rooms.push(...rows.map(toAdminRoom));
    after = rows[ROOMS_PER_READ - 1]?.id;
  }
  // Dates in this form sort as text, which is far quicker than parsing them.
  return rooms.sort((a, b) => Number(a.createdAt < b.createdAt) - Number(a.createdAt > b.createdAt));
}

/** Stores the order to close, for whichever node runs each room, now or after a failover. */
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

export function closeRoom(admin: AdminContext, id: string): Promise<void> {
  return audited(admin, async (db) => {
    const room = await db.selectFrom('rooms').select(['id', 'data']).where('id', '=', id).executeTakeFirst();
    if (!room) throw new HttpRefusal('room_not_found');
    await orderClosed(db, [id], false);
    return { action: 'closeRoom', subject: id, detail: toAdminRoom(room).game };
  });
}

/** Rejects if the room is still stored after a while. The order to close it stands all the same. */
export async function awaitClosed({ database, clock }: AdminContext, id: string): Promise<void> {
  const room = database.reader.selectFrom('rooms').select('id').where('id', '=', id);
  for (const began = clock.elapsed(); await room.executeTakeFirst();) {
    if (clock.elapsed() - began > CLOSING_MS)
      throw new HttpRefusal(
        'storage_unavailable',
        'The room is still open. It will close once its server can save it.',
      );
    await new Promise<void>((resolve) => clock.after(CLOSING_POLL_MS, resolve));
  }
}
