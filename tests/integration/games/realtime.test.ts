import { Api, Connection, type OptionsOf, type Room, type SnapshotOf } from '@fairground/sdk';
import { disksSpec } from '@fairground/games/disks/spec.ts';
import { TICKS_PER_SECOND, type FinishedRecord, type Format } from '@fairground/protocol';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { io } from 'socket.io-client';
import { afterAll, beforeAll, describe, expect, test, type TestContext } from 'vitest';
import { pilot, shipOf } from '../../../packages/games/disks/testing/pilot.ts';
import { expectWithinPrecision } from '../../../packages/games/testing/precision.ts';
import { ArcadeProcess, FAIRGROUND } from '../../support/arcade-process.ts';
import { must } from '../../support/must.ts';

type Disks = SnapshotOf<'disks'>;

let shared: ArcadeProcess;
beforeAll(async () => void (shared = await ArcadeProcess.start()));
afterAll(() => shared.dispose());

const latest = (room: Room) => room.snapshot as Disks;

async function until(room: Room, holds: (snapshot: Disks) => unknown) {
  const snapshot = await room.until((candidate) => Boolean(holds(candidate as Disks)));
  if (!snapshot) throw new Error(`No snapshot passed ${holds}`);
  return snapshot as Disks;
}

function ticksLater(room: Room, ticks: number) {
  const target = latest(room).view.tick + ticks;
  return until(room, ({ view }) => view.tick >= target);
}

function visit({ onTestFinished }: TestContext, arcade = shared) {
  const api = new Api(arcade.url);
  const connect = (token?: string, format?: Format) => {
    const connection = new Connection({ url: arcade.url, token, format });
    onTestFinished(() => connection.close());
    return connection;
  };
  const signUp = async () => {
    const reply = await api.createPlayer('Ada');
    return reply.ok ? reply.value.token : expect.unreachable();
  };
  return {
    connect,
    signUp,
    async play(options: OptionsOf<'disks'>) {
      const token = await signUp();
      const connection = connect(token);
      return { token, connection, room: must(await connection.create('disks', options)).room };
    },
    wire(token: string) {
      const socket = io(arcade.url, {
        auth: { protocol: 1, token },
        transports: ['websocket'],
        forceNew: true,
      });
      onTestFinished(() => void socket.close());
      const refusals: string[] = [];
      socket.on('refused', ({ error }) => refusals.push(error.code));
      return { socket, refusals };
    },
    async record(matchId: string) {
      const reply = await api.match(matchId);
      return reply.ok ? (reply.value as FinishedRecord) : expect.unreachable();
    },
  };
}

/** Returns the function that stops it. */
function fly(room: Room) {
  return room.snapshots.add(() => room.input(pilot(latest(room).view, latest(room).stage)));
}

const keysIn = ({ log }: FinishedRecord) => log.flatMap((entry) => (entry.type === 'keys' ? [entry] : []));

describe.concurrent('the Disk Game over real sockets', () => {
  test('JSON and compact clients see the same match, even if they join in the middle', async (context) => {
    const { play, connect } = visit(context);
    const { room } = await play({});
    const seen = new Map<number, Disks>();
    const json = must(await connect(undefined, 'json').watch(room.id)).room;
    json.snapshots.add((snapshot) => seen.set(snapshot.seq, snapshot as Disks));
    const stop = fly(room);
    await until(room, ({ view }) => view.tick > 20);

    const compact = must(await connect().watch(room.id)).room;
    const decoded = [latest(compact)];
    compact.snapshots.add((snapshot) => decoded.push(snapshot as Disks));
    await until(compact, ({ view, result }) => view.scores[0] >= 3 || result);
    stop();
    await room.leave();
    await Promise.all([json, compact].map((watched) => until(watched, ({ result }) => result)));

    const pairs = decoded.filter(({ seq }) => seen.has(seq));
    expect(pairs.length).toBeGreaterThan(20);
    for (const { view, ...envelope } of pairs) {
      const { view: exact, ...expected } = seen.get(envelope.seq) as Disks;
      expect(envelope).toEqual(expected);
      expectWithinPrecision(view, exact, disksSpec.tables);
    }
  });

  test('unknown keys, made-up fields and a spectator’s input change nothing', async (context) => {
    const { play, connect, wire, signUp } = visit(context);
    const { room, token } = await play({ mode: 'classic' });
    const roomId = room.id;
    const watched = must(await connect().watch(roomId)).room;
    const [player, spectator] = [wire(token), wire(await signUp())];
    await player.socket.emitWithAck('room:join', { roomId });
    await spectator.socket.emitWithAck('room:watch', { roomId });
    const before = await until(watched, ({ phase }) => phase === 'playing');

    for (const keys of [['warp'], ['up', 'warp'], 'up', [{ x: 1 }], Array(50).fill('up')])
      player.socket.emit('room:input', { roomId, keys });
    player.socket.emit('room:input', { roomId, keys: [], x: 5, vx: 900, score: 99, tick: 5000 });
    spectator.socket.emit('room:input', { roomId, keys: ['up'] });
    const action = { type: 'score', score: 99 };
    expect(await player.socket.emitWithAck('room:act', { roomId, id: 'a', action })).toMatchObject({
      ok: false,
    });
    await expect.poll(() => spectator.refusals).toEqual(['not_seated']);
    expect(player.refusals).toEqual(Array(5).fill('invalid_request'));

    const { view } = await ticksLater(watched, 15);
    expect(view).toEqual({ ...before.view, tick: view.tick });
  });

  test('a flood of input gives no more thrust than a held key, and time runs no faster', async (context) => {
    const { play, record } = visit(context);
    const askedAt = performance.now();
    const { room } = await play({ mode: 'classic' });
    await until(room, ({ phase }) => phase === 'playing');
    for (let sent = 0; sent < 900; sent++) room.input(sent % 2 === 0 ? [] : ['right']);
    const { view } = await ticksLater(room, 45);

    const countdownSeconds = 3;
    const secondsOfPlay = (performance.now() - askedAt) / 1000 - countdownSeconds;
    expect(view.tick).toBeLessThanOrEqual(secondsOfPlay * TICKS_PER_SECOND + 1);
    expect(shipOf(view, 0)?.vx).toBeLessThanOrEqual((50 * view.tick) / TICKS_PER_SECOND + 0.5);
    await room.leave();
    const ticks = keysIn(await record(room.snapshot.matchId)).map(({ tick }) => tick);
    expect(ticks.length).toBeGreaterThan(0);
    expect(new Set(ticks).size).toBe(ticks.length);
  });

  test('a tap shorter than a tick counts', async (context) => {
    const { play, record } = visit(context);
    const { room } = await play({ mode: 'classic' });
    await until(room, ({ phase }) => phase === 'playing');
    room.input(['down']);
    room.input([]);
    await until(room, ({ view }) => shipOf(view, 0)?.vy && shipOf(view, 0)?.pushY === 0);
    await room.leave();
    expect(keysIn(await record(room.snapshot.matchId)).map(({ keys }) => keys)).toEqual([['down'], []]);
  });

  test('a pause stops one match’s time while another’s runs, and play goes on from the same tick', async (context) => {
    const { play } = visit(context);
    const [{ room }, { room: clock }] = await Promise.all([play({}), play({ mode: 'classic' })]);
    await ticksLater(room, 10);
    await room.pause(true);
    const paused = latest(room);
    expect(paused).toMatchObject({ phase: 'paused', pausedBy: 'player' });
    await ticksLater(clock, 30);

    const resumed = until(room, ({ phase }) => phase === 'playing');
    await room.pause(false);
    expect((await resumed).view).toEqual(paused.view);
    await ticksLater(room, 3);
  });

  test('after kill -9 a match resumes paused, at most a second back, and its score verifies', async (context) => {
    const arcade = await ArcadeProcess.start();
    context.onTestFinished(() => arcade.dispose());
    const { play, connect } = visit(context, arcade);
    const { room, token, connection } = await play({});
    fly(room);
    await until(room, ({ view }) => view.scores[0] >= 1 && view.tick > 100);
    await arcade.kill();
    connection.close();
    const last = latest(room);
    await arcade.restart();

    const recovered = latest(must(await connect().watch(room.id)).room);
    expect(recovered).toMatchObject({ matchId: last.matchId, phase: 'paused', epoch: last.epoch + 1 });
    expect(recovered.view.tick).toBeGreaterThanOrEqual(last.view.tick - TICKS_PER_SECOND);

    const again = must(await connect(token).join(room.id)).room;
    const stop = fly(again);
    await until(again, ({ view, result }) => view.scores[0] > last.view.scores[0] || result);
    stop();
    await again.leave();
    const url = `${arcade.url}api/v1/matches/${last.matchId}`;
    const { stdout } = await promisify(execFile)(process.execPath, [FAIRGROUND, 'verify', url]);
    expect(stdout).toMatch(new RegExp(`Ada\\D+${latest(again).view.scores[0]}\\b`));
  });
});
