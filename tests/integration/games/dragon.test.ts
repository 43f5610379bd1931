import { Api, Connection, type Room, type SnapshotOf } from '@fairground/sdk';
import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { TICKS_PER_SECOND, type FinishedRecord, type Format } from '@fairground/protocol';
import { afterAll, beforeAll, expect, test, type TestContext } from 'vitest';
import { centreOf } from '../../../packages/games/dragon/rules/rock.ts';
import { dragonRules } from '../../../packages/games/dragon/rules/index.ts';
import { Navigator } from '../../../packages/games/dragon/testing/pilot.ts';
import { TUNING } from '../../../packages/games/dragon/rules/tuning.ts';
import { ArcadeProcess } from '../../support/arcade-process.ts';
import { must } from '../../support/must.ts';

type Caverns = SnapshotOf<'dragon'>;
const SLOW = 60_000;

let arcade: ArcadeProcess;
beforeAll(async () => void (arcade = await ArcadeProcess.start()));
afterAll(() => arcade.dispose());

const latest = (room: Room) => room.snapshot as Caverns;
const until = async (room: Room, holds: (snapshot: Caverns) => unknown) =>
  (await room.until((snapshot) => Boolean(holds(snapshot as Caverns)))) as Caverns;
async function connect({ onTestFinished }: TestContext, format?: Format) {
  const signedUp = await new Api(arcade.url).createPlayer('Ada');
  const token = signedUp.ok ? signedUp.value.token : expect.unreachable();
  const connection = new Connection({ url: arcade.url, token, format });
  onTestFinished(() => connection.close());
  return connection;
}

async function recordOf(matchId: string) {
  const reply = await new Api(arcade.url).match(matchId);
  return reply.ok ? (reply.value as FinishedRecord) : expect.unreachable();
}

test.concurrent(
  'no snapshot, frame or record holds an egg before a dragon comes near it',
  async (context) => {
    const room = must(await (await connect(context)).create('dragon', {})).room;
    const json = must(await (await connect(context, 'json')).watch(room.id)).room;
    const streams = [room, json].map((source) => {
      const seen = [latest(source)];
      source.snapshots.add((snapshot) => seen.push(snapshot as Caverns));
      return seen;
    });
    const { view: first, stage, matchId } = latest(room);
    const [home] = first.entities;
    const navigator = new Navigator(stage.map);
    const { air } = navigator;
    const goal = centreOf(air, home.y < first.height / 2 ? air.rock.lastIndexOf(0) : air.rock.indexOf(0));
    room.snapshots.add(() => room.input(navigator.keysTo(latest(room).view.entities[0], goal)));
    await until(room, ({ view }) => view.tick > 150 && view.nests.length > first.nests.length);
    expect(await recordOf(matchId)).not.toHaveProperty('layoutSeed');

    const late = must(await (await connect(context)).watch(room.id)).room;
    const charted = ({ explored }: Caverns['view']) => explored.map(({ sectors }) => sectors);
    expect(charted(latest(late).view)).not.toEqual(charted(first));
    await room.leave();
    await until(json, ({ result }) => result);

    const record = await recordOf(matchId);
    expect(verifyRecord(record, GAMES)).toMatchObject({ holds: true });
    const { eggs } = dragonRules.setup({
      ...record,
      options: latest(room).options,
      tuning: TUNING,
      players: 1,
    });
    for (const seen of streams) {
      const near = new Set<object>();
      for (const [index, { view }] of seen.entries()) {
        // It may have been nearer at some tick since the last snapshot.
        const unseenWay =
          (TUNING.flightSpeed * (view.tick - (seen[index - 1]?.view.tick ?? 0))) / TICKS_PER_SECOND;
        const [dragon] = view.entities;
        for (const egg of eggs)
          if (Math.hypot(egg.x - dragon.x, egg.y - dragon.y) < stage.sight + unseenWay + 1) near.add(egg);
        const places = [...view.entities, ...view.nests, ...view.events];
        const shown = eggs.filter((egg) => places.some(({ x, y }) => x === egg.x && y === egg.y));
        expect(shown).toHaveLength(view.nests.length);
        expect(shown.filter((egg) => !near.has(egg))).toEqual([]);
      }
      expect(near.size).toBeLessThan(eggs.length);
    }
  },
  SLOW,
);

test.concurrent(
  'restart keeps the cavern once every dragon has asked, and the daily cavern is shared',
  async (context) => {
    const ann = must(await (await connect(context)).create('dragon', { seats: 2 })).room;
    const bob = must(await (await connect(context)).join(ann.id)).room;
    const before = await until(ann, ({ view }) => view.tick > 0);
    await ann.act({ type: 'restart' });
    expect(latest(ann)).toMatchObject({
      matchId: before.matchId,
      seats: [{ ready: true }, { ready: false }],
    });
    await bob.act({ type: 'restart' });
    const after = latest(bob);
    expect(after.matchId).not.toBe(before.matchId);
    expect([after.view.tick, after.stage, after.view.nests]).toEqual([0, before.stage, before.view.nests]);
    expect(verifyRecord(await recordOf(before.matchId), GAMES)).toMatchObject({ holds: true });

    const [one, two] = await Promise.all([connect(context), connect(context)]);
    const dailies = await Promise.all(
      [one, two].map((player) => player.create('dragon', { cavern: 'daily' })),
    );
    const [first, second] = dailies.map((reply) => latest(must(reply).room).stage);
    expect(first).toEqual(second);
    expect(first).not.toEqual(before.stage);
  },
  SLOW,
);
