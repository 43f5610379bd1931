import { CATALOG } from '@fairground/games/catalog.ts';
import { MOVES } from '@fairground/sdk';
import { randomInt } from 'node:crypto';
import type { LoadClient } from '../../../apps/cli/src/load/client.ts';
import { forEachLimited, LoadGenerator, upTo } from '../../../apps/cli/src/load/generator.ts';
import { LIMITS, randomId, type JsonObject } from '../../../packages/protocol/src/index.ts';
import { must } from '../../../tests/support/must.ts';
import { planFor } from '../side.ts';
import { connectRaw, upgrade, watchAsJson } from '../stalled-reader.ts';
import type { Case, Visitors } from './visitors.ts';

const SEATS = LIMITS.seatsPerPlayer;
const EXPERT = { opponent: 'expert' };
const READY_MS = 2000;
const REJOIN_MS = 250;

interface Owner {
  token: string;
  client: LoadClient;
  roomIds: string[];
}

/** A new player asks for so many rooms, and keeps those that are granted. */
async function openRooms(
  visitors: Visitors,
  count: number,
  game: string,
  options?: JsonObject,
): Promise<Owner> {
  const { token } = await visitors.signUp();
  const client = visitors.connect({ token });
  const roomIds: string[] = [];
  for (let asked = 0; asked < count; asked++) {
    const reply = await client.enter('room:create', { game, options });
    if (reply.ok) roomIds.push(reply.roomId);
    else visitors.stats.fail(reply.error.code);
    visitors.count('rooms opened', Number(reply.ok));
  }
  return { token, client, roomIds };
}

function act(client: LoadClient, roomId: string, action: JsonObject): Promise<boolean> {
  return client.ask('room:act', { roomId, id: randomId(), action });
}

function throwIn(client: LoadClient, roomId: string): Promise<boolean> {
  return act(client, roomId, { type: 'throw', move: MOVES[randomInt(MOVES.length)] ?? 'rock' });
}

export const expertRooms: Case = {
  title: 'Expert rooms, opened and abandoned',
  seconds: 20,
  setUp: () => ({
    run: (visitors) =>
      visitors.loop(1, async () => {
        const { client, roomIds } = await openRooms(visitors, visitors.scaled(SEATS), 'rps', EXPERT);
        await Promise.all(roomIds.map((roomId) => throwIn(client, roomId)));
        client.link.end({ state: 'closed' });
      }),
  }),
};

export const asteroidsRooms: Case = {
  title: '1,000 and then 2,000 Asteroids rooms',
  seconds: 20,
  setUp: () => ({
    run(visitors) {
      const openThousand = (): Promise<unknown> =>
        Promise.all(upTo(visitors.scaled(1000 / SEATS)).map(() => openRooms(visitors, SEATS, 'asteroids')));
      return Promise.all([openThousand(), visitors.sleep(10_000).then(openThousand)]);
    },
  }),
};

export const longExpertMatches: Case = {
  title: 'A throw in 50 long expert matches, after a restart',
  seconds: 25,
  async setUp(before) {
    const { token, client, roomIds } = await openRooms(before, before.scaled(SEATS), 'rps', EXPERT);
    for (let round = 0; round < 2000; round++) await Promise.all(roomIds.map((id) => throwIn(client, id)));
    return {
      run(visitors) {
        const client = visitors.connect({ token });
        return Promise.all(
          roomIds.map(async (roomId) => {
            await visitors.insist(() => client.enter('room:join', { roomId, rejoin: true }));
            // The last rooms are ready after an answer is given up for lost. The SDK sends it again, and so does this.
            const request = { roomId, id: randomId(), action: { type: 'throw', move: 'rock' } };
            let reply = await client.link.request('room:act', request);
            if (!reply.ok && reply.error.code === 'offline')
              reply = await client.link.request('room:act', request);
            if (reply.ok) visitors.count('throws');
            else visitors.stats.fail(reply.error.code);
          }),
        );
      },
    };
  },
};

export const dragonRestarts: Case = {
  title: 'One socket restarts 50 Dragon rooms',
  seconds: 10,
  setUp: () => ({
    async run(visitors) {
      const { client, roomIds } = await openRooms(visitors, visitors.scaled(SEATS), 'dragon');
      await visitors.loop(1, () => {
        for (const roomId of roomIds)
          void act(client, roomId, { type: 'restart' }).then((ok) => visitors.count('restarts', Number(ok)));
        return visitors.sleep(1000 / (LIMITS.realtimeActionsPerSecond - 1));
      });
    },
  }),
};

export const manyOpenRooms: Case = {
  title: 'A start with 5,000 open rooms',
  seconds: 10,
  async setUp(before) {
    let last = { token: '', roomId: '' };
    await forEachLimited(upTo(before.scaled(5000 / SEATS)), async () => {
      const { token } = await before.signUp();
      const client = before.connect({ token });
      for (const seat of upTo(SEATS)) {
        const game = CATALOG.ids[seat % CATALOG.ids.length] ?? '';
        const { roomId } = await before.insist(() => client.enter('room:create', { game }));
        await client.ask('room:detach', { roomId });
        last = { token, roomId };
      }
    });
    return {
      async first(visitors, readyMs) {
        const from = performance.now();
        must(
          await visitors
            .connect({ token: last.token })
            .enter('room:join', { roomId: last.roomId, rejoin: true }),
        );
        return [
          { what: 'ready after', value: readyMs, unit: 'ms', target: READY_MS },
          {
            what: 'then a room is rejoined in',
            value: performance.now() - from,
            unit: 'ms',
            target: REJOIN_MS,
          },
        ];
      },
    };
  },
};

export const jsonWatchers: Case = {
  title: '100 sockets watch 100 rooms each, as JSON',
  seconds: 10,
  setUp: () => ({
    async run(visitors) {
      const owners = await Promise.all(upTo(2).map(() => openRooms(visitors, SEATS, 'asteroids')));
      const roomIds = owners.flatMap((owner) => owner.roomIds);
      // They parse nothing, since a reader that falls behind is sent less.
      await Promise.all(
        upTo(visitors.scaled(100)).map(async () => {
          const socket = await upgrade(visitors.url);
          visitors.onLeave(() => socket.destroy());
          socket.on('error', () => visitors.count('sockets cut off'));
          socket.on('data', (chunk: Buffer) => {
            visitors.countRefusals(chunk);
            visitors.count('MB read', chunk.length / 1e6);
          });
          await watchAsJson(socket, roomIds);
        }),
      );
    },
  }),
};

export const franticKeys: Case = {
  title: 'As many Disk Games as are granted, whose keys change 30 times a second',
  seconds: 15,
  setUp: () => ({
    async run(visitors) {
      const owners = await Promise.all(upTo(visitors.scaled(18)).map(() => openRooms(visitors, 12, 'disks')));
      await visitors.loop(1, (turn) => {
        for (const { client, roomIds } of owners)
          for (const roomId of roomIds)
            client.link.socket.emit('room:input', { roomId, keys: [turn % 2 ? 'left' : 'right'] });
        return visitors.sleep(1000 / 30);
      });
    },
  }),
};

export const packetFlood: Case = {
  title: '100 sockets send 450 requests a second each, and come back when they are cut off',
  seconds: 15,
  setUp: () => ({
    run: (visitors) =>
      visitors.loop(visitors.scaled(100), async () => {
        const socket = await upgrade(visitors.url);
        socket.on('error', () => socket.destroy()).on('end', () => socket.destroy());
        const send = await connectRaw(socket);
        while (!socket.destroyed) {
          socket.cork();
          for (const ack of upTo(45)) send(`42${ack}["latency",{}]`);
          socket.uncork();
          await visitors.sleep(100).catch(() => socket.destroy());
        }
        visitors.count('sockets cut off');
        await visitors.sleep(1000);
      }),
  }),
};

export const pupils: Case = {
  title: '300 pupils play every game',
  seconds: 20,
  ordinary: true,
  setUp: () => ({
    async run(visitors) {
      const generator = new LoadGenerator(
        planFor(visitors, { games: CATALOG.ids, players: visitors.scaled(300) }),
      );
      generator.stats = visitors.stats;
      await generator.start().finally(() => visitors.onLeave(() => generator.stop()));
      visitors.count('playing', generator.entered);
    },
  }),
};
