import { Api, Connection, Replay } from '@fairground/sdk';
import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { expect, onTestFinished, test } from 'vitest';
import { appliedMigrations, applyMigrations } from '../../../apps/server/src/db/migrate.ts';
import { withTarget } from '../../../apps/server/src/features/backup/target.ts';
import { ArcadeProcess } from '../../support/arcade-process.ts';
import { getJson } from '../../support/arcades.ts';
import { freshDatabaseUrl, ON_POSTGRES } from '../../support/engine.ts';
import { folderForFile } from '../../support/folder.ts';
import { RELEASES, sampleOf, unpackData } from './releases.ts';

const NEXT_ACTION = { rps: { type: 'throw', move: 'rock' }, vending: { type: 'guess', number: 1 } };
const folders = new Map(RELEASES.map((release) => [release, folderForFile()]));

/** Gives the flags for a PostgreSQL database with the folder's rows, in tables that are still the release's. */
async function copyToPostgres(dataDir) {
  const worker = new URL('../../../dist/sqlite-worker.js', import.meta.url);
  const databaseUrl = await freshDatabaseUrl();
  await withTarget({ dataDir }, worker, 'read', ({ db: from }) =>
    withTarget({ dataDir, databaseUrl }, worker, 'fill', async ({ db: to }) => {
      await applyMigrations(to, { only: await appliedMigrations(from) });
      for (const { name } of await to.introspection.getTables()) {
        await to.deleteFrom(name).execute();
        for (const row of await from.selectFrom(name).selectAll().execute())
          await to.insertInto(name).values(row).execute();
      }
    }),
  );
  return ['--database-url', databaseUrl];
}

/** Takes every seat again, finds the match as it was, plays a little more and leaves. */
async function carryOn(connections, { roomId, playerIds, matchId, game, view }) {
  const rooms = [];
  for (const id of playerIds) rooms.push((await connections.get(id).join(roomId, { rejoin: true })).room);
  const [room] = rooms;
  // Frames give positions to within a fraction of a pixel.
  const entities = view.entities?.map(({ x, y, ...rest }) => ({
    ...rest,
    x: expect.closeTo(x, 0),
    y: expect.closeTo(y, 0),
  }));
  expect(room.snapshot).toMatchObject({ matchId, view: { ...view, ...(entities && { entities }) } });
  if (game in NEXT_ACTION) {
    // An action that the release acknowledged still counts once.
    if (rooms.length === 1) await room.act(NEXT_ACTION[game], 'action-0');
    expect(room.snapshot.view).toEqual(view);
    for (const each of rooms.toReversed())
      expect(await each.act(NEXT_ACTION[game])).toMatchObject({ ok: true });
    expect(room.snapshot.view).not.toEqual(view);
  } else expect(await room.until((snapshot) => snapshot.view.tick > view.tick + 10)).toBeDefined();
  for (const each of rooms) await each.leave();
}

/** In each duel that is left, the first seat wins. */
async function playOut(connections, read) {
  async function playPairing({ roomId, players }) {
    const rooms = await Promise.all(players.map(async (id) => (await connections.get(id).join(roomId)).room));
    await rooms[0].until(({ phase }) => phase === 'playing');
    while (rooms[0].snapshot.game === 'rps' && rooms[0].snapshot.phase !== 'over')
      for (const seat of [1, 0]) await rooms[seat].act({ type: 'throw', move: ['paper', 'rock'][seat] });
    await rooms[0].until(({ phase }) => phase === 'over');
    for (const room of rooms) await room.leave();
  }
  for (let now = await read(); now.status === 'running'; now = await read())
    await Promise.all(now.rounds[now.round - 1].pairings.filter(({ roomId }) => roomId).map(playPairing));
}

test.each(RELEASES)('the data of %s opens whole, and its play goes on', async (release) => {
  const { players, finished, running, tournaments, answers } = sampleOf(release);
  const dataDir = folders.get(release);
  unpackData(release, dataDir);
  const arcade = await ArcadeProcess.start(
    ...(ON_POSTGRES ? await copyToPostgres(dataDir) : ['--data-dir', dataDir]),
  );
  onTestFinished(() => arcade.dispose());
  const { url } = arcade;
  const get = (path) => getJson(`${url}api/v1/${path}`);

  for (const [path, body] of Object.entries(answers)) expect(await get(path), path).toMatchObject(body);
  const connections = new Map();
  for (const { player, token } of players) {
    expect((await new Api(url, token).me()).value).toMatchObject({ player });
    connections.set(player.id, new Connection({ url, token }));
    onTestFinished(() => connections.get(player.id).close());
  }

  await Promise.all([
    ...running.map((match) => carryOn(connections, match)),
    ...tournaments.map((id) => playOut(connections, () => get(`tournaments/${id}`))),
  ]);
  for (const id of tournaments) {
    const { status, rounds } = await get(`tournaments/${id}`);
    expect(status).toBe('finished');
    expect(rounds.flatMap(({ pairings }) => pairings).filter(({ outcome }) => outcome !== 'played')).toEqual(
      [],
    );
  }
  for (const id of [...finished, ...running.map(({ matchId }) => matchId)]) {
    const record = await get(`matches/${id}`);
    expect(verifyRecord(record, GAMES), id).toMatchObject({ holds: true });
    const { replay } = await Replay.open(new Api(url), id);
    expect((await replay.at(replay.index.durationMs)).moment.snapshot.result, id).toEqual(record.result);
  }
  const { player, token } = players.find((each) => !each.player.bot);
  await new Api(url, token).setLogin({ username: 'earlier', password: 'a long password' });
  expect((await new Api(url).signIn('earlier', 'a long password')).value).toMatchObject({
    player: { id: player.id },
  });
  expect(arcade.output).not.toMatch(/"level":[456]0/);
});
