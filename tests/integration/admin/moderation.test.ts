import { verifyRecord } from '@fairground/engine';
import { GAMES, SERVER_CATALOG } from '@fairground/games';
import { ERASED_NAME, HIDDEN_NAME, LIMITS, newTournamentSchema } from '@fairground/protocol';
import { randomScene } from '@fairground/games/asteroids/scene/index.ts';
import { expect, onTestFinished, test } from 'vitest';
import { EventBus } from '../../../apps/server/src/common/event-bus.ts';
import { insertRows } from '../../../apps/server/src/db/in-chunks.ts';
import { readRatings } from '../../../apps/server/src/features/leaderboards/read-ratings.ts';
import { periodKeys } from '../../../apps/server/src/features/leaderboards/boards.ts';
import { readBests, readLeaderboard } from '../../../apps/server/src/features/leaderboards/bests.ts';
import { writeListing } from '../../../apps/server/src/features/leaderboards/listings.ts';
import { Players } from '../../../apps/server/src/features/players/players.ts';
import { Scenes } from '../../../apps/server/src/features/scenes/scenes.ts';
import { Contests } from '../../../apps/server/src/features/contests/store.ts';
import { TOURNAMENT } from '../../../apps/server/src/features/tournaments/kind.ts';
import { calendar, openRooms, Visitor } from '../../support/rooms.ts';
import { enter } from '../../../apps/server/src/features/tournaments/commands.ts';
import { createTournament } from '../../../apps/server/src/features/tournaments/create.ts';
import { audited, readAudit } from '../../../apps/server/src/features/admin/audit.ts';
import { LiveSettings } from '../../../apps/server/src/features/settings/live-settings.ts';
import { LiveCatalog } from '../../../apps/server/src/features/catalog/live-catalog.ts';
import { Enforcer } from '../../../apps/server/src/features/admin/enforcer.ts';
import { erasePlayer } from '../../../apps/server/src/features/admin/erase.ts';
import { allowName, hideName } from '../../../apps/server/src/features/admin/names.ts';
import { renamePlayer, setBanned } from '../../../apps/server/src/features/admin/players.ts';
import { closeRoom } from '../../../apps/server/src/features/admin/rooms.ts';
import { ModerationCache } from '../../../apps/server/src/features/players/moderation-cache.ts';
import { removeScore, resetBoards } from '../../../apps/server/src/features/admin/scores.ts';
import { AdminToken } from '../../../apps/server/src/transport/access/admin-token.ts';
import { cancelTournament } from '../../../apps/server/src/features/admin/tournaments.ts';

const DAY_MS = 86_400_000;

/** A node that is told no news, so it has only the database to go by. */
async function openAdmin() {
  const rooms = await openRooms();
  const { database, clock } = rooms;
  await new AdminToken({ adminToken: 'x', rateLimit: true }, clock).settle(database.writer);
  const players = new Players(database, clock);
  const enforcer = () =>
    new Enforcer({
      arcade: new LiveSettings(),
      catalog: new LiveCatalog(SERVER_CATALOG, rooms.database.reader, rooms.clock),
      database,
      directory: rooms.directory,
      moderation: new ModerationCache(),
    });
  const visitor = async (name) =>
    Object.assign(new Visitor(), { player: (await players.create(name, false)).player });
  async function duel(first, second) {
    const room = await rooms.create(first, 'rps', { opponent: 'player' });
    await room.join(second, {});
    return room;
  }
  async function finishDuel(winner, loser) {
    const room = await duel(winner, loser);
    for (const id of ['1', '2', '3']) {
      await room.act(winner, id, { type: 'throw', move: 'paper' });
      await room.act(loser, id, { type: 'throw', move: 'rock' });
    }
    return room;
  }
  let matches = 0;
  async function score({ player }, points) {
    const [matchId, at] = [`m${++matches}`, clock.now()];
    const seats = [{ playerId: player.id, name: player.name, kind: 'person' }];
    const ranking = { mode: 'arcade', scores: [points] };
    await writeListing(database.writer, {
      matchId,
      game: 'disks',
      seats,
      ranking,
      durationMs: 1,
      at,
      ...calendar.at(at),
    });
    return matchId;
  }
  async function board(period = 'all') {
    const list = { board: 'disks/arcade/solo/people', period: periodKeys(calendar.at(clock.now()))[period] };
    return (await readLeaderboard(database.reader, list, 9)).entries.map(
      (entry) => `${entry.name} ${entry.score}`,
    );
  }
  const rated = async () =>
    (await readRatings(database.reader, { board: 'rps/duel/solo/people' }, { limit: 9 }, 0)).entries.map(
      ({ name }) => name,
    );
  return {
    catalog: new LiveCatalog(SERVER_CATALOG, rooms.database.reader, rooms.clock),
    rooms,
    database,
    clock,
    calendar,
    enforcer,
    visitor,
    duel,
    finishDuel,
    score,
    board,
    rated,
  };
}

/** Every table that holds the text, in any letter case, frames decoded. */
async function tablesWith(db, text: string) {
  const found = [];
  for (const { name } of await db.introspection.getTables()) {
    const rows = await db.selectFrom(name).selectAll().execute();
    const frames =
      name === 'frames'
        ? rows.flatMap(({ data }) => data.split(/\s/).map((part) => Buffer.from(part, 'base64')))
        : [];
    if (`${JSON.stringify(rows)}${frames.join()}`.toLowerCase().includes(text)) found.push(name);
  }
  return found.sort();
}

test("erasure leaves a player's names in no table, and the other side's match still verifies", async () => {
  const admin = await openAdmin();
  const { rooms, database, clock } = admin;
  const [zed, bo] = [await admin.visitor('Zebulon A'), await admin.visitor('Bo')];
  const { id } = zed.player;
  const left = await admin.finishDuel(zed, bo);
  await left.leave(zed);
  const machine = await rooms.create(zed, 'vending');
  await machine.act(zed, '1', { type: 'newPlayer', name: 'Zebulon B' });
  await machine.act(zed, '2', { type: 'newPlayer', name: 'Zebulon C' });
  await new Scenes(database, clock).add(zed.player, randomScene('Zebulon D'));
  const tournaments = new Contests(TOURNAMENT, database, clock, new EventBus());
  for (const title of ["Zebulon's cup", "Zebulon's other cup"]) {
    const { header } = createTournament(
      SERVER_CATALOG,
      newTournamentSchema.parse({ title, game: 'rps', format: 'knockout' }),
      zed.player,
      0,
    );
    await tournaments.create(header);
    await tournaments.change(header.id, (state) => enter(state, zed.player));
    await cancelTournament(admin, header.id);
  }
  await hideName(admin, "Zebulon's other cup");
  await hideName(admin, 'zebulon b');
  await allowName(admin, 'ZEBULON B');
  await renamePlayer(admin, id, 'Zebulon E');
  await removeScore(admin, await admin.score(zed, 9), id);
  await admin.score(zed, 5);
  const live = await admin.duel(bo, zed);
  expect(await tablesWith(database.reader, 'zebulon')).toEqual([
    'audit_log',
    'match_seats',
    'players',
    'rooms',
    'scenes',
    'tournaments',
  ]);

  await erasePlayer(admin, id);
  // The rooms have not heard yet, and store the name again.
  await machine.act(zed, '3', { type: 'newPlayer', name: 'Zebulon F' });
  await machine.act(zed, '4', { type: 'newPlayer', name: 'Zebulon G' });
  onTestFinished(admin.enforcer().start(new EventBus(), clock, (error) => rooms.errors.push(error)));
  await expect.poll(() => tablesWith(database.reader, 'zebulon')).toEqual([]);

  expect([await admin.board(), await admin.rated(), rooms.errors]).toEqual([[], ['Bo'], []]);
  expect(bo.snapshot.seats).toContainEqual(expect.objectContaining({ name: ERASED_NAME, left: true }));
  for (const room of [left, live]) {
    const record = await rooms.record(room.data.matchId);
    expect(record.seats.map(({ name }) => name).sort()).toEqual(['Bo', ERASED_NAME]);
    expect(verifyRecord(record, GAMES).holds).toBe(true);
  }
  await expect(setBanned(admin, id, false)).rejects.toThrow('player_not_found');
});

test('rooms that come back from a node that never heard are brought into line', async () => {
  const admin = await openAdmin();
  const [ann, bo, cy, di] = await Promise.all(['Ann', 'Bo', 'Cy', 'Di'].map(admin.visitor));
  const [kept, closed] = [await admin.duel(ann, bo), await admin.rooms.create(cy, 'rps')];
  await admin.rooms.create(di, 'rps');
  await renamePlayer(admin, ann.player.id, 'Anna');
  await hideName(admin, 'bo');
  await closeRoom(admin, closed.data.id);
  await setBanned(admin, di.player.id, true);
  await admin.rooms.crash();
  await admin.enforcer().enforce();
  expect(admin.rooms.directory.all.map(({ summary }) => summary)).toMatchObject([
    { id: kept.data.id, seats: [{ name: 'Anna' }, { name: HIDDEN_NAME }] },
  ]);
});

test("a removed score gives way to the player's next best of each period, but never to one from before a fresh start", async () => {
  const admin = await openAdmin();
  const { score, board, clock } = admin;
  const [ann, bo] = [await admin.visitor('Ann'), await admin.visitor('Bo')];
  await (await admin.finishDuel(ann, bo)).stop();
  await score(ann, 800);
  clock.advance(1);
  await resetBoards(admin);
  expect([await board(), await admin.rated()]).toEqual([[], []]);

  const old = await score(ann, 70);
  clock.advance(10 * DAY_MS);
  await score(ann, 30);
  await score(ann, 40);
  await score(bo, 50);
  await removeScore(admin, await score(ann, 900), ann.player.id);
  expect([await board(), await board('day')]).toEqual([
    ['Ann 70', 'Bo 50'],
    ['Bo 50', 'Ann 40'],
  ]);
  await removeScore(admin, old, ann.player.id);
  expect(await board()).toEqual(['Bo 50', 'Ann 40']);
  await expect(removeScore(admin, old, ann.player.id)).rejects.toThrow('not_found');
});

test('a banned player is off the boards and out of the ranks, until the ban is lifted', async () => {
  const admin = await openAdmin();
  const [ann, bo] = [await admin.visitor('Ann'), await admin.visitor('Bo')];
  const { matchId } = (await admin.finishDuel(ann, bo)).data;
  await admin.score(ann, 9);
  await admin.score(bo, 5);
  await setBanned(admin, ann.player.id, true);
  expect([await admin.board(), await admin.rated()]).toEqual([['Bo 5'], ['Bo']]);
  expect(await readBests(admin.database.reader, bo.player.id)).toMatchObject([{ rank: 1 }]);
  await setBanned(admin, ann.player.id, false);
  await removeScore(admin, matchId, bo.player.id);
  expect([await admin.board(), await admin.rated()]).toEqual([['Ann 9', 'Bo 5'], ['Ann']]);
});

test('the audit log is bounded, and a change that fails leaves neither itself nor an entry', async () => {
  const admin = await openAdmin();
  const { reader, writer } = admin.database;
  await admin.score(await admin.visitor('Ann'), 1);
  await hideName(admin, 'first');
  await hideName(admin, 'second');
  const filler = Array.from({ length: LIMITS.auditEntries - 2 }, (_, row) => ({
    id: 100 + row,
    at: 0,
    action: 'resetBoards',
    player_ids: '',
  }));
  await insertRows(writer, 'audit_log', filler);
  await writer
    .updateTable('admin_state')
    .set({ revision: 100 + filler.length })
    .execute();
  await hideName(admin, 'third');
  const failing = audited(admin, async (db) => {
    await db.deleteFrom('bests').execute();
    return { action: null };
  });
  await expect(failing).rejects.toThrow(/null/i);
  expect((await readAudit(reader)).flatMap(({ subject }) => subject ?? [])).toEqual(['third', 'second']);
  expect(await admin.board()).toEqual(['Ann 1']);
});

test('a hidden scene stays barred when its author is erased', async () => {
  const admin = await openAdmin();
  const { player } = await admin.visitor('Zebulon');
  const [scenes, scene] = [new Scenes(admin.database, admin.clock), randomScene('Zebulon')];
  await scenes.add(player, scene);
  await admin.database.writer.updateTable('scenes').set({ hidden_at: 1 }).execute();
  await erasePlayer(admin, player.id);
  expect([await scenes.isHidden(scene), await tablesWith(admin.database.reader, 'zebulon')]).toEqual([
    true,
    [],
  ]);
});

test('a room that cannot be resumed can still be closed', async () => {
  const admin = await openAdmin();
  const { rooms, database } = admin;
  const { id } = (await rooms.create(await admin.visitor('Ann'), 'rps')).data;
  await database.writer.updateTable('log_entries').set({ entry: '{}' }).execute();
  await rooms.crash();
  expect([...rooms.directory.damaged]).toEqual([id]);
  await closeRoom(admin, id);
  await admin.enforcer().enforce();
  expect(await database.reader.selectFrom('rooms').select('id').execute()).toEqual([]);
});

test('a room whose write the database will never take is put aside once, and can be closed', async () => {
  const admin = await openAdmin();
  const { rooms, database } = admin;
  const ann = await admin.visitor('Ann');
  const { id, matchId } = (await rooms.create(ann, 'rps')).data;
  const taken = { player_id: ann.player.id, ended_at: 0, match_id: matchId, seat: 0 };
  await database.writer.insertInto('history').values(taken).execute();
  rooms.directory.drop(ann);
  await rooms.pass(3 * LIMITS.soloGraceMs, 60_000);
  expect([rooms.find(id), rooms.errors.length]).toEqual([undefined, 2]);

  await closeRoom(admin, id);
  await admin.enforcer().enforce();
  expect(await database.reader.selectFrom('rooms').select('id').execute()).toEqual([]);
});
