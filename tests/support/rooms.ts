import { ServerCatalog } from '@fairground/engine';
import { GAMES, SERVER_CATALOG } from '@fairground/games';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { freshDatabaseUrl, ON_POSTGRES } from './engine.ts';
import { Calendar } from '../../apps/server/src/common/calendar.ts';
import { EventBus } from '../../apps/server/src/common/event-bus.ts';
import { WorkQueue } from '../../apps/server/src/common/queues/work-queue.ts';
import { Directory } from '../../apps/server/src/rooms/directory.ts';
import type { Message, Viewer } from '../../apps/server/src/rooms/viewer.ts';
import { openDatabase } from '../../apps/server/src/db/open.ts';
import { readMatches, readRecordJson } from '../../apps/server/src/features/replays/records.ts';
import { SqlRoomStore } from '../../apps/server/src/features/room-storage/room-store.ts';
import { StorageError } from '../../apps/server/src/common/storage-error.ts';
import { ManualClock } from '../../apps/server/src/testing/manual-clock.ts';
import { walker } from './walker.ts';
import { contestPolicy } from '../../apps/server/src/contest-policy.ts';
import { createRoom } from '../../apps/server/src/rooms/matchmaking.ts';

export const ALL_GAMES = [...GAMES, walker];

export const calendar = new Calendar('Asia/Tokyo');

export class Visitor implements Viewer {
  readonly player;
  readonly rooms = new Set<string>();
  readonly messages: Message[] = [];
  format: Viewer['format'] = 'json';
  keepingUp = true;

  constructor(name?: string) {
    this.player = name === undefined ? undefined : { id: name.toLowerCase(), name, bot: false };
  }

  get snapshot() {
    return this.all('snapshot').at(-1);
  }

  get notices() {
    return this.all('room:notice').map((notice) => notice.code);
  }

  all(event: Message[0]) {
    return this.messages.filter(([name]) => name === event).map(([, payload]) => payload);
  }

  isKeepingUp() {
    return this.keepingUp;
  }

  send(message: Message) {
    this.messages.push(JSON.parse(JSON.stringify(message)));
  }
}

/** A room's requests as methods, for tests to read well. */
export function requestsOf(room) {
  const ask = (name, viewer, payload?) =>
    room.request(`room:${name}`, viewer, { roomId: room.data.id, ...payload });
  return (
    room && {
      data: room.data,
      get isRunning() {
        return !room.halted;
      },
      get summary() {
        return room.summary;
      },
      join: (viewer, request) => ask('join', viewer, request),
      watch: (viewer) => ask('watch', viewer),
      leave: (viewer) => ask('leave', viewer),
      detach: (viewer) => ask('detach', viewer),
      start: (viewer, request?) => ask('start', viewer, request),
      remove: (viewer, playerId) => ask('remove', viewer, { playerId }),
      rematch: (viewer, ready?) => ask('rematch', viewer, { ready }),
      pause: (viewer, paused) => ask('pause', viewer, { paused }),
      setSpectating: (viewer, on) => ask('spectating', viewer, { on }),
      act: (viewer, id, action) => ask('act', viewer, { id, action }),
      input: (viewer, keys, heartbeat?) => room.input(viewer, { keys, heartbeat }),
      drop: (viewer) => room.drop(viewer),
      catchUp: (viewer) => room.catchUp(viewer),
      stateOf: (viewer) => room.stateOf(viewer),
      stop: (reason) => room.stop(reason),
    }
  );
}

export async function temporaryDatabase() {
  const folder = mkdtempSync(join(tmpdir(), 'fairground-'));
  const settings = { dataDir: folder, databaseUrl: ON_POSTGRES ? await freshDatabaseUrl() : undefined };
  const database = await openDatabase(settings, new URL('../../dist/sqlite-worker.js', import.meta.url));
  onTestFinished(async () => {
    await database.close();
    rmSync(folder, { recursive: true });
  });
  return database;
}

/** Real rooms on a real database, with a clock that the test turns and a disk that it can hold up or break. */
export async function openRooms(capacity = { bytes: Infinity, hasShares: false }) {
  const database = await temporaryDatabase();
  const sqlStore = new SqlRoomStore(database);
  const inFlight = new Set<Promise<unknown>>();
  const track = (work) => {
    inFlight.add(work);
    return work.finally(() => inFlight.delete(work));
  };
  const disk = { gate: Promise.resolve(), fault: undefined as 'before' | 'after' | undefined };
  const store = {
    openRooms: () => sqlStore.openRooms(),
    claim: (...args) =>
      disk.fault ? Promise.reject(new StorageError('No disk', 'EIO')) : track(sqlStore.claim(...args)),
    async commit(writes, fence) {
      await disk.gate;
      if (disk.fault !== 'before') await track(sqlStore.commit(writes, fence));
      if (disk.fault) throw new Error('No disk');
    },
  };
  const errors: unknown[] = [];
  const log = { error: ({ err }) => errors.push(err) };
  const multicast = (viewers, message) => viewers.forEach((viewer) => viewer.send(message));
  const boot = (games = ALL_GAMES) => {
    const clock = new ManualClock();
    const events = new EventBus();
    return {
      clock,
      events,
      directory: new Directory({
        work: new WorkQueue(clock),
        capacity,
        games: new ServerCatalog(SERVER_CATALOG.specs, games),
        clock,
        store,
        multicast,
        log,
        calendar,
        contestPolicy: (data) => contestPolicy(data, events),
      }),
    };
  };

  const rooms = {
    ...boot(),
    database,
    disk,
    errors,
    async settle() {
      do await Promise.allSettled([...inFlight]).then(() => setImmediate());
      while (inFlight.size > 0);
    },
    /** In steps small enough that real-time rooms can keep storing. */
    async pass(ms: number, step = 250) {
      for (let left = ms; left > 0; left -= step) {
        rooms.clock.advance(Math.min(step, left));
        await rooms.settle();
      }
    },
    holdDisk() {
      let release;
      disk.gate = new Promise((resolve) => (release = resolve));
      return release;
    },
    async create(viewer: Visitor, game: string, options = {}, settings = {}) {
      const request = {
        game,
        options,
        visibility: 'public',
        inviteOnly: false,
        origin: 'created',
        ...settings,
      };
      const { roomId } = await createRoom(rooms.directory, viewer, request);
      return rooms.find(roomId);
    },
    find: (id: string) => requestsOf(rooms.directory.find(id)),
    /** Forgets all that is in memory, as a crash does. With `games`, a newer release starts. */
    async crash(games = ALL_GAMES) {
      Object.assign(rooms, boot(games));
      await rooms.directory.recover();
      await rooms.settle();
    },
    record: async (id: string) =>
      JSON.parse(
        await readRecordJson(
          database.reader,
          (await readMatches(database.reader, { builtIn: SERVER_CATALOG }, [id]))[0],
        ),
      ),
  };
  onTestFinished(() => rooms.settle());
  return rooms;
}
