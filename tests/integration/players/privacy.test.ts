// Private stays private.
import { randomScene } from '@fairground/games/asteroids/scene/index.ts';
import { expect, test } from 'vitest';
import { ADMIN_TOKEN, call } from '../../support/admin.ts';
import { arcadeForTest, getJson } from '../../support/arcades.ts';
import { DUEL, openTournament, players, shows, startDuel, winDuel, winRounds } from '../../support/play.ts';
import { refusal, WireClient } from '../../support/wire-client.ts';

async function open() {
  const { url } = await arcadeForTest('--no-rate-limit', '--admin-token', ADMIN_TOKEN);
  return { url, get: (path) => getJson(`${url}api/v1/${path}`) };
}

const partsOf = (matchId) => ['', '/replay', '/replay/0'].map((part) => `matches/${matchId}${part}`);

test('an unlisted quick match is in no list, and meets only another', async () => {
  const { url, get } = await open();
  const [ann, bob, cy] = await players(url, 'Ann', 'Bob', 'Cy');
  const { roomId } = await ann.ask('room:quick', { ...DUEL, visibility: 'unlisted' });
  const listed = await bob.ask('room:quick', DUEL);
  expect(await cy.ask('room:quick', { ...DUEL, visibility: 'unlisted' })).toMatchObject({ roomId });
  await winRounds(roomId, ann, cy, 2);
  expect((await get('rooms')).rooms.map(({ id }) => id)).toEqual([listed.roomId]);
  expect((await get('leaderboards/rps?mode=duel')).entries).toEqual([]);
});

test('what was played with spectating off is for its own players alone, whatever is switched later', async () => {
  const { url, get } = await open();
  const [ann, bob, cy] = await players(url, 'Ann', 'Bob', 'Cy');
  const { roomId } = await ann.ask('room:create', { game: 'disks', options: { seats: 3 } });
  await bob.ask('room:join', { roomId });
  await ann.ask('room:start', { roomId });
  const { matchId } = ann.snapshot;
  for (const on of [false, true]) await ann.ask('room:spectating', { roomId, on });
  await cy.ask('room:join', { roomId });
  const replay = `GET matches/${matchId}/replay`;
  expect(await call(url, replay, undefined, cy.token)).toMatchObject({ error: { code: 'spectating_off' } });

  for (const client of [cy, bob, ann]) await client.ask('room:leave', { roomId });
  for (const path of partsOf(matchId))
    expect(await get(path)).toMatchObject({ error: { code: 'spectating_off' } });
  expect(await call(url, replay, undefined, bob.token)).toMatchObject({ status: 200 });
});

test('turning spectating off sends spectators away and leaves the hall before the ack', async () => {
  const { url, get } = await open();
  const [ann, bob] = await players(url, 'Ann', 'Bob');
  const { roomId } = await startDuel(ann, bob);
  const fan = await WireClient.connect(url);
  await fan.ask('room:watch', { roomId });
  await ann.ask('room:spectating', { roomId, on: false });
  expect((await get('rooms')).rooms).toEqual([]);
  expect(await fan.ask('room:watch', { roomId })).toMatchObject(refusal('spectating_off'));
  expect(fan.all('room:notice')).toMatchObject([{ code: 'spectating_off' }]);
});

/** Leaves the word "Zebulon" in every place that a player can, and gives all that the public can then read. */
async function leaveTraces({ url, get }) {
  const [zed, bob, cy] = await players(url, 'Zebulon', 'Bob', 'Cy');
  const duel = await winDuel(zed, bob);
  const cup = await openTournament(url, zed, [zed, bob], {
    title: "Zebulon's cup",
    format: 'knockout',
    options: { wins: 2 },
  });
  await cup.order('start');
  const [final] = await Promise.all([cup.sit(zed), cup.sit(bob)]);
  await winRounds(final, zed, bob, 2);
  await cup.becomes({ winners: [zed.playerId] });
  const scene = await call(url, 'POST scenes', randomScene('Zebulon'), zed.token);

  const { roomId } = await zed.ask('room:create', { game: 'vending' });
  for (let guess = 0; guess < 20; guess++)
    await zed.ask('room:act', {
      roomId,
      id: `${guess}`,
      action: { type: 'guess', number: 1, clientSeed: 'Zebulon was here' },
    });
  const vending = zed.snapshot.matchId;
  await zed.ask('room:leave', { roomId });
  const live = await startDuel(cy, zed);

  const paths = [
    ...['rooms', 'highlights', 'tournaments?show=all', 'leaderboards/vending', 'leaderboards/rps?mode=duel'],
    ...[duel, vending, live.matchId].flatMap(partsOf),
    ...[zed, bob, cy].flatMap(({ playerId }) => [`players/${playerId}`, `players/${playerId}/matches`]),
    ...['', '/standings.csv', '/matches.csv'].map((part) => `tournaments/${cup.id}${part}`),
    ...['', '/image.svg'].map((part) => `scenes/${scene.id}${part}`),
  ];
  async function traces() {
    const found = [];
    for (const path of paths) {
      const text = await (await fetch(`${url}api/v1/${path}`)).text();
      const frames = path.endsWith('/replay/0') ? (JSON.parse(text).frames ?? []) : [];
      const decoded = frames.map(({ frame }) => Buffer.from(frame, 'base64')).join();
      if (/zebulon/i.test(text + decoded)) found.push(path);
    }
    const fan = await WireClient.connect(url);
    for (const id of [final, live.roomId]) await fan.ask('room:watch', { roomId: id });
    return /zebulon/i.test(JSON.stringify(fan.received)) ? [...found, 'a room'] : found;
  }
  const highlighted = async () => (await get('highlights')).matches.map(({ matchId }) => matchId);
  expect(await traces()).toEqual(
    expect.arrayContaining(['a room', 'rooms', `matches/${vending}`, `scenes/${scene.id}`]),
  );
  expect(await highlighted()).toContain(vending);
  return { zed, duel, vending, traces, highlighted };
}

test("a banned player's name and words are nowhere public, until the ban is lifted", async () => {
  const arcade = await open();
  const { zed, duel, vending, traces, highlighted } = await leaveTraces(arcade);
  const stored = (await traces()).filter((path) => !path.includes('room'));
  await call(arcade.url, `PUT admin/players/${zed.playerId}/ban`, {});
  expect([await traces(), await highlighted()]).toEqual([[], []]);
  expect((await arcade.get(`matches/${duel}`)).seats).toMatchObject([
    { name: 'Hidden name' },
    { name: 'Bob' },
  ]);

  await call(arcade.url, `DELETE admin/players/${zed.playerId}/ban`, {});
  expect(await traces()).toEqual(expect.arrayContaining(stored));
  expect(await highlighted()).toContain(vending);
});

test('nothing that an erased player typed is served', async () => {
  const arcade = await open();
  const { zed, duel, traces } = await leaveTraces(arcade);
  await call(arcade.url, `DELETE admin/players/${zed.playerId}`, {});
  expect(await traces()).toEqual([]);
  expect((await arcade.get(`matches/${duel}`)).seats).toMatchObject([
    { name: 'Erased player' },
    { name: 'Bob' },
  ]);
});

test.each([
  ['banned', 'PUT', '/ban'],
  ['erased', 'DELETE', ''],
])(
  'when its organiser is %s, an open tournament is cancelled and a paused one plays on',
  async (_, method, part) => {
    const { url } = await open();
    const [host, ...four] = await players(url, 'Host', 'A', 'B', 'C', 'D');
    const request = { format: 'round-robin', advance: 'manual', breakSeconds: 1 };
    const [unstarted, paused] = [
      await openTournament(url, host, four, request),
      await openTournament(url, host, four.slice(1), { ...request, showUpSeconds: 1 }),
    ];
    for (const name of ['start', 'pause']) await paused.order(name);
    await call(url, `${method} admin/players/${host.playerId}${part}`, {});
    await unstarted.becomes({ status: 'cancelled' });
    await paused.becomes({ status: 'finished', round: 3 });
  },
);

test("the admin's Close answers once the room is gone", async () => {
  const { url } = await open();
  const [ann, bob] = await players(url, 'Ann', 'Bob');
  const { roomId } = await startDuel(ann, bob);
  expect(await call(url, `DELETE admin/rooms/${roomId}`, {})).toMatchObject({ status: 200 });
  expect((await call(url, 'GET admin/rooms')).items).toEqual([]);
  await shows(bob, { result: { reason: 'cancelled' } });
});
