import { createGame } from '@fairground/engine';
import { verifyRecord } from '@fairground/engine';
import { LIMITS } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { listRooms } from '../../../apps/server/src/rooms/hall.ts';
import { LocalRoomRouter } from '../../../apps/server/src/rooms/router.ts';
import { renamePlayer } from '../../../apps/server/src/rooms/server-commands.ts';
import { ALL_GAMES, openRooms, Visitor } from '../../support/rooms.ts';
import { walker } from '../../support/walker.ts';
import { refusal } from '../../support/wire-client.ts';
import { createRoom } from '../../../apps/server/src/rooms/matchmaking.ts';

const EXPERT = { opponent: 'expert' };
const ROCK = { type: 'throw', move: 'rock' };

async function arcade(bytes: number, hasShares = true) {
  const rooms = await openRooms({ bytes, hasShares });
  let router = new LocalRoomRouter(rooms.directory);
  const ask = (viewer, name, roomId, payload?) => router.ask(viewer, `room:${name}`, { roomId, ...payload });
  const create = (viewer, game, options = {}) =>
    createRoom(rooms.directory, viewer, { game, options, visibility: 'public', origin: 'created' });
  const measure = async () => {
    await rooms.pass(500);
    rooms.directory.capacity.measure();
    await rooms.settle();
  };
  return {
    rooms,
    ask,
    create,
    measure,
    drop: (viewer) => router.drop(viewer),
    /** Opens rooms until one is refused. */
    async fill(visitorFor, game, options?) {
      const opened = [];
      for (;;) {
        const viewer = visitorFor(opened.length);
        const reply = await create(viewer, game, options);
        if (!reply.ok) return { opened, reply };
        opened.push({ viewer, roomId: reply.roomId });
      }
    },
    async restart(games?) {
      await rooms.settle();
      await rooms.crash(games);
      router = new LocalRoomRouter(rooms.directory);
    },
  };
}

function at(address: string, name?: string) {
  return Object.assign(new Visitor(name), { address });
}

/** A server with no memory to spare for unattended rooms, and one that has been left in it. */
async function unloaded(game = 'rps', options = EXPERT, throws = 3) {
  const server = await arcade(game === 'rps' ? 2_000_000 : 200_000);
  const ann = at('home', 'Ann');
  const { roomId } = await server.create(ann, game, options);
  for (let id = 0; id < throws; id++) await server.ask(ann, 'act', roomId, { id: `${id}`, action: ROCK });
  await server.rooms.pass(5000);
  server.drop(ann);
  await server.measure();
  expect(server.rooms.directory.all).toEqual([]);
  return { ...server, roomId, before: ann.snapshot };
}

test('memory goes first from a player with many rooms, then from the busiest address, and last from anybody', async () => {
  const { rooms, fill, create } = await arcade(20_000_000);
  const heavy = at('school', 'Heavy');
  expect((await fill(() => heavy, 'rps', EXPERT)).reply).toMatchObject(refusal('server_full'));
  expect(rooms.directory.fullness().memory).toBeCloseTo(0.47, 1);
  expect(await create(at('school', 'Pupil'), 'rps', EXPERT)).toMatchObject({ ok: true });

  await fill((count) => at('school', `Sock ${count}`), 'rps', EXPERT);
  expect(rooms.directory.fullness().memory).toBeCloseTo(0.92, 1);
  const others = await fill((count) => at(`home ${count}`, `Other ${count}`), 'rps', EXPERT);
  expect([others.opened.length, others.reply]).toMatchObject([2, refusal('server_full')]);
});

test('without rate limits, only a full server refuses', async () => {
  const { rooms, fill } = await arcade(20_000_000, false);
  const heavy = at('school', 'Heavy');
  expect((await fill(() => heavy, 'rps', EXPERT)).reply).toMatchObject(refusal('server_full'));
  expect(rooms.directory.fullness().memory).toBeGreaterThanOrEqual(1);
});

test('real-time rooms count before they tick, and leaving them to come back later gains nothing', async () => {
  const { rooms, fill, create, ask, measure } = await arcade(Infinity);
  const owners = Array.from({ length: 20 }, (_, index) => at('school', `Heavy ${index}`));
  const first = await fill((count) => owners[count % owners.length], 'walker');
  expect(first.reply).toMatchObject(refusal('server_full'));
  for (const { viewer, roomId } of first.opened) await ask(viewer, 'detach', roomId);
  await measure();
  expect(rooms.directory.fullness().ticks).toBe(0);

  await fill((count) => owners[count % owners.length], 'walker');
  const rejoins = await Promise.all(first.opened.map(({ viewer, roomId }) => ask(viewer, 'join', roomId)));
  expect(rejoins.at(-1)).toMatchObject(refusal('rate_limited'));
  expect(rooms.directory.fullness().ticks).toBeLessThan(0.75);
  expect(await create(owners[0], 'rps')).toMatchObject({ ok: true });
  expect(await create(at('school', 'Pupil'), 'walker')).toMatchObject({ ok: true });
});

test('an unloaded room stays in the hall, and goes on where it was, with moves in their order', async () => {
  const { rooms, ask, roomId, before } = await unloaded();
  expect(listRooms(rooms.directory.open, { limit: 10 }).rooms).toMatchObject([
    { id: roomId, scores: before.view.scores },
  ]);
  const ann = at('home', 'Ann');
  const acks = await Promise.all([
    ask(ann, 'join', roomId, { rejoin: true }),
    ...['2', '3', '4'].map((id) => ask(ann, 'act', roomId, { id, action: ROCK })),
    ask(ann, 'leave', roomId),
  ]);
  expect(acks.map(({ ok, entry }) => entry ?? ok)).toEqual([true, 6, 8, 10, true]);
  expect(ann.snapshot).toMatchObject({ matchId: before.matchId, view: { rounds: 5 } });
  expect(verifyRecord(await rooms.record(before.matchId), ALL_GAMES).holds).toBe(true);
});

test('an unloaded real-time match loses no tick', async () => {
  const { ask, roomId, before } = await unloaded('asteroids', {}, 0);
  const ann = at('home', 'Ann');
  await ask(ann, 'join', roomId, { rejoin: true });
  expect(before.view.tick).toBeGreaterThan(100);
  expect(ann.snapshot.view).toEqual(before.view);
});

test('an unloaded room closes when it would have, however often it is looked at', async () => {
  const { rooms, ask, drop, measure, roomId, before } = await unloaded();
  await rooms.pass(LIMITS.soloGraceMs - 60_000, 60_000);
  const spectator = at('elsewhere');
  expect(await ask(spectator, 'watch', roomId)).toMatchObject({ ok: true });
  drop(spectator);
  await measure();
  expect([rooms.directory.all.length, rooms.directory.open.length]).toEqual([0, 1]);
  await rooms.pass(61_000, 1000);
  expect(rooms.directory.open).toEqual([]);
  expect((await rooms.record(before.matchId)).result).toMatchObject({ reason: 'left' });
});

test('an unloaded room takes a new name, and counts among its player’s seats', async () => {
  const { rooms, ask, roomId } = await unloaded();
  await rooms.directory.findOpen(roomId).dispatch(renamePlayer({ id: 'ann', name: 'Anne' }));
  const spectator = at('elsewhere');
  await ask(spectator, 'watch', roomId);
  expect(spectator.snapshot.seats[0].name).toBe('Anne');

  const { create, drop, measure } = await arcade(2_000_000);
  for (let left = LIMITS.seatsPerPlayer; left > 0; left--) {
    const bob = at('home', 'Bob');
    expect(await create(bob, 'rps', EXPERT)).toMatchObject({ ok: true });
    drop(bob);
    await measure();
  }
  expect(await create(at('home', 'Bob'), 'rps')).toMatchObject(refusal('too_many_rooms'));
});

test('a connection that closes while its room is being loaded takes no seat', async () => {
  const { rooms, ask, drop, roomId } = await unloaded();
  const ann = at('home', 'Ann');
  const joining = ask(ann, 'join', roomId);
  drop(ann);
  expect(await joining).toMatchObject(refusal('offline'));
  expect(rooms.directory.find(roomId).isUnattended).toBe(true);
});

test('an unloaded room waits out a failed disk, and survives a crash', async () => {
  const { rooms, ask, restart, roomId } = await unloaded();
  const ann = at('home', 'Ann');
  rooms.disk.fault = 'before';
  expect(await ask(ann, 'join', roomId)).toMatchObject(refusal('storage_unavailable'));
  rooms.disk.fault = undefined;
  await rooms.pass(1000);
  expect(await ask(ann, 'join', roomId)).toMatchObject({ ok: true });
  await restart();
  expect(await ask(ann, 'act', roomId, { id: 'next', action: ROCK })).toMatchObject({ entry: 8 });
});

test("when rooms grow costly after they were admitted, a heavy player's slow down, and nobody else's", async () => {
  const { rooms, restart, create } = await arcade(Infinity);
  let tickMs = 0;
  const tick = (state, keys) => {
    walker.rules.tick(state, keys);
    rooms.clock.stall(tickMs);
  };
  await restart([createGame({ ...walker.rules, tick })]);
  const heavy = Array.from({ length: 20 }, () => at('school', 'Heavy'));
  const pupil = at('school', 'Pupil');
  for (const viewer of [...heavy, pupil]) await create(viewer, 'walker');
  await rooms.pass(3500);
  tickMs = 1.5;
  await rooms.pass(2000, 50);

  const ticks = () => [pupil, heavy.at(-1)].map(({ snapshot }) => snapshot.view.tick);
  const [before, since] = [ticks(), rooms.clock.elapsed()];
  await rooms.pass(2000, 50);
  const [ofPupil, ofHeavy] = ticks().map(
    (now, at) => (1000 * (now - before[at])) / (rooms.clock.elapsed() - since),
  );
  // All 21 rooms in every tick would make it 32.
  expect(ofPupil).toBeGreaterThan(55);
  expect(ofHeavy).toBeLessThan(40);
  expect(await create(at('school', 'Newcomer'), 'walker')).toMatchObject({ ok: true });
});
