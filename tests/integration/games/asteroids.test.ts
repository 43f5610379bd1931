import { Api, Connection, type SnapshotOf } from '@fairground/sdk';
import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import type { Key } from '@fairground/protocol';
import { expect, onTestFinished, test } from 'vitest';
import { pilot } from '../../../packages/games/asteroids/testing/pilot.ts';
import { SCENE } from '../../../packages/games/asteroids/testing/sample.ts';
import { arcadeForFile, getJson } from '../../support/arcades.ts';
import { refusal, signUp, WireClient } from '../../support/wire-client.ts';

const arcade = await arcadeForFile();
const recordOf = (matchId: string) => getJson(`${arcade.url}api/v1/matches/${matchId}`);

test(
  'a scripted pilot clears a wave over a socket, and its record verifies',
  { timeout: 240_000 },
  async () => {
    const connection = new Connection({ url: arcade.url, token: (await signUp(arcade.url, 'Ada')).token });
    onTestFinished(() => connection.close());
    const reply = await connection.create('asteroids');
    const room = reply.ok ? reply.room : expect.unreachable();
    let keys: Key[] = [];
    let steeredAt = 0;
    const cleared = await new Promise<SnapshotOf<'asteroids'>>((resolve) => {
      room.snapshots.add((snapshot) => {
        if (snapshot.game !== 'asteroids') return;
        if (snapshot.view.wave === 2) resolve(snapshot);
        // The seed is the server's, so a pilot can be unlucky. It then plays again.
        else if (snapshot.phase === 'over') void room.rematch();
        else if (Math.abs(snapshot.view.tick - steeredAt) >= 2) {
          steeredAt = snapshot.view.tick;
          room.input((keys = pilot(snapshot.view, 0, keys, true)));
        }
      });
    });
    await room.leave();
    const record = await recordOf(cleared.matchId);
    expect(record.result.scores[0]).toBeGreaterThan(1000);
    expect(verifyRecord(record, GAMES)).toMatchObject({ holds: true });
  },
);

test("a scene's match records the scene but not its author, and verifies with no server", async () => {
  const client = await WireClient.player(arcade.url, 'Ada');
  const stored = await new Api(arcade.url, client.token).createScene({ author: 'Secret Author', ...SCENE });
  const sceneId = stored.ok ? stored.value.id : expect.unreachable();
  const { roomId } = await client.ask('room:create', { game: 'asteroids', options: { sceneId } });
  expect(client.snapshot.view).toMatchObject({ scores: [SCENE.score], lives: [SCENE.lives] });
  await expect.poll(() => client.snapshot.view.tick, { timeout: 20_000 }).toBeGreaterThan(10);
  await client.ask('room:leave', { roomId });

  const record = await recordOf(client.snapshot.matchId);
  expect(record.options).toEqual({ seats: 1, sceneId, scene: SCENE });
  expect(JSON.stringify([record, client.received])).not.toContain('Secret Author');
  expect(verifyRecord(record, GAMES)).toMatchObject({ holds: true });
  record.options.scene.asteroids.pop();
  expect(verifyRecord(record, GAMES)).toMatchObject({ holds: false });
});

test.each(['room:create', 'room:quick'])(
  '%s refuses an unknown scene, and one sent as options',
  async (event) => {
    const client = await WireClient.player(arcade.url, 'Ada');
    const ask = (options: object) => client.ask(event, { game: 'asteroids', options });
    expect(await ask({ sceneId: 'nothing' })).toMatchObject(refusal('scene_not_found'));
    for (const options of [{ scene: SCENE }, { sceneId: 'nothing', scene: SCENE }, { sceneId: 7 }]) {
      expect(await ask(options)).toMatchObject(refusal('invalid_options'));
    }
  },
);
