import { LIMITS } from '@fairground/protocol';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arcadeForTest, getJson } from '../../support/arcades.ts';
import { WireClient } from '../../support/wire-client.ts';
import { writeBatch } from '../../../apps/server/src/features/room-storage/batch.ts';
import { parseCursor } from '../../../apps/server/src/common/http/cursor.ts';
import { openRooms, temporaryDatabase, Visitor } from '../../support/rooms.ts';
import { sweep } from '../../support/sweep.ts';
import { afterDuel, afterRest, NEWCOMER } from '../../../apps/server/src/features/leaderboards/glicko.ts';
import {
  ratingCursorSchema,
  readRatingChanges,
  readRatings,
} from '../../../apps/server/src/features/leaderboards/read-ratings.ts';

const DAY_MS = 86_400_000;
const PEOPLE = { board: 'rps/duel/solo/people' };
const FIRST_WINS = [1662, 1338];
const SECOND_WINS = [1338, 1662];
const UNRATED = [];

let actions = 0;

async function startDuel(rooms, names, settings = {}) {
  const players = names.map((name) => new Visitor(name));
  for (const { player } of players) player.bot = player.name.startsWith('Bot');
  const room = await rooms.create(
    players[0],
    'rps',
    { opponent: 'player', wins: 2, turnSeconds: 100 },
    settings,
  );
  await room.join(players[1], {});
  const play = async (...moves) => {
    for (const [seat, move] of moves.entries())
      await room.act(players[seat], `${actions++}`, { type: 'throw', move });
  };
  return { room, players, play, matchId: players[0].snapshot.matchId };
}

function listed(matchId, pair, winner, day) {
  const seats = pair.map((playerId) => ({ playerId, name: playerId, kind: 'person' }));
  const when = { at: day * DAY_MS, day: `${day}`, week: '0', durationMs: 0 };
  return { type: 'listed', matchId, game: 'rps', seats, rated: { mode: 'duel', winner }, ...when };
}

test('what is rated, and for whom', async () => {
  const rooms = await openRooms();
  const pass = (ms) => rooms.pass(ms, 20_000);
  const win = async ({ play }) => {
    await play('paper', 'rock');
    await play('paper', 'rock');
  };
  const cases = {
    'a win': [FIRST_WINS, win],
    'a win between bots': [FIRST_WINS, win, ['Bot', 'Bot']],
    'a person against a bot': [UNRATED, win, ['Ann', 'Bot']],
    'an unlisted room': [UNRATED, win, undefined, { visibility: 'unlisted' }],
    'spectating off': [UNRATED, win, undefined, { spectating: false }],
    'leaving before any round': [UNRATED, ({ room, players }) => room.leave(players[0])],
    'nobody ever throws': [UNRATED, () => pass(300_000)],
    'leaving while ahead': [
      SECOND_WINS,
      ({ room, players, play }) => play('paper', 'rock').then(() => room.leave(players[0])),
    ],
    'staying away': [
      SECOND_WINS,
      async ({ room, players, play }) => {
        await play('paper', 'rock');
        room.drop(players[0]);
        await pass(LIMITS.sharedGraceMs);
      },
    ],
    'letting the turns run out': [
      FIRST_WINS,
      async ({ play }) => {
        for (let turn = 0; turn < 2; turn++) await play('rock').then(() => pass(100_000));
      },
    ],
    'both stop while level': [[1500, 1500], ({ play }) => play('rock', 'rock').then(() => pass(300_000))],
    'neither comes back from a crash': [
      UNRATED,
      async ({ play }) => {
        await play('paper', 'rock');
        await rooms.crash();
        await pass(LIMITS.sharedGraceMs);
      },
    ],
  };
  for (const [name, [expected, script, names = ['Ann', 'Bob'], settings]] of Object.entries(cases)) {
    const duel = await startDuel(
      rooms,
      names.map((each, seat) => `${each} ${seat} ${name}`),
      settings,
    );
    await script(duel);
    expect((await rooms.record(duel.matchId)).result, name).toBeDefined();
    const changes = await readRatingChanges(rooms.database.reader, [duel.matchId]);
    expect(
      changes.map(({ after }) => after),
      name,
    ).toEqual(expected);
  }
});

test('a duel whose last commit had an unknown outcome is rated once, and retention keeps only the last duel', async () => {
  const rooms = await openRooms();
  const { database, disk } = rooms;
  const ids = [];
  for (const fault of ['before', 'after']) {
    const { room, players, play, matchId } = await startDuel(rooms, ['Ann', 'Bob']);
    await play('paper', 'rock');
    disk.fault = fault;
    await room.leave(players[1]);
    disk.fault = undefined;
    await rooms.pass(1000);
    for (const player of players.toReversed()) await rooms.find(room.data.id).leave(player);
    ids.push(matchId);
  }
  const ratings = database.reader.selectFrom('ratings').select(['wins', 'losses']).orderBy('player_id');
  expect(await ratings.execute()).toEqual([
    { wins: 2, losses: 0 },
    { wins: 0, losses: 2 },
  ]);

  await sweep(rooms, { records: 0 });
  expect(await database.reader.selectFrom('matches').select(['id', 'pruned']).execute()).toEqual([
    { id: ids[1], pruned: 0 },
  ]);
  expect((await readRatingChanges(database.reader, ids)).map(({ matchId }) => matchId)).toEqual([
    ids[1],
    ids[1],
  ]);
});

test('duels that share commits are rated as if one by one, and every page agrees with the order', async () => {
  const { writer, reader } = await temporaryDatabase();
  const oneByOne = await temporaryDatabase();
  const ids = Array.from({ length: 16 }, (_, number) => `p${number}`);
  await writer
    .insertInto('players')
    .values(ids.map((id) => ({ id, name: id, bot: 0, created_at: 0 })))
    .execute();
  const duel = fc.tuple(
    fc.shuffledSubarray(ids, { minLength: 2, maxLength: 2 }),
    fc.constantFrom(0, 1, null),
  );
  const writes = fc
    .sample(duel, { seed: 4, numRuns: 44 })
    .map(([pair, winner], index) => listed(`m${index}`, pair, winner, Math.floor(index / 10)));
  for (const batch of [writes.slice(0, 30), writes.slice(30)]) await writeBatch(writer, batch);
  await expect(writeBatch(writer, [writes[0]])).rejects.toThrow(/rating_changes/);
  for (const write of writes) await writeBatch(oneByOne.writer, [write]);

  const rows = await oneByOne.reader.selectFrom('ratings').selectAll().execute();
  const order = rows
    .toSorted((a, b) => a.provisional - b.provisional || b.rating - a.rating)
    .map((row, index) => ({
      rank: index + 1,
      playerId: row.player_id,
      score: Math.round(row.rating),
      rating: { provisional: row.provisional === 1 },
    }));
  expect(new Set(order.map(({ rating }) => rating.provisional)).size).toBe(2);
  const read = (page, list = PEOPLE) => readRatings(reader, list, { limit: 9, ...page }, 4 * DAY_MS);
  const first = await read({});
  const second = await read({ after: parseCursor(first.nextCursor, ratingCursorSchema)[0] });
  expect([...first.entries, ...second.entries]).toMatchObject(order);
  expect(second.nextCursor).toBeNull();
  for (const [index, { playerId }] of order.entries()) {
    const from = Math.max(0, index - 4);
    expect((await read({ around: playerId })).entries).toMatchObject(order.slice(from, from + 9));
  }
  const today = await read({}, { ...PEOPLE, active: { period: 'day', key: '4' } });
  expect(today.entries.map(({ playerId }) => playerId)).toEqual(
    order
      .map(({ playerId }) => playerId)
      .filter((id) => writes.slice(40).some(({ seats }) => seats.some((seat) => seat.playerId === id))),
  );
});

test('writers that rate the same players at once, in any order, lose no duel and never deadlock', async () => {
  const { writer, reader } = await temporaryDatabase();
  const ids = ['a', 'b', 'c', 'd'];
  const batches = fc
    .sample(fc.shuffledSubarray(ids, { minLength: 4 }), { seed: 2, numRuns: 12 })
    .map((order, batch) => [
      listed(`${batch}a`, order.slice(0, 2), 0, 0),
      listed(`${batch}b`, order.slice(2), 1, 0),
    ]);
  await Promise.all(batches.map((writes) => writeBatch(writer, writes)));

  const changes = await reader.selectFrom('rating_changes').selectAll().execute();
  const rows = await reader.selectFrom('ratings').selectAll().orderBy('player_id').execute();
  const gained = (id) =>
    changes
      .filter((row) => row.player_id === id)
      .reduce((sum, row) => sum + row.new_rating - row.old_rating, 0);
  expect(rows.map((row) => [row.wins + row.losses, Math.round(row.rating)])).toEqual(
    ids.map((id) => [12, 1500 + gained(id)]),
  );
});

test('rest widens a rating without moving it, and no run of results breaks the numbers', () => {
  const settled = { rating: 1800, deviation: 60, volatility: 0.06 };
  expect(afterRest(settled, 100 * DAY_MS)).toMatchObject({
    rating: 1800,
    deviation: expect.closeTo(120.3, 1),
  });
  expect(afterRest(settled, 10_000 * DAY_MS).deviation).toBe(350);
  const runs = fc.array(fc.tuple(fc.constantFrom(0, 0.5, 1), fc.integer({ min: 1, max: 300 })), {
    size: 'medium',
  });
  const property = fc.property(runs, (results) => {
    let [own, rival] = [NEWCOMER, NEWCOMER];
    for (const [points, times] of results) {
      for (let duel = 0; duel < times; duel++)
        [own, rival] = [afterDuel(own, rival, points), afterDuel(rival, own, 1 - points)];
    }
    expect(Math.abs(own.rating - 1500)).toBeLessThan(1500);
  });
  fc.assert(property, { seed: 1, numRuns: 5 });
});

test('the routes show a duel’s ratings as soon as its end is shown, with people and bots apart', async () => {
  const { url } = await arcadeForTest();
  const get = (path) => getJson(`${url}api/v1/${path}`);
  for (const [players, bot] of [
    ['people', false],
    ['bots', true],
  ]) {
    const [winner, loser] = [
      await WireClient.player(url, 'Ann', bot),
      await WireClient.player(url, 'Bob', bot),
    ];
    const quick = { game: 'rps', options: { opponent: 'player', wins: 2 } };
    const { roomId } = await winner.ask('room:quick', quick);
    await loser.ask('room:quick', quick);
    for (let round = 0; round < 2; round++) {
      await loser.throw(roomId, 'rock');
      await winner.throw(roomId, 'paper');
    }
    const { matchId } = winner.snapshot;

    const change = { matchId, seat: 0, before: 1500, after: 1662, provisional: true };
    expect((await get(`matches/${matchId}/ratings`)).changes).toMatchObject([change, { after: 1338 }]);
    const top = { rank: 1, name: 'Ann', bot, score: 1662, matchId, rating: { deviation: 290, wins: 1 } };
    for (const period of ['day', 'week', 'all']) {
      const { entries } = await get(`leaderboards/rps?mode=duel&players=${players}&period=${period}`);
      expect(entries).toMatchObject([top, { name: 'Bob', bot, score: 1338 }]);
    }
    expect((await get(`players/${winner.playerId}`)).ratings).toMatchObject([{ ...top, mode: 'duel' }]);
    expect((await get(`players/${winner.playerId}/matches`)).matches[0].ratingChange).toEqual(change);
  }
});
