import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { expect, test } from 'vitest';
import { openRooms, Visitor } from '../../support/rooms.ts';

async function party(game: string, options: object, count: number, pad = false) {
  const rooms = await openRooms();
  const players = Array.from({ length: count }, (_, seat) => new Visitor(`P${seat}`));
  const room = await rooms.create(players[0], game, options);
  for (const player of players.slice(1)) await room.join(player, { pad });
  const screen = new Visitor();
  await room.watch(screen);
  return { rooms, room, players, screen };
}

const ARENA = { mode: 'arena', seats: 32, seconds: 20 };
const shipOf = (viewer, seat) => viewer.snapshot.view.entities.find((each) => each.seat === seat);

test('32 pads get their figures and no frames, the screen gets 20 frames a second, and a 33rd is told why not', async () => {
  const { rooms, room, players, screen } = await party('disks', ARENA, 32, true);
  expect(await room.join(new Visitor('Late'), {})).toMatchObject({ error: { code: 'room_full' } });
  expect(new Set(screen.snapshot.seats.map(({ emblem }) => emblem)).size).toBe(32);
  expect(screen.snapshot.timer).toMatchObject({ kind: 'show-up', totalMs: 10_000 });
  await rooms.pass(13_000);
  const pad = players[5];
  for (const viewer of [pad, screen]) viewer.messages.length = 0;
  for (let step = 0; step < 200; step++) {
    players.forEach((player, seat) => room.input(player, [(step + seat) % 2 ? 'left' : 'up']));
    await rooms.pass(10);
  }
  expect(screen.all('snapshot').length).toBeLessThanOrEqual(41);
  expect(pad.all('snapshot')).toEqual([]);
  expect(pad.all('pad').length).toBeGreaterThanOrEqual(3);
  expect(pad.all('pad').length).toBeLessThanOrEqual(10);
  await rooms.pass(19_000);
  const { scores } = pad.snapshot.result;
  expect(scores).toEqual(screen.snapshot.view.scores);
  expect(verifyRecord(await rooms.record(screen.snapshot.matchId), GAMES).holds).toBe(true);
});

test('a pad that is silent, gone or flooding holds up nobody, and keeps its seat', async () => {
  const { rooms, room, players, screen } = await party('asteroids', { ...ARENA, seats: 3, seconds: 90 }, 3);
  const [, silent, gone] = players;
  await rooms.pass(3000);
  room.input(silent, ['left'], true);
  room.input(silent, ['left']);
  room.drop(gone);
  await rooms.pass(70_000, 500);
  expect(screen.snapshot).toMatchObject({
    phase: 'playing',
    seats: [{}, { connected: false }, { left: false }],
  });
  expect([screen.snapshot.view.tick > 69 * 60, shipOf(screen, 1).thrust]).toEqual([true, false]);
  const replies = [];
  for (let tries = 0; tries < 40; tries++) replies.push(await room.join(gone, { rejoin: true }));
  expect(replies.filter(({ ok }) => ok)).toHaveLength(12);
});

test('after a crash an arena waits a moment for its players, and then goes on without the rest', async () => {
  const { rooms, room, players } = await party('disks', { ...ARENA, seats: 3, rivals: 2 }, 3);
  await rooms.pass(8000);
  await rooms.crash();
  const back = new Visitor('P0');
  await rooms.find(room.data.id).join(back, { rejoin: true });
  expect(back.snapshot).toMatchObject({
    phase: 'paused',
    seats: players[0].snapshot.seats.map(({ name, emblem }) => ({ name, emblem })),
  });
  await rooms.pass(4000 + 3000 + 16_500);
  expect(back.snapshot.result.scores.slice(3).every((score) => score > 0)).toBe(true);
  expect(verifyRecord(await rooms.record(back.snapshot.matchId), GAMES).holds).toBe(true);
});

test('a latecomer plays the next round, which the creator starts without waiting for everybody', async () => {
  const { rooms, room, players, screen } = await party('disks', { ...ARENA, seconds: 1 }, 3);
  await room.start(players[0]);
  const late = new Visitor('Late');
  await room.join(late, {});
  await rooms.pass(4500);
  expect([screen.snapshot.phase, screen.snapshot.queue.length]).toEqual(['over', 1]);
  await room.rematch(players[0]);
  expect(screen.snapshot.seats.map(({ name, emblem }) => name + emblem)).toEqual([
    'P00',
    'P11',
    'P22',
    'Late3',
  ]);
});

test('in a crowd of 64 a pad hears of its own throw and of the reveal, and a missing player costs eight seconds', async () => {
  const { rooms, room, players, screen } = await party('rps', { opponent: 'crowd' }, 64, true);
  await rooms.pass(10_000);
  const pad = players[9];
  pad.messages.length = 0;
  for (const [seat, player] of players.slice(0, 63).entries())
    await room.act(player, 'first', { type: 'throw', move: seat < 3 ? 'paper' : 'rock' });
  await rooms.pass(500);
  expect(screen.snapshot.view.thrown.filter(Boolean)).toHaveLength(63);
  await rooms.pass(7500);
  expect(pad.all('snapshot').map(({ view }) => view.rounds)).toEqual([0, 1]);
  expect([0, 9, 63].map((seat) => pad.snapshot.view.scores[seat])).toEqual([60, -3, -3]);
});

test.each([
  ['disks', { seats: 2 }, ['person', 'house', 'house', 'house']],
  ['asteroids', { mode: 'arena', seats: 8 }, ['person', 'house', 'house', 'house']],
  ['rps', { opponent: 'player' }, ['person', 'house']],
])('a quick match of %s offers the computer after a short wait', async (game, options, kinds) => {
  const rooms = await openRooms();
  const ann = new Visitor('Ann');
  const room = await rooms.create(ann, game, options, { origin: 'quick' });
  expect(ann.snapshot.offersRivals).toBeUndefined();
  await rooms.pass(8000);
  expect(ann.snapshot.offersRivals).toBe(true);
  expect(await room.start(ann, { rivals: true })).toEqual({ ok: true });
  await rooms.pass(4000);
  await rooms.crash();
  await rooms.find(room.data.id).join(ann, { rejoin: true });
  expect([ann.snapshot.lobby, ann.snapshot.seats.map(({ kind }) => kind)]).toEqual([false, kinds]);
});

test('a game with no rivals offers none', async () => {
  const rooms = await openRooms();
  const ann = new Visitor('Ann');
  const room = await rooms.create(ann, 'dragon', { seats: 2 }, { origin: 'quick' });
  await rooms.pass(8000);
  expect(ann.snapshot.offersRivals).toBeUndefined();
  expect(await room.start(ann, { rivals: true })).toMatchObject({ error: { code: 'invalid_options' } });
});
