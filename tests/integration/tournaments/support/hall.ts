import { SERVER_CATALOG } from '@fairground/games';
import { newTournamentSchema } from '@fairground/protocol';
import { onTestFinished } from 'vitest';
import { Players } from '../../../../apps/server/src/features/players/players.ts';
import { Contests } from '../../../../apps/server/src/features/contests/store.ts';
import { TOURNAMENT } from '../../../../apps/server/src/features/tournaments/kind.ts';
import { openRooms, Visitor } from '../../../support/rooms.ts';
import { command, enter, takeOut } from '../../../../apps/server/src/features/tournaments/commands.ts';
import { describe } from '../../../../apps/server/src/features/tournaments/describe.ts';
import { createTournament } from '../../../../apps/server/src/features/tournaments/create.ts';
import { Scheduler } from '../../../../apps/server/src/features/contests/scheduler.ts';

/** A started tournament, with real rooms, storage and scheduler, on a clock that the test turns. */
export async function startTournament(names: string[], request: object, leaders = 1) {
  const rooms = await openRooms();
  const { database } = rooms;
  const players = new Players(database, rooms.clock);
  const membership = { isLeader: true };
  const log = { error: ({ err }) => rooms.errors.push(err) };
  const host = (await players.create('Host', false)).player;
  const { header } = createTournament(
    SERVER_CATALOG,
    newTournamentSchema.parse({ game: 'rps', ...request }),
    host,
    rooms.clock.now(),
  );
  let [store, schedulers] = [];
  let reads = 0;

  function boot() {
    store = new Contests(TOURNAMENT, database, rooms.clock, rooms.events);
    const tournaments = new Proxy(store, { get: (target, name) => (reads++, target[name]) });
    const needs = { ...rooms, membership };
    schedulers = Array.from({ length: leaders }, () => new Scheduler(tournaments, needs, log));
  }
  const stop = () => Promise.all(schedulers.map((scheduler) => scheduler.stop()));

  /** Until the scheduler has stopped going to the database. */
  async function settle() {
    for (let before = -1; before !== reads;) {
      before = reads;
      await rooms.settle();
      await Promise.all(schedulers.map((scheduler) => scheduler.process()));
      await rooms.settle();
    }
  }

  async function change(apply) {
    const reply = await store.change(header.id, apply);
    await settle();
    return reply;
  }

  const view = async () => describe(await store.find(header.id));
  async function entrant(name: string) {
    const { player } = await players.create(name, header.players === 'bots');
    const visitor = Object.assign(new Visitor(), { player });
    let actions = 0;
    const self = {
      visitor,
      id: player.id,
      room: undefined,
      pairing: async () => {
        const { rounds, round } = await view();
        return rounds[round - 1].pairings.find((pairing) => pairing.players.includes(player.id));
      },
      line: async () => (await view()).entrants.find(({ playerId }) => playerId === player.id),
      enter: () => change((state) => enter(state, player)),
      withdraw: () => change((state) => takeOut(state, player, player.id)),
      remove: () => change((state) => takeOut(state, host, player.id)),
      async join() {
        self.room = rooms.find((await self.pairing()).roomId);
        return self.room.join(visitor, {});
      },
      throw: (move: string) => self.room.act(visitor, String(actions++), { type: 'throw', move }),
    };
    await self.enter();
    return self;
  }

  boot();
  onTestFinished(stop);
  await store.create(header);
  const entrants = [];
  for (const name of names) entrants.push(await entrant(name));
  const order = (name) => change((state, now) => command(state, name, now));
  await order('start');
  return {
    rooms,
    host,
    entrants,
    membership,
    view,
    order,
    settle,
    async pass(ms: number, step = ms) {
      for (let left = ms; left > 0; left -= step) {
        rooms.clock.advance(Math.min(step, left));
        await settle();
      }
    },
    async crash() {
      await stop();
      await rooms.crash();
      boot();
      await settle();
    },
  };
}
