// The model test's way into the server: real rooms, tournaments and storage, on a clock that the test turns.
import { ServerCatalog } from '@fairground/engine';
import { SERVER_CATALOG } from '@fairground/games';
import { newTournamentSchema } from '@fairground/protocol';
import { onTestFinished } from 'vitest';
import { EventBus } from '../../../../apps/server/src/common/event-bus.ts';
import { WorkQueue } from '../../../../apps/server/src/common/queues/work-queue.ts';
import {
  readRatingChanges,
  readRatings,
} from '../../../../apps/server/src/features/leaderboards/read-ratings.ts';
import { Directory } from '../../../../apps/server/src/rooms/directory.ts';
import { ALL_TIME } from '../../../../apps/server/src/features/leaderboards/boards.ts';
import { readHighlights } from '../../../../apps/server/src/features/leaderboards/highlights.ts';
import { readHistory } from '../../../../apps/server/src/features/leaderboards/history.ts';
import { readBests } from '../../../../apps/server/src/features/leaderboards/bests.ts';
import { Players } from '../../../../apps/server/src/features/players/players.ts';
import { SqlRoomStore } from '../../../../apps/server/src/features/room-storage/room-store.ts';
import { Contests } from '../../../../apps/server/src/features/contests/store.ts';
import { TOURNAMENT } from '../../../../apps/server/src/features/tournaments/kind.ts';
import { command, enter, takeOut } from '../../../../apps/server/src/features/tournaments/commands.ts';
import { describe } from '../../../../apps/server/src/features/tournaments/describe.ts';
import { createTournament } from '../../../../apps/server/src/features/tournaments/create.ts';
import { Scheduler } from '../../../../apps/server/src/features/contests/scheduler.ts';
import { ManualClock } from '../../../../apps/server/src/testing/manual-clock.ts';
import { ALL_GAMES, calendar, openRooms, requestsOf, Visitor } from '../../../support/rooms.ts';
import { TournamentPolicy } from '../../../../apps/server/src/features/tournaments/room-policy.ts';
import { createRoom, quickMatch } from '../../../../apps/server/src/rooms/matchmaking.ts';

const EVERYTHING = 10_000;

/** What a member would be shown now, without disturbing the room. */
async function peek(room) {
  const player = { id: room.data.members[0].playerId, name: '', bot: false };
  const viewer = Object.assign(new Visitor(), { player, preview: true });
  await requestsOf(room).watch(viewer);
  room.drop(viewer);
  return viewer.snapshot;
}

/** `onSnapshot` hears every snapshot that any connection is sent, with that connection's player. */
export async function openModelArcade(onSnapshot) {
  const rooms = await openRooms();
  const { database } = rooms;
  const { reader, writer } = database;
  const players = new Players(database, rooms.clock);
  const log = { error: ({ err }) => rooms.errors.push(err) };
  let [store, scheduler] = [];
  let calls = 0;

  function boot() {
    store = new Contests(TOURNAMENT, database, rooms.clock, rooms.events);
    const tournaments = new Proxy(store, { get: (target, name) => (calls++, target[name]) });
    scheduler = new Scheduler(tournaments, { ...rooms, membership: { isLeader: true } }, log);
  }
  boot();
  onTestFinished(() => scheduler.stop());

  /** Until the scheduler has stopped going to the database. */
  async function settle() {
    for (let before = -1; before !== calls;) {
      before = calls;
      await rooms.settle();
      await scheduler.process();
      await rooms.settle();
    }
  }

  return {
    errors: rooms.errors,
    settle,
    signUp: async (name) => (await players.create(name, false)).player,
    connect(player?) {
      const viewer = Object.assign(new Visitor(), { player });
      viewer.send = ([event, payload]) =>
        event === 'snapshot' && onSnapshot(structuredClone(payload), player);
      return viewer;
    },
    disconnect: (viewer) => rooms.directory.drop(viewer),
    create: (viewer, request) =>
      createRoom(rooms.directory, viewer, { inviteOnly: false, origin: 'created', ...request }),
    quick: (viewer, request) => quickMatch(rooms.directory, viewer, request),
    room: (id) => rooms.find(id),

    async pass(ms) {
      const step = Math.max(500, ms / 8);
      for (let left = ms; left > 0; left -= step) {
        rooms.clock.advance(Math.min(step, left));
        await settle();
      }
    },
    /** The process stands still, and the time goes on. */
    async freeze(ms) {
      rooms.clock.stall(ms);
      rooms.clock.advance(1);
      await settle();
    },
    async restart(how: 'stop' | 'crash') {
      await scheduler.stop();
      if (how === 'stop') await rooms.directory.stop();
      await rooms.crash();
      boot();
      rooms.clock.advance(1);
      await settle();
    },

    live: () => Promise.all(rooms.directory.all.map(peek)),
    /** The rooms as a server would show them that started now, and stored nothing. */
    async restored() {
      const stored = new SqlRoomStore(database);
      const readOnly = {
        openRooms: () => stored.openRooms(),
        commit: async () => {},
        async claim(id) {
          const room = await stored.claim(id, null);
          await writer
            .updateTable('rooms')
            .set({ epoch: room.epoch - 1 })
            .where('id', '=', id)
            .execute();
          return room;
        },
      };
      const multicast = (viewers, message) => viewers.forEach((viewer) => viewer.send(message));
      const directory = new Directory({
        work: new WorkQueue(rooms.clock),
        capacity: { bytes: Infinity, hasShares: false },
        games: new ServerCatalog(SERVER_CATALOG.specs, ALL_GAMES),
        clock: new ManualClock(),
        store: readOnly,
        multicast,
        log,
        calendar,
        contestPolicy: (data) => new TournamentPolicy(data, new EventBus()),
      });
      await directory.recover();
      return Promise.all(directory.all.map(peek));
    },

    hall: () => rooms.directory.all.flatMap((room) => room.summary?.id ?? []),
    highlights: async () =>
      (await readHighlights(reader, SERVER_CATALOG.specs, [ALL_TIME])).matches.map(({ matchId }) => matchId),
    matches: () => reader.selectFrom('matches').select(['id', 'watchable', 'ended_at']).execute(),
    record: rooms.record,
    history: async (playerId) =>
      (await readHistory(reader, { builtIn: SERVER_CATALOG }, playerId, EVERYTHING)).matches,
    bests: (playerId) => readBests(reader, playerId),
    ratingChanges: (matchId) => readRatingChanges(reader, [matchId]),
    ratings: async () =>
      (await readRatings(reader, { board: 'rps/duel/solo/people' }, { limit: EVERYTHING }, 0)).entries,

    async createTournament(organiser, request) {
      const { header } = createTournament(
        SERVER_CATALOG,
        newTournamentSchema.parse(request),
        organiser,
        rooms.clock.now(),
      );
      return (await store.create(header)).ok ? header.id : undefined;
    },
    tournament: async (id) => describe(await store.find(id)),
    enter: (id, player) => store.change(id, (state) => enter(state, player)),
    takeOut: (id, caller, playerId) => store.change(id, (state) => takeOut(state, caller, playerId)),
    command: (id, name) => store.change(id, (state, now) => command(state, name, now)),
  };
}
