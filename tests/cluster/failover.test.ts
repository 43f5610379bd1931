import { TICKS_PER_SECOND } from '@fairground/protocol';
import { expect, onTestFinished, test } from 'vitest';
import { refusal, signUp, WireClient } from '../support/wire-client.ts';
import {
  clusterForTest,
  connect,
  entered,
  finishedRecord,
  keepThrowing,
  noteSetbacks,
  playElsewhere,
  REALTIME,
  ticksPass,
} from './support/play.ts';

/** Ends the connections that hold the locks of these leases. */
const DROP_LOCKS = `select pg_terminate_backend(pid, 5000) from pg_locks, unnest($1::text[]) as lease
  where locktype = 'advisory' and mode = 'ShareLock' and lease like '%@' || objid`;

test('after kill -9 of their owner, matches resume elsewhere with every acknowledged action', async () => {
  const { nodes } = await clusterForTest(3);
  const [owner, second, third] = nodes;
  const thrower = keepThrowing(await playElsewhere(owner, second.url, 'rps'));
  const flight = await playElsewhere(owner, second.url, ...REALTIME);
  const watched = await entered(connect(third.url).watch(flight.id));
  const plain = await WireClient.connect(third.url);
  await plain.ask('room:watch', { roomId: flight.id });
  const setbacks = [flight, watched].map(noteSetbacks);
  flight.input(['left']);
  await ticksPass(flight, 100);

  await owner.kill();
  await expect.poll(() => plain.snapshot).toMatchObject({ epoch: 2, phase: 'playing', spectators: 2 });
  await Promise.all([thrower.more(), ticksPass(flight), ticksPass(watched)]);
  for (const [ticks] of setbacks) expect(ticks).toBeLessThanOrEqual(TICKS_PER_SECOND);
  expect([flight.seated, flight.stall, watched.stall]).toEqual([true, undefined, undefined]);

  await thrower.finish(third.url);
  const { log } = await finishedRecord(flight, third.url);
  // The key was held throughout, and nobody had to press it again.
  expect(log.findLast(({ type }) => type === 'keys').keys).toEqual(['left']);
});

test("a killed node's lease is ended before its time, but not that of an older release, which has no lock", async () => {
  const { nodes, query } = await clusterForTest(2);
  const [owner, other] = nodes;
  const thrower = keepThrowing(await playElsewhere(owner, other.url, 'rps'));
  const [{ lease }] = await query('select owner as lease from rooms');
  await query(`insert into nodes values ('old', 'old', 9e12, extract(epoch from now()) * 1000 + 5000, 0, 0)`);
  // Neither of the two can run out.
  const extend =
    'update nodes set expires_at = extract(epoch from now()) * 1000 + 5000 where lease in ($1, $2)';
  const extending = setInterval(() => query(extend, lease, 'old'), 500);
  onTestFinished(() => clearInterval(extending));

  await owner.kill();
  await thrower.more();
  expect(await query('select lease from nodes where lease in ($1, $2)', lease, 'old')).toEqual([
    { lease: 'old' },
  ]);
  await thrower.finish(other.url);
});

test('a live node whose lease is ended for want of its lock gives up its rooms, and nothing is lost', async () => {
  const { nodes, query } = await clusterForTest(2);
  const [owner, other] = nodes;
  const rooms = await Promise.all(nodes.map(({ url }) => playElsewhere(owner, url, 'rps')));
  const throwers = rooms.map(keepThrowing);
  await Promise.all(throwers.map((each) => each.more()));
  const [{ lease }] = await query('select owner as lease from rooms');

  // It is held still only so that it cannot take the lock again first.
  process.kill(owner.pid, 'SIGSTOP');
  await query(DROP_LOCKS, [lease]);
  await expect.poll(() => query('select 1 from nodes where lease = $1', lease)).toEqual([]);
  process.kill(owner.pid, 'SIGCONT');
  await expect.poll(() => rooms.map(({ snapshot }) => snapshot.epoch > 1)).toEqual([true, true]);
  await Promise.all(throwers.map((each) => each.more()));
  await expect.poll(() => query('select 1 from nodes')).toHaveLength(2);
  for (const thrower of throwers) await thrower.finish(other.url);
});

test('nodes that all lose their locks at once take them again, and keep their rooms', async () => {
  const { nodes, query } = await clusterForTest(2);
  const rooms = await Promise.all(nodes.map((node) => playElsewhere(node, node.url, 'rps')));
  const throwers = rooms.map(keepThrowing);
  const readLeases = async () =>
    (await query('select lease from nodes order by lease')).map(({ lease }) => lease);
  const leases = await readLeases();

  // Neither may look in between the two losses.
  for (const { pid } of nodes) process.kill(pid, 'SIGSTOP');
  const dropped = await query(DROP_LOCKS, leases);
  for (const { pid } of nodes) process.kill(pid, 'SIGCONT');
  expect(dropped).toHaveLength(2);
  await Promise.all(throwers.map((each) => each.more(100)));
  expect([await readLeases(), ...rooms.map(({ snapshot }) => snapshot.epoch)]).toEqual([leases, 1, 1]);
  for (const thrower of throwers) await thrower.finish(nodes[0].url);
});

test('an owner that is frozen, replaced and thawed changes nothing and shows nothing', async () => {
  const { nodes, query } = await clusterForTest(2);
  const [owner, other] = nodes;
  const ann = await WireClient.player(owner.url, 'Ann');
  const bob = await WireClient.player(other.url, 'Bob');
  const { roomId } = await ann.ask('room:create', {
    game: 'rps',
    options: { opponent: 'player', turnSeconds: 600 },
  });
  await bob.ask('room:join', { roomId });
  const flight = await playElsewhere(owner, other.url, ...REALTIME);
  const beside = await WireClient.connect(owner.url);
  await beside.ask('room:watch', { roomId: flight.id });
  await ticksPass(flight);

  process.kill(owner.pid, 'SIGSTOP');
  // Both wait in the frozen process's sockets. Had it taken them, Ann would win the round.
  const late = ann.throw(roomId, 'paper', 'late');
  expect(await bob.throw(roomId, 'rock', 'lost')).toMatchObject(refusal('room_moving'));
  await expect.poll(() => bob.snapshot.epoch).toBe(2);
  expect(bob.all('room:stalled')).toMatchObject([{ roomId, code: 'room_moving' }]);
  await expect.poll(() => flight.snapshot.epoch).toBe(2);
  await ticksPass(flight);
  const frozenAt = beside.snapshot.view.tick;
  const seen = [ann, bob].map((client) => client.all('snapshot').length);
  expect(await bob.throw(roomId, 'scissors')).toMatchObject({ ok: true });

  process.kill(owner.pid, 'SIGCONT');
  if (!(await late).ok) {
    await expect.poll(() => ann.snapshot.epoch).toBe(2);
    expect(await ann.throw(roomId, 'paper', 'late')).toMatchObject({ ok: true });
  }
  await expect.poll(() => beside.snapshot).toMatchObject({ epoch: 2, phase: 'playing' });
  await expect
    .poll(() => bob.snapshot.view)
    .toMatchObject({ rounds: 1, last: { moves: ['paper', 'scissors'] } });
  const since = [ann, bob].flatMap((client, at) => client.all('snapshot').slice(seen[at]));
  expect(since.filter(({ epoch }) => epoch !== 2)).toEqual([]);
  // The freeze can fall between the making of a frame and its sending.
  const stale = beside.all('snapshot').filter(({ epoch, view }) => epoch === 1 && view.tick > frozenAt);
  expect(stale.length).toBeLessThanOrEqual(1);
  expect(await query('select distinct epoch from rooms')).toEqual([{ epoch: 2 }]);
  await finishedRecord(flight, owner.url);
});

test('a rolling restart loses nothing, and needs no click', async () => {
  const { nodes, url } = await clusterForTest(2);
  const { token } = await signUp(url, 'Ann');
  const throwers = await Promise.all(
    nodes.map(async (node) => keepThrowing(await playElsewhere(node, url, 'rps'))),
  );
  const flight = await entered(connect(url, token).create(...REALTIME));
  const watched = await entered(connect(url).watch(flight.id));
  const setbacks = noteSetbacks(flight);
  await ticksPass(flight);

  for (const node of nodes) {
    expect(await node.kill('SIGTERM')).toBe(0);
    await Promise.all([
      ...throwers.map((each) => each.more()),
      ticksPass(flight, 10),
      ticksPass(watched, 10),
    ]);
    await node.restart();
  }
  expect(new Set(setbacks)).toEqual(new Set([0]));
  expect([flight.seated, flight.notice, watched.notice]).toEqual([true, undefined, undefined]);
  for (const thrower of throwers) await thrower.finish(url);
  await finishedRecord(flight, url);
});

test('a node that still believes in its lease stores nothing in a room that another has claimed', async () => {
  const { nodes, query } = await clusterForTest(1);
  const ann = await WireClient.player(nodes[0].url, 'Ann');
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  const stored = () => query('select * from log_entries order by position');
  const before = await stored();
  const renewOther = () =>
    query(`insert into nodes values ('lease', 'other', 0, extract(epoch from now()) * 1000 + 5000, 0, 0)
      on conflict (lease) do update set expires_at = excluded.expires_at`);
  await renewOther();
  const renewing = setInterval(renewOther, 500);
  onTestFinished(() => clearInterval(renewing));
  await query(`update rooms set epoch = epoch + 1, owner = 'lease'`);

  expect(await ann.throw(roomId, 'rock')).toMatchObject(refusal('storage_unavailable'));
  await expect.poll(() => ann.all('room:stalled')).toHaveLength(1);
  expect([await stored(), ann.snapshot.view.rounds]).toEqual([before, 0]);
  expect(await query('select epoch, owner from rooms')).toEqual([{ epoch: 2, owner: 'lease' }]);
});

test("a dead node's lease from before the database's clock was set back does not hold its rooms", async () => {
  const { nodes, query } = await clusterForTest(1);
  const [node] = nodes;
  const { token } = await signUp(node.url, 'Ann');
  const { roomId } = await (
    await WireClient.connect(node.url, { token })
  ).ask('room:create', { game: 'rps' });
  await node.kill();
  // With no lock in its id, only its time can end it.
  await query(`update nodes set lease = 'lease', expires_at = expires_at + 3600000`);
  await query(`update rooms set owner = 'lease'`);
  await node.restart();
  const back = await WireClient.connect(node.url, { token });
  await expect.poll(() => back.ask('room:join', { roomId })).toMatchObject({ ok: true });
  expect(await back.throw(roomId, 'rock')).toMatchObject({ ok: true });
});
