import { Connection, type Room } from '@fairground/sdk';
import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { MOVES } from '@fairground/games/rps/spec.ts';
import { expect, onTestFinished } from 'vitest';
import { getJson } from '../../support/arcades.ts';
import { startCluster } from '../../support/cluster.ts';
import { freshDatabaseUrl } from '../../support/engine.ts';
import { signUp, WireClient } from '../../support/wire-client.ts';

export async function clusterForTest(size: number, databaseUrl?: string) {
  const cluster = await startCluster(databaseUrl ?? (await freshDatabaseUrl()), size);
  onTestFinished(() => cluster.dispose());
  return cluster;
}

export function connect(url: string, token?: string) {
  const connection = new Connection({ url, token });
  onTestFinished(() => connection.close());
  return connection;
}

export async function entered(entering: Promise<{ ok: boolean; room?: Room }>) {
  const reply = await entering;
  expect(reply).toMatchObject({ ok: true });
  return reply.room;
}

/** A room that `owner` runs, with its player connected to `url`. */
export async function playElsewhere(owner: { url: string }, url: string, game: string, options = {}) {
  const { token } = await signUp(owner.url, 'Ann');
  const maker = await WireClient.connect(owner.url, { token });
  const { roomId } = await maker.ask('room:create', { game, options });
  await maker.ask('room:detach', { roomId });
  maker.socket.close();
  return entered(connect(url, token).join(roomId));
}

/** Asteroids outlasts any of these tests with nobody at the keys, which the Disk Game need not. */
export const REALTIME = ['asteroids', {}] as const;

/** Throws without a break, and notes each acknowledgement. */
export function keepThrowing(room: Room) {
  const acks = [];
  let stopped = false;
  const throwing = (async () => {
    while (!stopped) {
      const move = MOVES[(acks.length * acks.length) % 3];
      const ack = await room.act({ type: 'throw', move });
      if (ack.ok) acks.push({ ...ack, move });
      else expect(ack.error.code).toBe('offline');
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  })();
  onTestFinished(() => void (stopped = true));
  return {
    acks,
    async more(count = 5) {
      const wanted = acks.length + count;
      await expect.poll(() => acks.length).toBeGreaterThanOrEqual(wanted);
    },
    /** Ends the match. Its record must verify, and hold each acknowledged throw once, where the ack said. */
    async finish(url: string) {
      stopped = true;
      await throwing;
      const { log } = await finishedRecord(room, url);
      const throws = log.flatMap((entry, at) =>
        entry.type === 'action' && entry.seat === 0 ? [[at, entry.action.move]] : [],
      );
      expect(throws).toEqual(acks.map(({ entry, move }) => [entry, move]));
    },
  };
}

export async function finishedRecord(room: Room, url: string) {
  const { matchId } = room.snapshot;
  expect(await room.leave()).toEqual({ ok: true });
  const record = await getJson(`${url}api/v1/matches/${matchId}`);
  expect(verifyRecord(record, GAMES)).toMatchObject({ holds: true });
  return record;
}

export async function ticksPass(room: Room, ticks = 30) {
  const wanted = room.snapshot.view.tick + ticks;
  await expect.poll(() => room.snapshot.view.tick).toBeGreaterThanOrEqual(wanted);
}

/** Gives the ticks by which play went back, each time that the room was taken over. */
export function noteSetbacks(room: Room) {
  const setbacks: number[] = [];
  let last = room.snapshot;
  room.snapshots.add((snapshot) => {
    if (snapshot.epoch > last.epoch) setbacks.push(Math.max(0, last.view.tick - snapshot.view.tick));
    last = snapshot;
  });
  return setbacks;
}

export function noteStalls(room: Room) {
  const codes: string[] = [];
  room.stalls.add((stall) => stall && codes.push(stall.code));
  return codes;
}
