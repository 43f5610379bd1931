import { verifyRecord } from '@fairground/engine';
import { FrameDecoder, LIMITS } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { refusal } from '../../support/wire-client.ts';
import { ALL_GAMES, openRooms, Visitor } from '../../support/rooms.ts';
import { walker } from '../../support/walker.ts';

/** A millisecond over, since timers round up. */
const SECOND = 1001;

async function walking(options = {}) {
  const rooms = await openRooms();
  const ann = new Visitor('Ann');
  const room = await rooms.create(ann, 'walker', options);
  await rooms.pass(3000);
  return { rooms, ann, room };
}

function decodeAll(frames) {
  const decoder = new FrameDecoder();
  return frames.map((frame) => decoder.decode(frame).snapshot);
}

test('a match counts down for three seconds, then runs 60 ticks and sends 20 frames a second', async () => {
  const { rooms, ann } = await walking();
  expect(ann.all('snapshot')).toMatchObject([
    {
      phase: 'waiting',
      lobby: false,
      timer: { kind: 'countdown', remainingMs: 3000 },
      stage: expect.any(String),
    },
    { phase: 'playing', view: { tick: 0 } },
  ]);
  await rooms.pass(SECOND);
  expect([ann.snapshot.view.tick, ann.messages.length - 2, ann.snapshot.stage]).toEqual([60, 20, undefined]);
});

test('a change of keys is shown on the next tick, and the next frame is three ticks after that', async () => {
  const { rooms, ann, room } = await walking();
  room.input(ann, ['right']);
  await rooms.pass(17);
  expect(ann.snapshot.view).toMatchObject({ tick: 1, entities: [{ x: 1 }] });
  await rooms.pass(100);
  expect(ann.all('snapshot').map(({ view }) => view.tick)).toEqual([0, 0, 1, 4, 7]);
});

test('a solo game can be paused, and a shared one cannot', async () => {
  const { rooms, ann, room } = await walking();
  await room.pause(ann, true);
  room.input(ann, ['right']);
  room.input(ann, []);
  await rooms.pass(SECOND);
  expect(ann.snapshot).toMatchObject({ phase: 'paused', pausedBy: 'player', view: { tick: 0 } });
  await room.pause(ann, false);
  await rooms.pass(SECOND);
  expect(ann.snapshot.view).toMatchObject({ tick: 60, entities: [{ x: 0 }] });

  const shared = await rooms.create(ann, 'walker', { seats: 2 });
  await shared.join(new Visitor('Bob'), {});
  expect(await shared.pause(ann, true)).toMatchObject(refusal('cannot_pause'));
});

test('play waits once a second of it is unstored, and goes on when the disk does', async () => {
  const { rooms, ann } = await walking();
  const release = rooms.holdDisk();
  await rooms.pass(3 * SECOND);
  expect(ann.snapshot).toMatchObject({ phase: 'paused', pausedBy: 'storage', view: { tick: 60 } });
  release();
  await rooms.settle();
  await rooms.pass(SECOND);
  expect(ann.snapshot).toMatchObject({ phase: 'playing', view: { tick: 120 } });
});

test('after a crash a match resumes from its checkpoint, paused, at the last flush, with its keys let go', async () => {
  const { rooms, ann, room } = await walking();
  room.input(ann, ['right']);
  await rooms.pass(31_400);
  expect(ann.snapshot.view.tick).toBeGreaterThan(1858);
  await rooms.crash();
  const resumed = rooms.find(room.data.id);
  await resumed.watch(ann);
  expect(ann.snapshot).toMatchObject({
    epoch: 2,
    phase: 'paused',
    view: { tick: 1858, entities: [{ x: 1858 }] },
  });
  await resumed.join(ann, {});
  expect(ann.snapshot).toMatchObject({ phase: 'waiting', timer: { kind: 'countdown' } });
  await rooms.pass(3000 + SECOND);
  await resumed.leave(ann);
  expect(ann.snapshot).toMatchObject({ result: { scores: [1858] }, view: { tick: 1916 } });
  expect(verifyRecord(await rooms.record(ann.snapshot.matchId), ALL_GAMES).holds).toBe(true);
});

test('after an upgrade, a match is sent in its own version’s tables, and the next in the newest', async () => {
  const { rooms, ann, room } = await walking();
  const { x } = walker.tables.entities;
  await rooms.crash([walker, { ...walker, version: 2, tables: { entities: { x } } }]);
  const resumed = rooms.find(room.data.id);
  const compact = Object.assign(new Visitor(), { format: 'compact' });
  const columns = () => Object.keys(decodeAll(compact.all('frame')).at(-1).view.entities[0]).sort();
  await resumed.join(ann, {});
  await resumed.watch(compact);
  await rooms.pass(SECOND);
  expect(columns()).toEqual(['id', 'radius', 'vx', 'vy', 'x', 'y']);
  await resumed.act(ann, 'again', { type: 'restart' });
  await rooms.pass(4 * SECOND);
  expect(columns()).toEqual(['id', 'x']);
  expect(decodeAll(compact.all('frame')).at(-1).view.tick).toBe(ann.snapshot.view.tick);
});

test('after a silent drop and a return, the end of the old connection takes neither seat nor keys', async () => {
  const { rooms, ann, room } = await walking();
  const again = new Visitor('Ann');
  await room.join(again, {});
  room.input(again, ['right']);
  room.input(ann, []);
  room.drop(ann);
  await rooms.pass(SECOND);
  expect(again.snapshot).toMatchObject({ phase: 'playing', seats: [{ connected: true }] });
  expect(again.snapshot.view.entities).toMatchObject([{ x: again.snapshot.view.tick }]);
});

test('a slow reader is skipped, and then picks up from a keyframe', async () => {
  const { rooms, ann, room } = await walking();
  const slow = Object.assign(new Visitor(), { format: 'compact' });
  await room.watch(slow);
  room.input(ann, ['right']);
  slow.keepingUp = false;
  await rooms.pass(SECOND);
  expect(slow.messages).toHaveLength(1);
  slow.keepingUp = true;
  await rooms.pass(SECOND);
  const snapshots = decodeAll(slow.all('frame'));
  expect(snapshots).toHaveLength(21);
  expect(snapshots.at(-1)).toEqual(ann.snapshot);
});

test('the stored frames hold no name or room id', async () => {
  const { rooms, ann, room } = await walking();
  await rooms.pass(SECOND);
  await room.leave(ann);
  const chunks = await rooms.database.reader.selectFrom('frames').select('data').execute();
  const bytes = chunks.flatMap(({ data }) => data.split('\n').map((line) => atob(line.split(' ')[1]))).join();
  expect(bytes).toContain(ann.snapshot.matchId);
  expect(bytes).not.toMatch(new RegExp(`"ann"|${room.data.id}`, 'i'));
});

test('a keyframe that has to wait for the disk still shows the moment at which its viewer came', async () => {
  const { rooms, ann, room } = await walking({ seats: 1 });
  const late = Object.assign(new Visitor(), { format: 'compact' });
  room.input(ann, ['right']);
  const release = rooms.holdDisk();
  void room.setSpectating(ann, true);
  void room.watch(late);
  await rooms.pass(500);
  release();
  await rooms.pass(250);
  const snapshots = decodeAll(late.all('frame'));
  expect(snapshots.length).toBeGreaterThan(10);
  expect(snapshots.slice(1)).toMatchObject(ann.all('snapshot').slice(1 - snapshots.length));
  expect(snapshots[0].view.tick).toBe(0);
});

test('a preview gets every frame in four packets a second, and is not counted', async () => {
  const { rooms, ann, room } = await walking();
  const preview = Object.assign(new Visitor(), { format: 'compact', preview: true });
  await room.watch(preview);
  await rooms.pass(SECOND);
  await room.pause(ann, true);
  await rooms.pass(250);
  expect(preview.messages.length).toBeLessThanOrEqual(6);
  expect(decodeAll(preview.messages.flatMap(([, frames]) => frames)).at(-1)).toEqual(ann.snapshot);
  expect(ann.snapshot.spectators).toBe(0);
});

test("an exception in one room's rules ends that room and no other", async () => {
  const { rooms, ann, room } = await walking();
  const bob = new Visitor('Bob');
  await rooms.create(bob, 'walker');
  await rooms.pass(3000);
  room.input(ann, ['special']);
  await rooms.pass(SECOND);
  expect([ann.snapshot.result.reason, ...ann.notices]).toEqual(['error', 'room_failed']);
  expect(rooms.directory.all).toHaveLength(1);
  expect(bob.snapshot.view.tick).toBeGreaterThanOrEqual(60);
});

test("a restart keeps its layout, and a daily layout follows the server's time zone", async () => {
  const { rooms, ann, room } = await walking();
  const first = ann.all('snapshot')[0];
  await room.act(ann, 'again', { type: 'restart' });
  expect(ann.snapshot.matchId).not.toBe(first.matchId);
  const second = ann.snapshot.matchId;
  expect(await rooms.record(second)).not.toHaveProperty('layoutSeed');
  await room.act(ann, 'and again', { type: 'restart' });
  expect((await rooms.record(second)).layoutSeed).toBe(first.stage);
  await rooms.create(ann, 'walker', { daily: true });
  expect(ann.snapshot.stage).toBe('2030-01-02');
});

test('a flood of restarts is refused, since each may build a level', async () => {
  const { ann, room } = await walking();
  const acks = await Promise.all(
    Array.from({ length: 100 }, (_, id) => room.act(ann, `${id}`, { type: 'restart' })),
  );
  expect(acks.filter(({ ok }) => ok)).toHaveLength(LIMITS.realtimeActionsPerSecond);
  expect(acks.at(-1)).toMatchObject(refusal('rate_limited'));
});

test('a commit in the middle of a chunk stores the frames along with the keys', async () => {
  const { rooms, ann, room } = await walking();
  await rooms.pass(200);
  room.input(ann, ['right']);
  await rooms.pass(50);
  await room.setSpectating(ann, false);
  const chunks = await rooms.database.reader.selectFrom('frames').select('last_tick').execute();
  expect(chunks.at(-1).last_tick).toBe(ann.snapshot.view.tick);
});

test('a daily run counts for the day on which it began, and a layout that is kept past midnight is not ranked', async () => {
  const { rooms, ann, room } = await walking({ daily: true });
  const today = ann.snapshot.matchId;
  rooms.clock.stall(86_400_000);
  await room.act(ann, 'again', { type: 'restart' });
  rooms.clock.stall(1);
  await room.leave(ann);
  const { reader } = rooms.database;
  const history = await reader.selectFrom('history').selectAll().orderBy('ended_at').execute();
  expect(history).toMatchObject([{ match_id: today, score: 0 }, { score: null }]);
  const days = await reader.selectFrom('bests').select('period').where('period', 'like', 'day%').execute();
  expect(days).toEqual([{ period: 'day 2030-01-02' }]);
});

test('pausing and spectators who come and go cannot grow a recording without end', async () => {
  const { rooms, ann, room } = await walking();
  const restless = new Visitor();
  await Promise.all(Array.from({ length: 200 }, () => [room.watch(restless), room.leave(restless)]).flat());
  expect(ann.messages.length).toBeLessThan(40);
  await Promise.all(Array.from({ length: 200 }, (_, turn) => room.pause(ann, turn % 2 === 0)));
  await room.leave(ann);
  const chunks = await rooms.database.reader.selectFrom('frames').select('data').execute();
  const frames = chunks.flatMap(({ data }) => data.split('\n').map((line) => line.split(' ')[1]));
  expect(frames.length).toBeLessThan(12);
  expect(decodeAll(frames).at(-1).phase).toBe('over');
});

test('held keys stay with their player when seats are dealt again', async () => {
  const rooms = await openRooms();
  const [ann, bob, cy] = ['Ann', 'Bob', 'Cy'].map((name) => new Visitor(name));
  const room = await rooms.create(ann, 'walker', { seats: 4 });
  for (const visitor of [bob, cy]) await room.join(visitor, {});
  for (const visitor of [ann, cy]) room.input(visitor, ['right']);
  await room.leave(ann);
  await room.start(bob);
  await Promise.all([bob, cy].map((visitor) => room.act(visitor, 'again', { type: 'restart' })));
  await rooms.pass(3000 + SECOND);
  expect(bob.snapshot.view.entities.map(({ x }) => x)).toEqual([0, bob.snapshot.view.tick]);
  expect(bob.snapshot.view.tick).toBeGreaterThan(50);
});

test('with spectating off, nobody gets in as a latecomer without an invite', async () => {
  const rooms = await openRooms();
  const ann = new Visitor('Ann');
  const room = await rooms.create(ann, 'walker', { seats: 3 }, { spectating: false });
  expect(await room.join(new Visitor('Bob'), {})).toMatchObject({ ok: true });
  await room.start(ann);
  expect(await room.join(new Visitor('Cy'), {})).toMatchObject(refusal('spectating_off'));
});

test('sparse viewers get five frames a second while nothing happens, and everybody gets twenty while one needs them', async () => {
  const rooms = await openRooms();
  const ann = Object.assign(new Visitor('Ann'), { format: 'compact', sparse: true });
  const room = await rooms.create(ann, 'walker');
  await rooms.pass(3000);
  const ticksIn = async (ms) => {
    const known = ann.all('frame').length;
    await rooms.pass(ms);
    return decodeAll(ann.all('frame'))
      .slice(known)
      .map(({ view }) => view.tick);
  };
  expect(await ticksIn(SECOND)).toEqual([12, 24, 36, 48, 60]);
  // The walker claims to stand still, so each step leaves its predicted path.
  room.input(ann, ['right']);
  expect(await ticksIn(117)).toEqual([61, 64, 67]);
  room.input(ann, []);
  expect(await ticksIn(217)).toEqual([79]);

  const bot = Object.assign(new Visitor(), { format: 'compact' });
  await room.watch(bot);
  expect(await ticksIn(SECOND)).toHaveLength(20);
  await room.leave(bot);
  expect(await ticksIn(SECOND)).toHaveLength(5);
});
