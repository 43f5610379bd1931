import { expect, onTestFinished, test } from 'vitest';
import { startCluster } from '../support/cluster.ts';
import { freshDatabaseUrl } from '../support/engine.ts';
import { players, reconnect, shows } from '../support/play.ts';
import { AS_HOST } from '../support/school.ts';
import { expectHiddenFleets } from '../support/sea-battle.ts';

test('a game that one node installs is played on both, keeps its secrets across them, and outlives its node', async () => {
  const cluster = await startCluster(await freshDatabaseUrl(), 2, ...AS_HOST);
  onTestFinished(() => cluster.dispose());
  const [east, west] = cluster.nodes;
  await expectHiddenFleets(east.url, west.url);

  const [cy] = await players(east.url, 'Cy');
  const { roomId } = await cy.ask('room:create', { game: 'sea-battle' });
  await cy.act(roomId, { type: 'shuffle' });
  await east.kill();
  const back = await reconnect(west.url, cy);
  await expect.poll(() => back.ask('room:join', { roomId })).toMatchObject({ ok: true });
  await shows(back, { private: cy.snapshot.private });
});
