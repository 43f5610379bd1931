import { once } from 'node:events';
import { connect as connectTcp } from 'node:net';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { getJson } from '../support/arcades.ts';
import { startCluster } from '../support/cluster.ts';
import { freshDatabaseUrl } from '../support/engine.ts';
import { refusal, WireClient } from '../support/wire-client.ts';

const cluster = await startCluster(await freshDatabaseUrl(), 2, '--no-rate-limit');
afterAll(() => cluster.dispose());
const [east, west] = cluster.nodes;
const DUEL = { game: 'rps', options: { opponent: 'player' } };

const players = (...urls: string[]) =>
  Promise.all(urls.map((url, at) => WireClient.player(url, `Player ${at}`)));

test('a duel across nodes keeps the contract: snapshots before acks, repeats, refusals and the end', async () => {
  const [ann, bob, cat] = await players(east.url, west.url, west.url);
  const { roomId, invite } = await ann.ask('room:create', { ...DUEL, inviteOnly: true });
  expect(await bob.ask('room:join', { roomId })).toMatchObject(refusal('invite_required'));
  expect(await bob.ask('room:join', { roomId: 'nowhere' })).toMatchObject(refusal('room_not_found'));
  await cat.ask('room:watch', { roomId });
  await ann.throw(roomId, 'rock');

  // Sent together, they keep their order although the room's node must first be looked up.
  const [joined, thrown] = await Promise.all([
    bob.ask('room:join', { roomId, invite }),
    bob.throw(roomId, 'paper', 'a'),
  ]);
  expect([joined, thrown]).toMatchObject([{ ok: true, invite }, { ok: true }]);
  await ann.throw(roomId, 'rock');
  await bob.throw(roomId, 'paper', 'b');
  await ann.throw(roomId, 'rock');
  await bob.throw(roomId, 'paper', 'c');
  expect(bob.snapshot.view.scores).toEqual([0, 2]);
  expect(await bob.throw(roomId, 'rock', 'a')).toEqual(thrown);
  expect(await cat.throw(roomId, 'rock')).toMatchObject(refusal('not_seated'));

  await cat.ask('room:react', { roomId, reaction: 'wow' });
  await expect.poll(() => ann.all('reaction')).toEqual([{ roomId, reaction: 'wow', seat: null }]);
  await Promise.all([ann, bob].map((player) => player.ask('room:leave', { roomId })));
  await expect.poll(() => cat.all('room:notice')).toMatchObject([{ code: 'room_closed' }]);
  expect(await cat.ask('room:watch', { roomId })).toMatchObject(refusal('room_not_found'));
});

test('a seat follows its player from node to node, and a dropped connection is seen from any', async () => {
  const [ann] = await players(east.url);
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  const again = await WireClient.connect(west.url, { token: ann.token });
  await again.ask('room:join', { roomId });
  await expect.poll(() => ann.all('room:notice')).toMatchObject([{ code: 'seat_taken_over' }]);
  await fetch(`${west.url}api/v1/players/me`, {
    method: 'PATCH',
    headers: { authorization: `Bearer ${ann.token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ name: 'Renamed' }),
  });
  again.socket.close();
  await expect.poll(() => ann.snapshot.seats[0]).toMatchObject({ name: 'Renamed', connected: false });
});

test('the hall lists the public rooms of every node, in pages, and keeps watchers up to date', async () => {
  const [ann, bob] = await players(east.url, west.url);
  await bob.ask('hall:watch');
  await ann.ask('room:create', { game: 'vending', visibility: 'unlisted' });
  const made = [];
  for (const maker of [ann, bob, ann, ann, bob])
    made.push((await maker.ask('room:create', { game: 'vending' })).roomId);

  const listed = [];
  for (let cursor = '', turn = 0; cursor !== null; turn++) {
    const page = await getJson(
      `${cluster.nodes[turn % 2].url}api/v1/rooms?game=vending&limit=2&cursor=${cursor}`,
    );
    expect(page.total).toBe(made.length);
    listed.push(...page.rooms.map(({ id }) => id));
    cursor = page.nextCursor;
  }
  expect(listed.toSorted()).toEqual(made.toSorted());
  await expect
    .poll(() =>
      bob
        .all('hall')
        .at(-1)
        .rooms.map(({ id }) => id),
    )
    .toEqual(expect.arrayContaining(made));
});

test('quick match pairs everybody who comes at once, whichever node they reach', async () => {
  const crowd = await players(...Array.from({ length: 8 }, () => cluster.url));
  const acks = await Promise.all(crowd.map((player) => player.ask('room:quick', DUEL)));
  expect(new Set(acks.map(({ roomId }) => roomId)).size).toBe(4);
  await expect.poll(() => crowd.map(({ snapshot }) => snapshot.phase)).toEqual(crowd.map(() => 'playing'));
});

test("a client of one node's line port is watched from the other", async () => {
  const line = connectTcp(east.linePort, '127.0.0.1').setEncoding('utf8');
  onTestFinished(() => void line.destroy());
  const say = (text: string) => (
    line.write(`${text}\n`),
    once(line, 'data').then(([answer]) => answer.trim())
  );
  expect(await say('Linus')).toBe('Hello, Linus');
  const { rooms } = await getJson(`${west.url}api/v1/rooms`);
  const watcher = await WireClient.connect(west.url);
  await watcher.ask('room:watch', { roomId: rooms.find(({ seats }) => seats[0].name === 'Linus').id });
  const answer = await say('rock');
  await expect.poll(() => watcher.snapshot.view.last?.moves).toEqual(['rock', answer.toLowerCase()]);
});

test('a request that is nested too deep to pass on is refused, and both nodes carry on', async () => {
  const [ann] = await players(east.url);
  const deep = `${'['.repeat(7000)}${']'.repeat(7000)}`;
  const answered = once(ann.socket.io.engine, 'message');
  ann.socket.io.engine.write(`29["room:quick",{"game":"rps","options":{"deep":${deep}}}]`);
  expect(String(await answered)).toContain('"too_large"');
  expect(await ann.ask('room:quick', { game: 'rps' })).toMatchObject({ ok: true });
});
