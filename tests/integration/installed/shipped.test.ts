import { join } from 'node:path';
import { expect, test } from 'vitest';
import { arcadeForTest } from '../../support/arcades.ts';
import { runCommand } from '../../support/command.ts';
import { folderForFile } from '../../support/folder.ts';
import { newGame, pack, SHIPPED, upload } from '../../support/games.ts';
import { players } from '../../support/play.ts';
import { AS_HOST } from '../../support/school.ts';
import { expectHiddenFleets } from '../../support/sea-battle.ts';
import { signUp, WireClient } from '../../support/wire-client.ts';

const parent = folderForFile();

test.each(['breakout', 'sea-battle'])('%s passes the whole check, with no notes on its rules', async (id) => {
  const { code, stdout } = await runCommand(['game', 'check', join(SHIPPED, `${id}.fgame`)]);
  expect([code, stdout]).toEqual([0, expect.not.stringMatching(/stuck|came to an end/)]);
});

test('no event or route shows a Sea Battle fleet to the opponent or a spectator before the end', async () => {
  const { url } = await arcadeForTest(...AS_HOST);
  await expectHiddenFleets(url, url);
});

test("a real-time game's private view reaches its seat with every frame, and is in no other frame", async () => {
  const { url } = await arcadeForTest(...AS_HOST);
  const folder = await newGame(
    parent,
    'stars',
    'realtime',
    ['  view: fieldSchema', '  private: z.object({ secret: z.string() }), view: fieldSchema'],
    [
      '  scoreboard:',
      '  privateView: ({ tick }, seat) => ({ secret: `seat ${seat} at ${tick}` }), scoreboard:',
    ],
  );
  await upload(url, (await pack(folder)).bytes);
  const [ann] = await players(url, 'Ann');
  const bob = await WireClient.connect(url, {
    token: (await signUp(url, 'Bob')).token,
    format: 'compact',
    sparse: true,
  });
  const watcher = await WireClient.connect(url, { format: 'compact' });
  const { roomId } = await ann.ask('room:create', { game: 'stars', options: { seats: 2 } });
  await watcher.ask('room:watch', { roomId });
  await bob.ask('room:join', { roomId });
  await expect.poll(() => watcher.all('frame').length).toBeGreaterThan(10);
  for (const [seat, client] of [ann, bob].entries()) {
    const played = client.all('snapshot').filter(({ phase }) => phase === 'playing');
    expect(played.length).toBeGreaterThan(3);
    for (const { private: own, view } of played)
      expect(own).toEqual({ secret: `seat ${seat} at ${view.tick}` });
  }
  expect(watcher.all('snapshot')).toEqual([]);
  expect(watcher.all('frame').map(atob).join()).not.toContain('secret');
});
