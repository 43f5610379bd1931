// Records a moment of a game on the built server, to pin how its replays are stored. A released one is never written again.
import { Api, Connection } from '@fairground/sdk';
import { mkdirSync, writeFileSync } from 'node:fs';
import { goldenFolder } from '../packages/games/testing/golden.ts';
import { rulesFor } from '../packages/games/testing/rules-for.ts';
import { loadSample } from '../packages/games/testing/sample.ts';
import { ArcadeProcess } from '../tests/support/arcade-process.ts';

const TURNS = 8;

if (!process.argv[2]) throw new Error('Usage: npm run golden:replay -- GAME');
const game = rulesFor(process.argv[2]);

const arcade = await ArcadeProcess.start();
const api = new Api(arcade.url);
const connection = new Connection({
  url: arcade.url,
  token: (await api.createPlayer('Pilot', true)).value.token,
});
const { room } = await connection.create(game.id);
const { player } = await loadSample(game.id);
await room.until(({ phase }) => phase === 'playing');
for (let turn = 0; turn < TURNS; turn++) {
  const { view, stage } = room.snapshot;
  const play = player({ view, stage, seat: 0, random: () => 0.75 });
  if (play?.action) await room.act(play.action);
  if (play?.keys) room.input(play.keys);
  if (game.realtime) await room.until((next) => next.view.tick > view.tick + 3);
}
await room.leave();

const { matchId, view } = room.snapshot;
const index = (await api.replayIndex(matchId)).value;
const segments = await Promise.all(
  index.segments.map(async ({ id }) => (await api.replaySegment(matchId, id)).value),
);
mkdirSync(goldenFolder(game.id), { recursive: true });
writeFileSync(
  new URL(`replay-v${game.version}.golden.json`, goldenFolder(game.id)),
  `${JSON.stringify({ index, segments, view })}\n`,
);
connection.close();
await arcade.dispose();
