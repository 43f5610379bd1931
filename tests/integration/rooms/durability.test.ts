import { verifyRecord } from '@fairground/engine';
import { LIMITS } from '@fairground/protocol';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { sqliteTest } from '../../support/engine.ts';
import { refusal } from '../../support/wire-client.ts';
import { ALL_GAMES, openRooms, Visitor } from '../../support/rooms.ts';

const ROCK = { type: 'throw', move: 'rock' };

async function soloGame(options = {}) {
  const rooms = await openRooms();
  const ann = new Visitor('Ann');
  const { id } = (await rooms.create(ann, 'rps', options)).data;
  const room = () => rooms.find(id);
  const throwMany = (from, to) =>
    Promise.all(Array.from({ length: to - from }, (_, n) => room().act(ann, `${from + n}`, ROCK)));
  return { rooms, ann, room, throwMany };
}

test('nothing of a throw is shown or acknowledged, to anyone, until it is stored', async () => {
  const { rooms, ann, room } = await soloGame();
  const watcher = new Visitor();
  const release = rooms.holdDisk();
  const answered: string[] = [];
  const asked = [
    room()
      .act(ann, 'a', ROCK)
      .then(() => answered.push('throw')),
    room()
      .act(ann, 'a', ROCK)
      .then(() => answered.push('repeat')),
    room()
      .watch(watcher)
      .then(() => answered.push('watch')),
  ];
  await rooms.settle();
  expect([answered, watcher.messages, ann.snapshot.view.rounds, room().summary.scores]).toEqual([
    [],
    [],
    0,
    [0, 0],
  ]);
  release();
  await Promise.all(asked);
  expect([answered, watcher.snapshot.view.rounds]).toEqual([['throw', 'repeat', 'watch'], 1]);
});

test.each([
  ['before', 0],
  ['after', 1],
])(
  'when a commit fails %s it is written, the room reloads and a resent throw counts once',
  async (fault, stored) => {
    const { rooms, ann, room } = await soloGame();
    rooms.disk.fault = fault;
    expect(await room().act(ann, 'a', ROCK)).toMatchObject(refusal('storage_unavailable'));
    await rooms.pass(3000);
    expect(ann.snapshot).toMatchObject({ phase: 'paused', pausedBy: 'storage', view: { rounds: 0 } });
    expect(await room().act(ann, 'b', ROCK)).toMatchObject(refusal('storage_unavailable'));

    rooms.disk.fault = undefined;
    await rooms.pass(1000);
    expect(ann.snapshot).toMatchObject({ epoch: 2, phase: 'playing', view: { rounds: stored } });
    expect(await room().act(ann, 'a', ROCK)).toMatchObject({ ok: true, entry: 2 });
    expect(ann.snapshot.view.rounds).toBe(1);
  },
);

sqliteTest('a full database refuses throws, and play goes on when there is space', async () => {
  const { rooms, ann, room, throwMany } = await soloGame();
  await sql`pragma max_page_count = 1`.execute(rooms.database.writer);
  expect((await throwMany(0, 200)).at(-1)).toMatchObject(refusal('storage_unavailable'));
  expect(rooms.errors).toMatchObject([{ code: 'SQLITE_FULL' }]);
  await sql`pragma max_page_count = 1000000`.execute(rooms.database.writer);
  await rooms.pass(1000);
  await throwMany(0, 200);
  await room().leave(ann);
  expect(ann.snapshot.view.rounds).toBe(200);
  expect(verifyRecord(await rooms.record(ann.snapshot.matchId), ALL_GAMES).holds).toBe(true);
});

test("one room's bad write does not fail a room that shares its transaction", async () => {
  const { rooms, ann, room } = await soloGame();
  const bob = new Visitor('Bob');
  const other = await rooms.create(bob, 'rps');
  await rooms.database.writer
    .insertInto('log_entries')
    .values({ match_id: ann.snapshot.matchId, position: 2, entry: '{}' })
    .execute();
  const acks = await Promise.all([room().act(ann, 'a', ROCK), other.act(bob, 'a', ROCK)]);
  expect(acks).toMatchObject([refusal('storage_unavailable'), { ok: true }]);
});

test('a long match against the expert resumes from its checkpoint, and remembers the last 1,000 action ids', async () => {
  const { rooms, ann, room, throwMany } = await soloGame({ opponent: 'expert' });
  const acks = await throwMany(0, 1200);
  const before = ann.snapshot;
  await rooms.crash();
  await room().join(ann, {});
  expect(ann.snapshot).toMatchObject({ epoch: 2, matchId: before.matchId, view: before.view });
  expect(await throwMany(200, 1200)).toEqual(acks.slice(200));
  expect(ann.snapshot.view.rounds).toBe(1200);

  await throwMany(1200, 1220);
  expect(ann.snapshot.view.scores[1] - before.view.scores[1]).toBe(20);
  await room().leave(ann);
  expect(verifyRecord(await rooms.record(before.matchId), ALL_GAMES).holds).toBe(true);
});

test('a match ends at its limit of actions, and the next throw goes to the next match', async () => {
  const { rooms, ann, throwMany } = await soloGame();
  const { matchId } = ann.snapshot;
  for (let from = 0; from < LIMITS.matchActions; from += 1000) await throwMany(from, from + 1000);
  const [ack] = await throwMany(LIMITS.matchActions, LIMITS.matchActions + 1);
  expect(ack.matchId).not.toBe(matchId);
  expect(
    ann
      .all('snapshot')
      .slice(-3)
      .map(({ phase, view }) => [phase, view.rounds]),
  ).toEqual([
    ['over', LIMITS.matchActions],
    ['playing', 0],
    ['playing', 1],
  ]);
  expect(verifyRecord(await rooms.record(matchId), ALL_GAMES)).toMatchObject({
    holds: true,
    record: { result: { reason: 'limit' } },
  });
});

test('a room whose stored log is damaged is left as it is, and the others resume', async () => {
  const { rooms, ann, throwMany } = await soloGame();
  await throwMany(0, 3);
  const sound = await rooms.create(new Visitor('Bob'), 'rps');
  await sql`update log_entries set entry = replace(entry, 'rock', 'paper') where match_id = ${ann.snapshot.matchId}`.execute(
    rooms.database.writer,
  );
  await rooms.crash();
  expect(rooms.directory.all.map((room) => room.data.id)).toEqual([sound.data.id]);
  expect(String(rooms.errors)).toContain('does not re-run');
});

test('a finished match keeps its checkpoint until its room moves on', async () => {
  const rooms = await openRooms();
  const ann = new Visitor('Ann');
  const room = await rooms.create(ann, 'vending');
  const kept = () => rooms.database.reader.selectFrom('checkpoints').select('match_id').execute();
  await Promise.all(
    Array.from({ length: 1000 }, (_, id) => room.act(ann, `${id}`, { type: 'guess', number: 1 })),
  );
  await room.act(ann, 'exit', { type: 'exit' });
  expect(await kept()).toEqual([{ match_id: ann.snapshot.matchId }]);
  await room.act(ann, 'next', { type: 'newPlayer', name: 'Bob' });
  expect(await kept()).toEqual([]);
});

test('a player whose leaving is refused for want of storage is not put back when the room reloads', async () => {
  const { rooms, ann, room } = await soloGame();
  rooms.disk.fault = 'before';
  await room().act(ann, 'a', ROCK);
  expect(await room().leave(ann)).toMatchObject(refusal('storage_unavailable'));
  rooms.disk.fault = undefined;
  await rooms.pass(1000);
  expect([room().isRunning, room().stateOf(ann)]).toEqual([true, undefined]);
});

test('a room is claimed once, however often it is adopted while storage fails', async () => {
  const { rooms, ann, room } = await soloGame();
  const { id } = room().data;
  rooms.disk.fault = 'before';
  for (let tries = 0; tries < 3; tries++) await rooms.directory.adopt(id, 1);
  rooms.disk.fault = undefined;
  await rooms.pass(3000);
  expect(ann.snapshot.epoch).toBe(2);
});
