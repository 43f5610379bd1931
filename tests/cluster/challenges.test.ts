import { expect, onTestFinished, test } from 'vitest';
import { call } from '../support/admin.ts';
import { connectBot, playAttempt, setChallenge } from '../support/challenges.ts';
import { startCluster } from '../support/cluster.ts';
import { freshDatabaseUrl } from '../support/engine.ts';
import { coded } from '../support/school.ts';
import { signUp, WireClient } from '../support/wire-client.ts';

test('an attempt moves between nodes and outlives one, and no move is taken back', async () => {
  const cluster = await startCluster(await freshDatabaseUrl(), 2);
  onTestFinished(() => cluster.dispose());
  const [east, west] = cluster.nodes;
  const { token } = await signUp(east.url, 'Teacher');
  const { id } = await setChallenge(east.url, token, { game: 'rps', matches: 1 });
  const throwing = (move) => () => ({ action: { type: 'throw', move } });

  const first = await connectBot(west.url, 'Ada');
  await playAttempt(first, id, throwing('rock'), 20);
  await playAttempt(await WireClient.connect(east.url, { token: first.token }), id, throwing('paper'), 50);
  const late = await first.ask('attempt:step', { match: 0, step: 20, ...throwing('rock')() });
  expect(late).toMatchObject(coded('attempt_moved'));
  await east.kill();
  const [{ matchId }] = (await playAttempt(first, id, throwing('scissors'))).marks;

  await call(west.url, `POST challenges/${id}/close`, undefined, token);
  const { log } = await call(west.url, `GET matches/${matchId}`, undefined, '');
  const moves = log.filter(({ seat, action }) => action && seat === 0).map(({ action }) => action.move);
  expect(moves).toEqual([
    ...Array(20).fill('rock'),
    ...Array(30).fill('paper'),
    ...Array(50).fill('scissors'),
  ]);
  const marks = async () => (await call(west.url, `GET challenges/${id}/marks`, undefined, token)).marks;
  await expect.poll(marks).toMatchObject([{ name: 'Ada', attempts: 1, verified: true }]);
});
