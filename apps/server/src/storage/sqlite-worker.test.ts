import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryDatabase } from '../testing/rooms.ts';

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

test('a query that arrives behind the order to close is dropped, and does not abort the process', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'fairground-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const worker = new Worker(new URL('../../../../dist/sqlite-worker.js', import.meta.url), {
    argv: [join(folder, 'data'), join(folder, 'lock')],
  });
  const replies = [];
  worker.on('message', (reply) => replies.push(reply));
  const query = { sql: 'select 1 as one', parameters: [] };
  for (const request of [query, 'close', query]) worker.postMessage(request);
  expect(await once(worker, 'exit')).toEqual([0]);
  expect(replies).toMatchObject([{ rows: [{ one: 1 }] }]);
});
