import { LIMITS } from '@fairground/protocol';
import { randomScene } from '@fairground/games/asteroids/scene/index.ts';
import { expect, test } from 'vitest';
import { ADMIN_TOKEN, call } from '../../support/admin.ts';
import { arcadeForTest } from '../../support/arcades.ts';
import { ON_POSTGRES, sqliteTest } from '../../support/engine.ts';
import { queryPostgres } from '../../support/postgres.ts';
import { runSql } from '../../support/sqlite-file.ts';
import { signUp, WireClient } from '../../support/wire-client.ts';
import { Players } from '../../../apps/server/src/features/players/players.ts';
import { Scenes } from '../../../apps/server/src/features/scenes/scenes.ts';
import { openRooms } from '../../support/rooms.ts';
import { sweep } from '../../support/sweep.ts';

/** Plays a match, leaves it, and gives its id. */
async function play(client, throws) {
  const { roomId } = await client.ask('room:create', { game: 'rps' });
  await Promise.all(Array.from({ length: throws }, () => client.throw(roomId, 'rock')));
  await client.ask('room:leave', { roomId });
  return client.snapshot.matchId;
}

/** The smallest budget is a megabyte, which would take thousands of throws to fill. */
const SCALE = 100;

/** Makes matches of a stopped arcade count as `SCALE` times their size. */
async function inflate({ dataDir, flags }, matchIds) {
  const sql = `update matches set record_bytes = record_bytes * ${SCALE} where id in ('${matchIds.join("', '")}')`;
  return ON_POSTGRES ? queryPostgres(flags[flags.indexOf('--database-url') + 1], sql) : runSql(dataDir, sql);
}

test.each([
  ['a bot', true, { ofPeople: 0 }],
  ['a script that says it is a person', false, { ofBots: 0 }],
])("%s that fills the budget loses its own matches, and nobody else's", async (_, isBot, deleted) => {
  const arcade = await arcadeForTest('--record-budget', '1', '--no-rate-limit', '--admin-token', ADMIN_TOKEN);
  const statusOf = async (id) => (await call(arcade.url, `GET matches/${id}`)).status;
  const records = async () =>
    (await call(arcade.url, 'GET admin/health')).budgets.find(({ kind }) => kind === 'records');
  const ann = await WireClient.player(arcade.url, 'Ann');
  const own = [await play(ann, 3), await play(ann, 3)];
  const flooder = await WireClient.player(arcade.url, 'Flood', isBot);
  const flood = [];
  const before = (await records()).used;
  while (((await records()).used - before) * SCALE < 1_200_000) flood.push(await play(flooder, 1));
  expect((await records()).deleted).toBeNull();

  await arcade.kill();
  await inflate(arcade, flood);
  await arcade.restart();
  await expect.poll(records).toMatchObject({ budget: 1_000_000, deleted });
  expect((await records()).used).toBeLessThanOrEqual(1_000_000);
  expect(await Promise.all([...own, flood[0], flood.at(-1)].map(statusOf))).toEqual([200, 200, 404, 200]);
  expect(arcade.output).toMatch(/"level":40.*"kind":"records".*Data was deleted/);
});

sqliteTest("a flood of ended tournaments from the teacher's own address leaves the teacher's", async () => {
  const arcade = await arcadeForTest();
  const holdOne = async ({ token }) => {
    const { id } = await call(arcade.url, 'POST tournaments', { game: 'rps', format: 'knockout' }, token);
    await call(arcade.url, `POST tournaments/${id}/cancel`, {}, token);
    return id;
  };
  const own = await holdOne(await signUp(arcade.url, 'Teacher'));
  const flood = await holdOne(await signUp(arcade.url, 'Flood'));
  await arcade.kill();
  // Copies of the second stand in for the rest of the flood, which would take long to make.
  runSql(
    arcade.dataDir,
    `create temp table copies as
       with recursive numbers(n) as (select 2 union all select n + 1 from numbers where n < ${LIMITS.storedTournaments})
       select tournaments.* from tournaments, numbers where id = '${flood}';
     update copies set id = id || rowid, ended_at = ended_at + rowid;
     insert into tournaments select * from copies`,
  );
  await arcade.restart();
  await expect.poll(() => arcade.output).toContain('"kind":"tournaments","ofBots":0,"ofPeople":1,');
  const statusOf = async (id) => (await call(arcade.url, `GET tournaments/${id}`)).status;
  expect([await statusOf(own), await statusOf(flood)]).toEqual([200, 404]);
});

async function withScenes() {
  const rooms = await openRooms();
  const { database, clock } = rooms;
  const [players, scenes] = [new Players(database, clock), new Scenes(database, clock)];
  return {
    /** A new player at this address stores scenes under this name. */
    async draw(name, address, count, isBot = false) {
      const { player } = await players.create(name, isBot, address);
      for (let score = 0; score < count; score++) {
        clock.advance(1);
        await scenes.add(player, { ...randomScene(name), score });
      }
    },
    clock,
    async keptWithin(budget) {
      await sweep(rooms, { scenes: budget });
      const kept = {};
      for (const { author } of await database.reader.selectFrom('scenes').select('author').execute())
        kept[author] = (kept[author] ?? 0) + 1;
      return kept;
    },
  };
}

test('a script that makes a player for each scene counts as one producer', async () => {
  const { draw, clock, keptWithin } = await withScenes();
  await draw('Last hour', '192.0.2.1', 5);
  clock.advance(3_600_000);
  await draw('Elsewhere', '192.0.2.2', 5);
  await draw('Neighbour', '192.0.2.1', 1);
  for (let made = 0; made < 30; made++) await draw('Script', '192.0.2.1', 1);
  await draw('Bot', '192.0.2.3', 2, true);
  expect(await keptWithin(42)).toEqual({ 'Last hour': 5, Elsewhere: 5, Neighbour: 1, Script: 30, Bot: 1 });
  expect(await keptWithin(20)).toEqual({ 'Last hour': 5, Elsewhere: 5, Neighbour: 1, Script: 9 });
});

test('when nobody holds more than a fair share, the oldest go', async () => {
  const { draw, keptWithin } = await withScenes();
  for (let n = 0; n < 100; n++) await draw(n < 2 ? 'Oldest' : 'Old', `192.0.2.${n}`, 1);
  await draw('New', '192.0.2.200', 2);
  expect(await keptWithin(100)).toEqual({ Old: 98, New: 2 });
});

test("a bot's ranked match, which must stay, costs people none of theirs", async () => {
  const arcade = await arcadeForTest('--record-budget', '1', '--no-rate-limit');
  const own = await play(await WireClient.player(arcade.url, 'Ann'), 3);
  const bot = await WireClient.player(arcade.url, 'Flood', true);
  const { roomId } = await bot.ask('room:create', { game: 'rps', options: { opponent: 'expert' } });
  await Promise.all(Array.from({ length: 100 }, () => bot.throw(roomId, 'rock')));
  await bot.ask('room:leave', { roomId });
  const ranked = bot.snapshot.matchId;
  await play(bot, 1);
  await arcade.kill();
  await inflate(arcade, [ranked]);
  await arcade.restart();
  await expect.poll(() => arcade.output).toMatch(/"ofBots":1,"ofPeople":0/);
  for (const id of [own, ranked])
    expect(await call(arcade.url, `GET matches/${id}/ratings`)).toMatchObject({ status: 200 });
});
