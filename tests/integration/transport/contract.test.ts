import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { arcadeForFile, getJson } from '../../support/arcades.ts';
import { refusal, WireClient } from '../../support/wire-client.ts';

const arcade = await arcadeForFile('--log-level', 'debug');
const { url } = arcade;
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

test('a round is three presses, each shown before its ack, and the house opens its commitment', async () => {
  const ann = await WireClient.player(url, 'Ann');
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  const { commitment } = ann.snapshot.view;
  const watcher = await WireClient.connect(url);
  const press = (id, move) => ann.ask('room:act', { roomId, id, action: { type: 'press', move } });
  await press('1', 'rock');
  await watcher.ask('room:watch', { roomId: ` ${roomId.toUpperCase()} ` });
  expect(watcher.snapshot).toMatchObject({ spectators: 1, view: { counts: [1, 0], rounds: 0 } });
  await press('2', 'scissors');
  await press('3', ' Paper ');

  expect(ann.received.slice(-2).map(([event]) => event)).toEqual(['snapshot', 'ack']);
  const { last } = ann.snapshot.view;
  expect(last.moves[0]).toBe('paper');
  expect(sha256(`${last.moves[1]}:${last.salt}`)).toBe(commitment);
  expect(last.salt).toMatch(/^[0-9a-f]{32}$/);
  await expect.poll(() => watcher.snapshot).toEqual(ann.snapshot);
});

test('what a spectator and an opponent are sent does not depend on a pending throw', async () => {
  const seen = [];
  for (const move of ['rock', 'paper', 'scissors']) {
    const [ann, bob] = [await WireClient.player(url, 'Ann'), await WireClient.player(url, 'Bob')];
    const [early, late] = [await WireClient.connect(url), await WireClient.connect(url)];
    const { roomId } = await ann.ask('room:create', { game: 'rps', options: { opponent: 'player' } });
    await bob.ask('room:join', { roomId });
    await early.ask('room:watch', { roomId });
    for (const id of ['1', '2', '3'])
      await ann.ask('room:act', { roomId, id, action: { type: 'press', move } });
    await late.ask('room:watch', { roomId });
    await Promise.all([bob.ask('latency'), early.ask('latency')]);
    expect(bob.snapshot.view.thrown).toEqual([true, false]);

    const { matchId, seedHash } = bob.snapshot;
    const record = await getJson(`${url}api/v1/matches/${matchId}`);
    const listed = (await getJson(`${url}api/v1/rooms`)).rooms.find(({ id }) => id === roomId);
    const random = [roomId, matchId, seedHash, ann.playerId, bob.playerId];
    const text = JSON.stringify([bob.received, early.received, late.received, record, listed]);
    seen.push(
      text.replace(
        new RegExp(`${random.join('|')}|"remainingMs":\\d+|"(created|active)At":"[^"]+"`, 'g'),
        '',
      ),
    );
  }
  expect(new Set(seen).size).toBe(1);
});

test('the seed, tokens and an unlisted id are in no event, route or log line before their time', async () => {
  const ann = await WireClient.player(url, 'Ann');
  const hall = await WireClient.connect(url);
  const { roomId } = await ann.ask('room:create', { game: 'rps', visibility: 'unlisted' });
  await hall.ask('hall:watch');
  await ann.throw(roomId, 'rock');
  const { matchId, seedHash } = ann.snapshot;
  const pages = [
    'api/v1/rooms',
    `api/v1/matches/${matchId}`,
    `rooms/${roomId}`,
    `api/v1/${roomId}`,
    `rooms/${roomId}%`,
  ];
  const bodies = await Promise.all(pages.map(async (page) => (await fetch(url + page)).text()));
  const everybodys = JSON.stringify([bodies, hall.received]);
  const anns = JSON.stringify(ann.received);

  await ann.ask('room:leave', { roomId });
  const record = await getJson(`${url}api/v1/matches/${matchId}`);
  expect(sha256(record.seed)).toBe(seedHash);
  expect(record.result.scores).toEqual(ann.snapshot.view.scores);
  expect(roomId.length).toBeGreaterThanOrEqual(26);
  await expect.poll(() => arcade.output).toContain('/api/v1/matches/:id');
  for (const secret of [record.seed, ann.token, roomId])
    expect(everybodys + arcade.output).not.toContain(secret);
  for (const secret of [record.seed, ann.token]) expect(anns).not.toContain(secret);
  expect(JSON.stringify(record)).not.toContain(roomId);
});

test('the hall hears of rooms as they open, score and close', async () => {
  const [ann, hall] = [await WireClient.player(url, 'Ann'), await WireClient.connect(url)];
  await hall.ask('hall:watch');
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  const listed = () =>
    hall
      .all('hall')
      .at(-1)
      .rooms.find(({ id }) => id === roomId);
  while (ann.snapshot.view.scores[0] === 0) await ann.throw(roomId, 'rock');
  await expect.poll(listed).toMatchObject({ game: 'rps', scores: ann.snapshot.view.scores, open: false });
  await ann.ask('room:leave', { roomId });
  await expect.poll(listed).toBeUndefined();
  expect(await hall.ask('room:watch', { roomId })).toMatchObject(refusal('room_not_found'));
});

test("closing the game's connection starts the seat's grace period, though the player has another open", async () => {
  const ann = await WireClient.player(url, 'Ann');
  const otherTab = await WireClient.connect(url, { token: ann.token });
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  await otherTab.ask('room:watch', { roomId });
  ann.socket.close();
  await expect
    .poll(() => otherTab.snapshot)
    .toMatchObject({ phase: 'paused', seats: [{ connected: false }, {}] });
});

test('a new name shows in live rooms and past matches, and signing out ends the connection', async () => {
  const ann = await WireClient.player(url, 'Ann');
  await ann.ask('room:leave', await ann.ask('room:create', { game: 'rps' }));
  const past = ann.snapshot.matchId;
  await ann.ask('room:create', { game: 'rps' });
  const headers = { authorization: `Bearer ${ann.token}`, 'content-type': 'application/json' };
  await fetch(`${url}api/v1/players/me`, { method: 'PATCH', headers, body: '{"name":"Annika"}' });
  await expect.poll(() => ann.snapshot.seats[0].name).toBe('Annika');
  expect((await getJson(`${url}api/v1/matches/${past}`)).seats[0].name).toBe('Annika');
  await fetch(`${url}api/v1/players/me/token`, { method: 'DELETE', headers });
  await expect.poll(() => ann.socket.connected).toBe(false);
  await expect(WireClient.connect(url, { token: ann.token })).rejects.toMatchObject({
    code: 'invalid_token',
  });
});

test('300 pupils behind one address all sign up, connect and play', async () => {
  const rounds = await Promise.all(
    Array.from({ length: 300 }, async (_, number) => {
      const pupil = await WireClient.player(url, `Pupil ${number}`);
      const { roomId } = await pupil.ask('room:create', { game: 'rps', visibility: 'unlisted' });
      await pupil.throw(roomId, 'rock');
      return pupil.snapshot.view.rounds;
    }),
  );
  expect(rounds).toEqual(Array(300).fill(1));
});
