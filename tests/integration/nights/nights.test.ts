import { Api, Connection, Nights, nightRoomOf } from '@fairground/sdk';
import { parse } from 'csv-parse/sync';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { call } from '../../support/admin.ts';
import { arcadeForFile, arcadeForTest } from '../../support/arcades.ts';
import { must } from '../../support/must.ts';
import { joinNight, signUp } from '../../support/party.ts';
import { AS_HOST, coded, fetchText, newGroup, newOrganiser, signIn } from '../../support/school.ts';

const { url } = await arcadeForFile(...AS_HOST);
const QUICK = { introSeconds: 1, breakSeconds: 0 };
const CROWD = { game: 'rps', options: { opponent: 'crowd', throws: 2 } };

async function gather(request: object, count: number) {
  const host = await signUp(url, 'Host');
  const { id } = must(await host.nights.create({ ...QUICK, ...request })).value;
  const guests = [];
  for (let seat = 0; seat < count; seat++)
    guests.push(await joinNight(url, id, `=Guest ${seat}`, seat * 977));
  onTestFinished(() => guests.forEach((guest) => guest.close()));
  const order = async (name) => must(await host.nights.command(id, name)).value;
  return { id, host, guests, order, until: (test) => guests[0].live.until(test) };
}

test('a 33rd player waits in the arena with points, and has a seat in the next round', async () => {
  const arena = { game: 'disks', options: { mode: 'arena' }, seconds: 1 };
  const { guests, order, until } = await gather({ rounds: [arena, arena], introSeconds: 2 }, 33);
  const last = guests[32];
  await order('start');
  await expect.poll(() => last.room?.snapshot.phase).toBe('playing');
  expect(last.room.snapshot.queue).toMatchObject([{ playerId: last.id }]);
  const { rounds } = await until(({ status }) => status === 'finished');
  const own = rounds.map(({ results }) => results.find(({ playerId }) => playerId === last.id));
  expect(own).toMatchObject([{ score: null, points: 16 }, { score: expect.any(Number) }]);
});

test('any game can be a round: runs on one layout, duels, and a game without ticks that ends on time', async () => {
  const rounds = [
    { game: 'asteroids', seconds: 1 },
    { game: 'rps', options: { opponent: 'player', wins: 1 } },
    { game: 'vending', seconds: 1 },
  ];
  const { id, host, order, until } = await gather({ rounds }, 3);
  await order('start');
  const night = await until(({ status }) => status === 'finished');
  expect(
    night.rounds.map(({ status, matches, results }) => [status, matches.length, results.length]),
  ).toEqual([
    ['done', 3, 3],
    ['done', 2, 3],
    ['done', 3, 3],
  ]);
  const records = await Promise.all(night.rounds[0].matches.map(({ matchId }) => host.api.match(matchId)));
  expect(new Set(records.map(({ value }) => value.layoutSeed)).size).toBe(1);
  const sheet = parse(await fetchText(url, `nights/${id}/standings.csv`), { bom: true, columns: true });
  expect(sheet.map(({ name, points }) => [name, Number(points)])).toEqual(
    night.entrants.map(({ name, points }) => [`'${name}`, points]),
  );
});

test('the host pauses, removes a player, ends a round and skips one, and nobody else can', async () => {
  const arena = { game: 'asteroids', options: { mode: 'arena' } };
  const { id, host, guests, order, until } = await gather({ rounds: [arena, arena, arena] }, 3);
  const [ann, , cy] = guests;
  expect(await ann.nights.command(id, 'start')).toMatchObject(coded('not_organiser'));
  expect(await ann.nights.remove(id, cy.id)).toMatchObject(coded('not_organiser'));
  await order('start');
  await expect.poll(() => ann.room?.snapshot.phase).toBe('playing');
  expect(ann.room.snapshot.seats.map(({ kind }) => kind)).toEqual(['person', 'person', 'person', 'house']);
  await order('pause');
  await expect.poll(() => ann.room.snapshot.pausedBy).toBe('organiser');
  must(await host.nights.remove(id, cy.id));
  await expect.poll(() => cy.room.seated).toBe(false);
  await order('resume');
  await order('hurry');
  const second = await until((night) => night.round === 2 && !!nightRoomOf(night, ann.id));
  expect(second.rounds[0].results).toHaveLength(2);
  await expect.poll(() => ann.room.id).toBe(nightRoomOf(second, ann.id));
  const skipped = ann.room;
  await order('skip');
  await expect.poll(() => skipped.snapshot.result?.reason).toBe('cancelled');
  const night = await order('finish');
  expect(night.rounds.map(({ status }) => status)).toEqual(['done', 'skipped', 'skipped']);
});

test("a win shows on the player's page and in the list, and a group has a table across its nights", async () => {
  const organiser = await newOrganiser(url, 'Teacher');
  const group = await newGroup(url, '7B', ['Ann Real', 'Bob Real'], organiser.token);
  const hosting = new Nights(new Api(url, organiser.token));
  const members = await Promise.all(group.cards.map((card) => signIn(url, card)));
  const outsider = await signUp(url, 'Outsider');
  for (const visibility of ['public', 'unlisted']) {
    const { id } = must(
      await hosting.create({ ...QUICK, rounds: [CROWD], group: group.id, visibility }),
    ).value;
    expect(await outsider.nights.enter(id)).toMatchObject(coded('not_in_group'));
    for (const { token } of members) must(await new Nights(new Api(url, token)).enter(id));
    await hosting.command(id, 'start');
    const read = async () => must(await hosting.get(id)).value;
    await expect.poll(async () => nightRoomOf(await read(), members[0].player.id)).toBeTruthy();
    const roomId = nightRoomOf(await read(), members[0].player.id);
    const playing = members.map(async ({ token }, seat) => {
      const connection = new Connection({ url, token });
      onTestFinished(() => connection.close());
      const { room } = must(await connection.join(roomId, { rejoin: true }));
      for (const round of [0, 1]) {
        await room.until(({ phase, view }) => phase === 'playing' && view.rounds === round);
        must(await room.act({ type: 'throw', move: seat === 0 ? 'paper' : 'rock' }));
      }
    });
    await Promise.all(playing);
    await expect.poll(async () => (await read()).status).toBe('finished');
  }
  const [ann, bob] = members.map(({ player }) => player.id);
  expect(must(await hosting.table(group.id)).value.players).toMatchObject([
    { playerId: ann, rank: 1, points: 4, nights: 2, wins: 2 },
    { playerId: bob, rank: 2, points: 2, nights: 2, wins: 0 },
  ]);
  expect(await outsider.nights.table(group.id)).toMatchObject(coded('group_not_found'));
  expect(await fetchText(url, `groups/${group.id}/results.csv`, organiser.token)).toContain('night_points');
  const winsOf = async (id) => must(await outsider.api.profile(id)).value.wins;
  expect([await winsOf(ann), await winsOf(bob)]).toMatchObject([
    [{ kind: 'night', winners: [{ playerId: ann }] }],
    [],
  ]);
  expect((await call(url, 'GET tournaments', undefined, '')).tournaments).toEqual([]);
});

test.each([
  [{ rounds: [] }, 'at least one round'],
  [{ rounds: [{ game: 'chess' }] }, 'game'],
  [{ rounds: [CROWD, { game: 'disks', options: { seats: 9 } }] }, 'Round 2: seats'],
  [{ rounds: [{ game: 'asteroids', options: { sceneId: 'abc' } }] }, 'sceneId'],
])('a night with %j is refused, with the cause', async (request, cause) => {
  const host = await signUp(url, 'Host');
  expect((await host.nights.create(request)).error.message).toContain(cause);
});

test('a turn-based round tells its time left, keeps it through a pause, and places one who made no move last', async () => {
  const { guests, order, until } = await gather({ rounds: [{ game: 'vending', seconds: 600 }] }, 3);
  const [ann, bob, cy] = guests;
  await order('start');
  await expect.poll(() => guests.map(({ room }) => room?.snapshot.phase)).toEqual(Array(3).fill('playing'));
  while (ann.room.snapshot.view.score >= 0 && ann.room.snapshot.view.guesses < 20)
    must(await ann.room.act({ type: 'guess', number: 5, clientSeed: 'seed' }));
  await order('pause');
  await ann.room.until(({ pausedBy }) => pausedBy === 'organiser');
  expect(ann.room.snapshot.roundLeftMs).toBeUndefined();
  await order('resume');
  await ann.room.until(({ phase }) => phase === 'playing');
  const { roundLeftMs } = ann.room.snapshot;
  expect([roundLeftMs > 500_000, roundLeftMs < 599_999]).toEqual([true, true]);
  await order('hurry');
  const { rounds } = await until(({ status }) => status === 'finished');
  expect(rounds[0].results).toMatchObject([
    { playerId: ann.id, place: 1 },
    { playerId: bob.id, place: 2 },
    { playerId: cy.id, place: 2 },
  ]);
});

test('a crash gives a turn-based round no more time', async () => {
  const arcade = await arcadeForTest();
  const host = await signUp(arcade.url, 'Host');
  const rounds = [{ game: 'vending', seconds: 600 }];
  const { id } = must(await host.nights.create({ ...QUICK, rounds })).value;
  const guests = [await joinNight(arcade.url, id, 'Ann'), await joinNight(arcade.url, id, 'Bob')];
  onTestFinished(() => guests.forEach((guest) => guest.close()));
  must(await host.nights.command(id, 'start'));
  await expect.poll(() => guests[0].room?.snapshot.phase).toBe('playing');
  const { room } = guests[0];
  await sleep(2100);
  must(await room.act({ type: 'guess', number: 5, clientSeed: 'seed' }));
  const { epoch } = room.snapshot;
  await arcade.kill();
  await arcade.restart();
  const restored = await room.until((snapshot) => snapshot.epoch > epoch && snapshot.phase === 'playing');
  expect(restored.roundLeftMs).toBeLessThanOrEqual(598_000);
});

test('turn-based duels get ten minutes, and other rounds 90 seconds', async () => {
  const host = await signUp(url, 'Host');
  const rounds = [{ game: 'rps', options: { opponent: 'player' } }, { game: 'vending' }, { game: 'dragon' }];
  const night = must(await host.nights.create({ rounds })).value;
  expect(night.rounds.map(({ seconds }) => seconds)).toEqual([600, 90, 90]);
});
