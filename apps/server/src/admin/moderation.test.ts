import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { ERASED_NAME, HIDDEN_NAME, LIMITS, newTournamentSchema } from '@fairground/protocol';
import { randomScene } from '@fairground/games/asteroids/scene/index.ts';
import { expect, onTestFinished, test } from 'vitest';
import { News } from '../news.ts';
import { readRatings } from '../ratings/read.ts';
import { periodKeys } from '../storage/boards.ts';
import { readBests, readLeaderboard } from '../storage/leaderboards.ts';
import { writeListing } from '../storage/listings.ts';
import { Players } from '../storage/players.ts';
import { Scenes } from '../storage/scenes.ts';
import { Tournaments } from '../storage/tournaments.ts';
import { calendar, openRooms, Visitor } from '../testing/rooms.ts';
import { enter } from '../tournaments/commands.ts';
import { found } from '../tournaments/found.ts';
import { audited, readAudit } from './audit.ts';
import { Enforcer } from './enforcer.ts';
import { erasePlayer } from './erase.ts';
import { allowName, hideName } from './names.ts';
import { renamePlayer, setBanned } from './players.ts';
import { closeRoom } from './rooms.ts';
import { Rulings } from './rulings.ts';
import { removeScore, resetBoards } from './scores.ts';
import { AdminToken } from './token.ts';
import { cancelTournament } from './tournaments.ts';

const DAY_MS = 86_400_000;

/** A node that is told no news, so it has only the database to go by. */
async function openOffice() {
  const rooms = await openRooms();
  const { database, clock } = rooms;
  await new AdminToken({ adminToken: 'x', rateLimit: true }, clock).settle(database.writer);
  const players = new Players(database, clock);
  const enforcer = () => new Enforcer({ database, directory: rooms.directory, rulings: new Rulings() });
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
  return { rooms, database, clock, calendar, enforcer, visitor, duel, finishDuel, score, board, rated };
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
  const office = await openOffice();
  const { rooms, database, clock } = office;
  const [zed, bo] = [await office.visitor('Zebulon A'), await office.visitor('Bo')];
  const { id } = zed.player;
  const left = await office.finishDuel(zed, bo);
  await left.leave(zed);
  const machine = await rooms.create(zed, 'vending');
  await machine.act(zed, '1', { type: 'newPlayer', name: 'Zebulon B' });
  await machine.act(zed, '2', { type: 'newPlayer', name: 'Zebulon C' });
  await new Scenes(database, clock).add(zed.player, randomScene('Zebulon D'));
  const tournaments = new Tournaments(database, clock, new News());
  for (const title of ["Zebulon's cup", "Zebulon's other cup"]) {
    const { head } = found(
      newTournamentSchema.parse({ title, game: 'rps', format: 'knockout' }),
      zed.player,
      0,
    );
    await tournaments.create(head);
    await tournaments.change(head.id, (state) => enter(state, zed.player));
    await cancelTournament(office, head.id);
  }
  await hideName(office, "Zebulon's other cup");
  await hideName(office, 'zebulon b');
  await allowName(office, 'ZEBULON B');
  await renamePlayer(office, id, 'Zebulon E');
  await removeScore(office, await office.score(zed, 9), id);
  await office.score(zed, 5);
  const live = await office.duel(bo, zed);
  expect(await tablesWith(database.reader, 'zebulon')).toEqual([
    'audit_log',
    'match_seats',
    'players',
    'rooms',
    'scenes',
    'tournaments',
  ]);

  await erasePlayer(office, id);
  // The rooms have not heard yet, and store the name again.
  await machine.act(zed, '3', { type: 'newPlayer', name: 'Zebulon F' });
  await machine.act(zed, '4', { type: 'newPlayer', name: 'Zebulon G' });
  onTestFinished(office.enforcer().start(new News(), clock, (error) => rooms.errors.push(error)));
  await expect.poll(() => tablesWith(database.reader, 'zebulon')).toEqual([]);

  expect([await office.board(), await office.rated(), rooms.errors]).toEqual([[], ['Bo'], []]);
  expect(bo.snapshot.seats).toContainEqual(expect.objectContaining({ name: ERASED_NAME, left: true }));
  for (const room of [left, live]) {
    const record = await rooms.record(room.data.matchId);
    expect(record.seats.map(({ name }) => name).sort()).toEqual(['Bo', ERASED_NAME]);
    expect(verifyRecord(record, GAMES).holds).toBe(true);
  }
  await expect(setBanned(office, id, false)).rejects.toThrow('player_not_found');
});

test('rooms that come back from a node that never heard are brought into line', async () => {
  const office = await openOffice();
  const [ann, bo, cy, di] = await Promise.all(['Ann', 'Bo', 'Cy', 'Di'].map(office.visitor));
  const [kept, closed] = [await office.duel(ann, bo), await office.rooms.create(cy, 'rps')];
  await office.rooms.create(di, 'rps');
  await renamePlayer(office, ann.player.id, 'Anna');
  await hideName(office, 'bo');
  await closeRoom(office, closed.data.id);
  await setBanned(office, di.player.id, true);
  await office.rooms.crash();
  await office.enforcer().enforce();
  expect(office.rooms.directory.all.map(({ summary }) => summary)).toMatchObject([
    { id: kept.data.id, seats: [{ name: 'Anna' }, { name: HIDDEN_NAME }] },
  ]);
});

test("a removed score gives way to the player's next best of each period, but never to one from before a fresh start", async () => {
  const office = await openOffice();
  const { score, board, clock } = office;
  const [ann, bo] = [await office.visitor('Ann'), await office.visitor('Bo')];
  await (await office.finishDuel(ann, bo)).stop();
  await score(ann, 800);
  clock.advance(1);
  await resetBoards(office);
  expect([await board(), await office.rated()]).toEqual([[], []]);

  const old = await score(ann, 70);
  clock.advance(10 * DAY_MS);
  await score(ann, 30);
  await score(ann, 40);
  await score(bo, 50);
  await removeScore(office, await score(ann, 900), ann.player.id);
  expect([await board(), await board('day')]).toEqual([
    ['Ann 70', 'Bo 50'],
    ['Bo 50', 'Ann 40'],
  ]);
  await removeScore(office, old, ann.player.id);
  expect(await board()).toEqual(['Bo 50', 'Ann 40']);
  await expect(removeScore(office, old, ann.player.id)).rejects.toThrow('not_found');
});

test('a banned player is off the boards and out of the ranks, until the ban is lifted', async () => {
  const office = await openOffice();
  const [ann, bo] = [await office.visitor('Ann'), await office.visitor('Bo')];
  const { matchId } = (await office.finishDuel(ann, bo)).data;
  await office.score(ann, 9);
  await office.score(bo, 5);
  await setBanned(office, ann.player.id, true);
  expect([await office.board(), await office.rated()]).toEqual([['Bo 5'], ['Bo']]);
  expect(await readBests(office.database.reader, bo.player.id)).toMatchObject([{ rank: 1 }]);
  await setBanned(office, ann.player.id, false);
  await removeScore(office, matchId, bo.player.id);
  expect([await office.board(), await office.rated()]).toEqual([['Ann 9', 'Bo 5'], ['Ann']]);
});

test('the audit log is bounded, and a change that fails leaves neither itself nor an entry', async () => {
  const office = await openOffice();
  const { reader, writer } = office.database;
  await office.score(await office.visitor('Ann'), 1);
  await hideName(office, 'first');
  await hideName(office, 'second');
  await writer.updateTable('admin_state').set({ revision: LIMITS.auditEntries }).execute();
  await hideName(office, 'third');
  const failing = audited(office, async (db) => {
    await db.deleteFrom('bests').execute();
    return { action: null };
  });
  await expect(failing).rejects.toThrow(/null/i);
  expect((await readAudit(reader)).map(({ subject }) => subject)).toEqual(['third', 'second']);
  expect(await office.board()).toEqual(['Ann 1']);
});

test('a hidden scene stays barred when its author is erased', async () => {
  const office = await openOffice();
  const { player } = await office.visitor('Zebulon');
  const [scenes, scene] = [new Scenes(office.database, office.clock), randomScene('Zebulon')];
  await scenes.add(player, scene);
  await office.database.writer.updateTable('scenes').set({ hidden_at: 1 }).execute();
  await erasePlayer(office, player.id);
  expect([await scenes.isHidden(scene), await tablesWith(office.database.reader, 'zebulon')]).toEqual([
    true,
    [],
  ]);
});

test('a room that cannot be resumed can still be closed', async () => {
  const office = await openOffice();
  const { rooms, database } = office;
  const { id } = (await rooms.create(await office.visitor('Ann'), 'rps')).data;
  await database.writer.updateTable('log_entries').set({ entry: '{}' }).execute();
  await rooms.crash();
  expect([...rooms.directory.damaged]).toEqual([id]);
  await closeRoom(office, id);
  await office.enforcer().enforce();
  expect(await database.reader.selectFrom('rooms').select('id').execute()).toEqual([]);
});

test('a room whose write the database will never take is put aside once, and can be closed', async () => {
  const office = await openOffice();
  const { rooms, database } = office;
  const ann = await office.visitor('Ann');
  const { id, matchId } = (await rooms.create(ann, 'rps')).data;
  const taken = { player_id: ann.player.id, ended_at: 0, match_id: matchId, seat: 0 };
  await database.writer.insertInto('history').values(taken).execute();
  rooms.directory.drop(ann);
  await rooms.pass(3 * LIMITS.soloGraceMs, 60_000);
  expect([rooms.directory.find(id), rooms.errors.length]).toEqual([undefined, 2]);

  await closeRoom(office, id);
  await office.enforcer().enforce();
  expect(await database.reader.selectFrom('rooms').select('id').execute()).toEqual([]);
});
