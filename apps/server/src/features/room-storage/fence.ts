import { insertRows } from '../../db/in-chunks.ts';
import type { Fence } from '../../rooms/store.ts';
import { StorageError } from '../../common/storage-error.ts';
import type { Db } from '../../db/tables.ts';

/**
 * Locks the rooms' rows until the transaction ends, and throws if any has been claimed or closed since its writer took
 * it. SQLite needs none of this: it has one writer, whose commits cannot arrive late.
 */
export async function checkFences(db: Db, fences: Fence[]): Promise<void> {
  const opening = fences.filter(({ isNew }) => isNew);
  // If two nodes open a room with the same id, the primary key refuses the second. The commit fills in the data.
  const newRows = opening.map(({ roomId, epoch, owner }) => ({ id: roomId, epoch, owner, data: '' }));
  await insertRows(db, 'rooms', newRows);
  const open = fences.filter(({ isNew }) => !isNew);
  if (open.length === 0) return;
  const ids = open.map(({ roomId }) => roomId);
  const rows = await db
    .selectFrom('rooms')
    .select(['id', 'epoch'])
    .where('id', 'in', ids)
    .orderBy('id')
    .forUpdate()
    .execute();
  const epochs = new Map(rows.map(({ id, epoch }) => [id, epoch]));
  if (open.some(({ roomId, epoch }) => epochs.get(roomId) !== epoch))
    throw new StorageError('The room has been claimed by another server', 'FENCED');
}
