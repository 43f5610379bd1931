import { expect, test } from 'vitest';
import { arcadeForTest, getJson } from '../../support/arcades.ts';
import { WireClient } from '../../support/wire-client.ts';
import { Players } from '../../../apps/server/src/features/players/players.ts';
import { openRooms, Visitor } from '../../support/rooms.ts';
import { expiryAfter, sweep } from '../../support/sweep.ts';

const DAY_MS = 86_400_000;

async function setUp() {
  const rooms = await openRooms();
  const { database } = rooms;
  return {
    rooms,
    async play(throws, options = {}, visitor = new Visitor('Ann')) {
      const room = await rooms.create(visitor, 'rps', options);
      await Promise.all(
        Array.from({ length: throws }, (_, id) =>
          room.act(visitor, `${id}`, { type: 'throw', move: 'rock' }),
        ),
      );
      await room.leave(visitor);
      rooms.clock.advance(1000);
      return visitor.snapshot.matchId;
    },
    sweep: (budgets) => sweep(rooms, budgets),
    idsIn: async (table, column = 'match_id') =>
      new Set((await database.reader.selectFrom(table).select(column).execute()).map((row) => row[column])),
  };
}

test('the oldest go first, until the budget is met, but never a running match or one that a leaderboard links to', async () => {
  const { rooms, play, sweep, idsIn } = await setUp();
  const bob = new Visitor('Bob');
  await rooms.create(bob, 'rps');
  const running = bob.snapshot.matchId;
  const [ranked, oldest, older, newest] = [
    await play(50, { opponent: 'expert' }),
    await play(600),
    await play(5),
    await play(5),
  ];
  const sizes = await rooms.database.reader.selectFrom('matches').select(['frame_bytes']).execute();
  const total = sizes.reduce((sum, row) => sum + row.frame_bytes, 0);

  await sweep({ replays: total });
  expect((await idsIn('frames')).size).toBe(5);
  await sweep({ replays: total - 1 });
  expect(await idsIn('frames')).toEqual(new Set([running, ranked, older, newest]));
  expect((await rooms.record(oldest)).log).toHaveLength(1204);

  await sweep({ records: 0 });
  for (const table of ['frames', 'log_entries', 'match_seats'])
    expect(await idsIn(table)).toEqual(new Set([running, ranked]));
  expect([await idsIn('matches', 'id'), await idsIn('history')]).toEqual([
    new Set([running, ranked]),
    new Set([ranked]),
  ]);
});

test("a day's best is kept until that day and its week are over", async () => {
  const { rooms, play, sweep, idsIn } = await setUp();
  const daily = await play(50, { opponent: 'expert' });
  await rooms.database.writer.deleteFrom('bests').where('period', '=', 'all').execute();
  rooms.clock.advance(DAY_MS);
  const expireAfter = await expiryAfter(rooms);
  await expireAfter(2 * DAY_MS);
  await sweep({ records: 0 });
  expect([await idsIn('bests', 'period'), await idsIn('frames')]).toEqual([
    new Set(['week 2029-12-31']),
    new Set([daily]),
  ]);
  rooms.clock.advance(7 * DAY_MS);
  await expireAfter(0);
  await expireAfter(8 * DAY_MS);
  await sweep({ records: 0 });
  expect(await idsIn('frames')).toEqual(new Set());
});

test('the oldest scenes and unused guests go, but not a guest who has played, drawn, is in a lobby or is new', async () => {
  const { rooms, play, sweep, idsIn } = await setUp();
  const players = new Players(rooms.database, rooms.clock);
  const guests = {};
  for (const name of ['played', 'drew', 'waiting', 'oldest', 'older', 'kept', 'new']) {
    rooms.clock.advance(name === 'new' ? 2 * DAY_MS : 1000);
    guests[name] = await players.create(name, false);
  }
  const visitor = (name) => Object.assign(new Visitor(), { player: guests[name].player });
  await play(1, {}, visitor('played'));
  await rooms.create(visitor('waiting'), 'rps', { opponent: 'player' });
  const scene = (id, at) => ({
    id,
    player_id: guests.drew.player.id,
    author: '',
    layout: '{}',
    created_at: at,
  });
  await rooms.database.writer
    .insertInto('scenes')
    .values([scene('b', 2), scene('a', 1), scene('c', 3)])
    .execute();

  await sweep({ scenes: 2, guests: 1 });
  expect(await idsIn('scenes', 'id')).toEqual(new Set(['b', 'c']));
  expect(await idsIn('players', 'name')).toEqual(new Set(['played', 'drew', 'waiting', 'kept', 'new']));
  expect(await idsIn('tokens', 'player_id')).toEqual(await idsIn('players', 'id'));
});

test('a server sweeps when it starts, and says that a replay was cleared away', async () => {
  const arcade = await arcadeForTest('--replay-budget', '0');
  const ann = await WireClient.player(arcade.url, 'Ann');
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  await ann.ask('room:leave', { roomId });
  await arcade.kill();
  await arcade.restart();
  const match = `${arcade.url}api/v1/matches/${ann.snapshot.matchId}`;
  await expect.poll(() => getJson(`${match}/replay`)).toMatchObject({ error: { code: 'replay_pruned' } });
  expect((await getJson(match)).seed).toBe(ann.snapshot.seed);
  expect((await getJson(`${arcade.url}api/v1/players/${ann.playerId}/matches`)).matches).toMatchObject([
    { hasReplay: false },
  ]);
});

test('a finished match that its room still shows is kept, and the room resumes with nothing recorded twice', async () => {
  const { rooms, sweep } = await setUp();
  const ann = new Visitor('Ann');
  const room = await rooms.create(ann, 'vending');
  await room.act(ann, 'a', { type: 'exit' });
  await sweep({ records: 0 });
  await rooms.crash();
  expect(rooms.directory.all.map(({ summary }) => summary.phase)).toEqual(['over']);
  expect(await rooms.database.reader.selectFrom('frames').select('position').execute()).toHaveLength(2);
});
