import { expect, test } from 'vitest';
import { temporaryDatabase } from '../../support/rooms.ts';

const rows = (data: string, ...ids: string[]) => ids.map((id) => ({ match_id: id, data }));

test('an insert of many rows counts them, upserts and returns them, and is all or nothing', async () => {
  const { writer } = await temporaryDatabase();
  const insert = (db, values) => db.insertInto('checkpoints').values(values);
  const upsert = (db, values) =>
    insert(db, values).onConflict((on) =>
      on.column('match_id').doUpdateSet((eb) => ({ data: eb.ref('excluded.data') })),
    );
  await writer.transaction().execute(async (db) => {
    expect((await insert(db, rows('old', 'a', 'b', 'c')).executeTakeFirst()).numInsertedOrUpdatedRows).toBe(
      3n,
    );
    await upsert(db, rows('new', 'b', 'd')).execute();
    expect(
      await upsert(db, rows('new', 'c', 'd'))
        .returning('match_id')
        .execute(),
    ).toHaveLength(2);
  });
  const clash = rows('lost', 'e', 'a');
  await expect(insert(writer, clash).execute()).rejects.toThrow();
  await expect(writer.transaction().execute((db) => insert(db, clash).execute())).rejects.toThrow();
  expect(await writer.selectFrom('checkpoints').selectAll().orderBy('match_id').execute()).toEqual([
    ...rows('old', 'a'),
    ...rows('new', 'b', 'c', 'd'),
  ]);
});
