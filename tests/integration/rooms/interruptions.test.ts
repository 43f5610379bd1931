// A bad link, a restart or a server that stands still costs the players nothing.
import { Connection } from '@fairground/sdk';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { ADMIN_TOKEN, call } from '../../support/admin.ts';
import { arcadeForTest } from '../../support/arcades.ts';
import { DUEL, openTournament, players, reconnect, shows, startDuel } from '../../support/play.ts';
import { tcpRelay } from '../../support/tcp-relay.ts';
import { refusal, signUp, WireClient } from '../../support/wire-client.ts';

const COUNTDOWN = { phase: 'waiting', timer: { kind: 'countdown' } };
const ABSENCE = { phase: 'paused', pausedBy: 'absence' };
const LOG_ERROR = /"level":[56]0/;

test("solo play pauses when the SDK's link stalls, and resumes through a countdown", async () => {
  const { url, port } = await arcadeForTest();
  const relay = await tcpRelay(port);
  const connection = new Connection({ url: relay.url, token: (await signUp(url, 'Ann')).token });
  onTestFinished(() => connection.close());
  const { room } = await connection.create('asteroids');
  const fan = await WireClient.connect(url);
  await fan.ask('room:watch', { roomId: room.id });
  await room.until(({ view }) => view.tick > 10);

  relay.losesAnswers = true;
  const lastSeen = room.snapshot.view.tick;
  await shows(fan, ABSENCE);
  const { tick } = fan.snapshot.view;
  expect(tick - lastSeen).toBeLessThanOrEqual(120);
  relay.losesAnswers = false;
  relay.cut();
  await shows(fan, { ...COUNTDOWN, view: { tick } });
  await shows(fan, { phase: 'playing' });
});

test('after a crash, solo play waits for its player and then counts down', async () => {
  const arcade = await arcadeForTest();
  const [ann] = await players(arcade.url, 'Ann');
  const { roomId } = await ann.ask('room:create', { game: 'disks' });
  await shows(ann, { phase: 'playing' });
  await arcade.kill();
  await arcade.restart();
  const back = await reconnect(arcade.url, ann);
  await back.ask('room:join', { roomId });
  expect(back.snapshot).toMatchObject(COUNTDOWN);
  await back.ask('room:pause', { roomId, paused: true });
  await back.ask('room:pause', { roomId, paused: false });
  expect(back.snapshot).toMatchObject(COUNTDOWN);
});

test('a reload in co-op stops the whole field, and cannot keep the others waiting for ever', async () => {
  const { url } = await arcadeForTest();
  const [ann, bob] = await players(url, 'Ann', 'Bob');
  const { roomId } = await ann.ask('room:create', { game: 'asteroids', options: { seats: 2 } });
  await bob.ask('room:join', { roomId });
  await shows(bob, { phase: 'playing' });
  ann.socket.close();
  await shows(bob, ABSENCE);
  const { view } = bob.snapshot;
  const playOn = () => bob.ask('room:remove', { roomId, playerId: ann.playerId });
  expect(await playOn()).toMatchObject(refusal('wrong_phase'));

  const back = await reconnect(url, ann);
  await back.ask('room:join', { roomId });
  expect(back.snapshot).toMatchObject({ ...COUNTDOWN, view });
  back.socket.close();
  await expect.poll(playOn, { interval: 500 }).toMatchObject({ ok: true });
  await shows(bob, { phase: 'playing', seats: [{ left: true }, { left: false }] });
});

test('a vote to restart is dropped when the partner leaves', async () => {
  const { url } = await arcadeForTest();
  const [ann, bob] = await players(url, 'Ann', 'Bob');
  const { roomId } = await ann.ask('room:create', { game: 'dragon', options: { seats: 2 } });
  await bob.ask('room:join', { roomId });
  const { matchId } = bob.snapshot;
  await ann.ask('room:act', { roomId, id: '1', action: { type: 'restart' } });
  await bob.ask('room:leave', { roomId });
  await shows(ann, { matchId, seats: [{ ready: false }, { left: true }] });
});

test('a server that stands still charges nobody for the time', async () => {
  const arcade = await arcadeForTest();
  const [host, ann, bob] = await players(arcade.url, 'Host', 'Ann', 'Bob');
  const cup = await openTournament(arcade.url, host, [ann, bob], { format: 'knockout', showUpSeconds: 4 });
  await cup.order('start');
  await cup.sit(ann);
  const { roomId } = await startDuel(host, bob, { options: { ...DUEL.options, turnSeconds: 4 } });
  await host.throw(roomId, 'rock');

  process.kill(arcade.pid, 'SIGSTOP');
  await setTimeout(5000).finally(() => process.kill(arcade.pid, 'SIGCONT'));
  await setTimeout(200);
  await bob.throw(roomId, 'paper');
  expect(bob.snapshot.view).toMatchObject({ rounds: 1, scores: [0, 1] });
  await cup.sit(bob);
  expect(bob.snapshot.phase).toBe('playing');
});

test.each(['SIGTERM', 'SIGKILL'])('a run that ended on time just before %s still closes', async (signal) => {
  const arcade = await arcadeForTest('--admin-token', ADMIN_TOKEN);
  const [ann] = await players(arcade.url, 'Ann');
  const cup = await openTournament(arcade.url, ann, [ann], {
    game: 'disks',
    format: 'score-attack',
    playSeconds: 1,
  });
  await cup.order('start');
  const roomId = await cup.sit(ann);
  await shows(ann, { result: { reason: 'time' } });
  await arcade.kill(signal);
  await arcade.restart();

  const back = await reconnect(arcade.url, ann);
  await back.ask('room:join', { roomId });
  expect(back.snapshot.result).toEqual(ann.snapshot.result);
  expect(await back.ask('room:leave', { roomId })).toEqual({ ok: true });
  expect((await call(arcade.url, 'GET admin/rooms')).items).toEqual([]);
  expect(arcade.output).not.toMatch(LOG_ERROR);
});

test("after a crash, a duel's turn timer waits until both players are back", async () => {
  const arcade = await arcadeForTest();
  const [ann, bob] = await players(arcade.url, 'Ann', 'Bob');
  const { roomId } = await startDuel(ann, bob);
  await arcade.kill();
  await arcade.restart();
  const [first, second] = [await reconnect(arcade.url, ann), await reconnect(arcade.url, bob)];
  expect(await first.throw(roomId, 'rock')).toMatchObject({ ok: true });
  expect(first.snapshot.timer).toBeUndefined();
  await second.ask('room:join', { roomId });
  expect(second.snapshot.timer).toMatchObject({ kind: 'turn', totalMs: 30_000 });
});
