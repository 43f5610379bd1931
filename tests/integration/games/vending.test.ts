import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { expectedDraw } from '@fairground/games/vending/draw.ts';
import { randomId } from '@fairground/protocol';
import type { SnapshotOf } from '@fairground/sdk';
import { io } from 'socket.io-client';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ArcadeProcess } from '../../support/arcade-process.ts';

let arcade: ArcadeProcess;
beforeAll(async () => void (arcade = await ArcadeProcess.start()));
afterAll(() => arcade.dispose());

const NOTHING = { spent: 0, worth: 0, prizes: [], last: null };
const guess = (number: unknown, clientSeed: unknown = 'arcade') => ({ type: 'guess', number, clientSeed });
const get = async (path: string) => (await fetch(`${arcade.url}${path}`)).text();

/** A plain Socket.IO client, which keeps every event and ack that it gets. */
function connect(token?: string) {
  const socket = io(arcade.url, { auth: { protocol: 1, token }, forceNew: true, reconnection: false });
  onTestFinished(() => void socket.close());
  const heard: unknown[] = [];
  const snapshots: SnapshotOf<'vending'>[] = [];
  socket.onAny((...event) => heard.push(event));
  socket.on('snapshot', (snapshot) => snapshots.push(snapshot));
  async function ask(event: string, payload: object) {
    const ack = await socket.emitWithAck(event, payload);
    heard.push(ack);
    return ack;
  }
  const now = () => snapshots.at(-1);
  const act = (action: object, id = randomId()) => ask('room:act', { roomId: now().roomId, id, action });
  return { heard, ask, now, act };
}

async function sitDown() {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"name":"Ann"}' };
  const { token } = await (await fetch(`${arcade.url}api/v1/players`, request)).json();
  const player = connect(token);
  const { roomId } = await player.ask('room:create', { game: 'vending' });
  return { ...player, token, roomId };
}

test('a refused guess costs nothing and uses no nonce', async () => {
  const { act, now } = await sitDown();
  const refused = [0, 6, -1, 2.5, '2', null, undefined, 1e300].map((number) => guess(number));
  for (const action of [...refused, guess(1, 'x'.repeat(257)), guess(1, 7), { type: 'newPlayer', name: ' ' }])
    expect(await act(action)).toMatchObject({ ok: false, error: { code: 'invalid_action' } });
  expect(now().view).toMatchObject(NOTHING);
  await act(guess(4, 'x'.repeat(256)));
  expect(now().view).toMatchObject({ spent: 4, last: { guess: 4, nonce: 0 } });
});

test('a repeated action id charges once, also after a crash and in the next match', async () => {
  const before = await sitDown();
  const [ack, again] = await Promise.all([before.act(guess(3), 'one'), before.act(guess(3), 'one')]);
  expect([ack.ok, again, before.now().view.spent]).toEqual([true, ack, 3]);

  await arcade.kill('SIGKILL');
  await arcade.restart();
  const { ask, act, now } = connect(before.token);
  await ask('room:join', { roomId: before.roomId });
  expect(await act(guess(3), 'one')).toEqual(ack);
  expect(now()).toMatchObject({ seedHash: before.now().seedHash, view: before.now().view });
  await act(guess(1));
  expect(now().view).toMatchObject({ spent: 4, last: { nonce: 1 } });

  await act({ type: 'newPlayer', name: 'Ben' }, 'two');
  const { matchId } = now();
  expect(await act(guess(3), 'one')).toEqual(ack);
  await act({ type: 'newPlayer', name: 'Ben' }, 'two');
  expect(now()).toMatchObject({ matchId, view: NOTHING });
});

test("a new player starts from nothing, under a new seed, and no log holds a player's name", async () => {
  const { act, now } = await sitDown();
  while (now().view.worth === 0) await act(guess(2));
  const old = now();
  await act({ type: 'newPlayer', name: '  Ben ' });
  expect(now()).toMatchObject({ phase: 'playing', seats: [{ name: 'Ben' }], view: NOTHING });
  expect(now().seedHash).not.toBe(old.seedHash);
  await act(guess(1));
  expect(now().view).toMatchObject({ spent: 1, last: { nonce: 0 } });

  const record = JSON.parse(await get(`api/v1/matches/${old.matchId}`));
  expect(record).toMatchObject({ seats: [{ name: 'Ann' }], result: { scores: [old.view.score] } });
  expect(JSON.stringify(record.log)).not.toMatch(/Ann|Ben/);
  expect(verifyRecord(record, GAMES).holds).toBe(true);
});

test('after an exit the statistics are clear, and guesses wait for a new player', async () => {
  const { act, now } = await sitDown();
  await act(guess(5));
  await act({ type: 'exit' });
  expect(now()).toMatchObject({ phase: 'over', view: { ...NOTHING, summary: { spent: 5 } } });
  expect((await act(guess(1))).error.message).toContain('Set up a new player');
  await act({ type: 'newPlayer', name: 'Ben' });
  expect(await act(guess(1))).toMatchObject({ ok: true });
});

test('the seed is in no event, route or log line before the end, and then it gives every draw', async () => {
  const { act, now, heard, roomId } = await sitDown();
  const spectator = connect();
  await spectator.ask('hall:watch', {});
  await spectator.ask('room:watch', { roomId });
  const draws = [];
  for (const number of [1, 2, 3, 9, 4, 5])
    if ((await act(guess(number))).ok) draws.push(now().view.last.drawn);
  await expect.poll(() => spectator.now().view).toEqual(now().view);
  const path = `api/v1/matches/${now().matchId}`;
  const early = JSON.stringify([
    heard,
    spectator.heard,
    await get(path),
    await get('api/v1/rooms'),
    arcade.output,
  ]);

  await act({ type: 'exit' });
  const record = JSON.parse(await get(path));
  expect(now().seed).toBe(record.seed);
  expect(early).toContain(record.seedHash);
  expect(early).not.toContain(record.seed);
  expect(draws).toEqual([0, 1, 2, 3, 4].map((nonce) => expectedDraw(record.seed, 'arcade', nonce)));
  expect(verifyRecord(record, GAMES).holds).toBe(true);
});
