import { expect, test } from 'vitest';
import { arcadeForTest } from '../../support/arcades.ts';
import { WireClient } from '../../support/wire-client.ts';

const BATCH = 50;
/** Their snapshots come to about 17 MB, well over what the system buffers for a socket. */
const PRESSES = 18_000;

test('a spectator who stops reading is skipped, while others get everything, and catches up afterwards', async () => {
  const { url } = await arcadeForTest('--no-rate-limit');
  const [ann, stalled] = [await WireClient.player(url, '語'.repeat(40)), await WireClient.connect(url)];
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  await stalled.ask('room:watch', { roomId });
  const { ws } = stalled.socket.io.engine.transport;
  ws.pause();
  // It still says that it is alive, so that the test does not race the heartbeat.
  const stayAlive = () => ws.send('3');

  for (let sent = 0; sent < PRESSES; sent += BATCH) {
    stayAlive();
    const press = (_, n) =>
      ann.ask('room:act', { roomId, id: `${sent + n}`, action: { type: 'press', move: 'rock' } });
    await Promise.all(Array.from({ length: BATCH }, press));
  }
  expect(ann.all('snapshot').length).toBeGreaterThan(PRESSES);
  ws.resume();
  await expect.poll(() => stalled.snapshot).toEqual(ann.snapshot);
  expect(stalled.all('snapshot').length).toBeLessThan(PRESSES * 0.75);
});

test('a client that asks and never reads is cut off', async () => {
  const { url } = await arcadeForTest('--no-rate-limit');
  const [ann, greedy] = [await WireClient.player(url, 'Ann'), await WireClient.connect(url)];
  const rooms = await Promise.all(
    Array.from({ length: BATCH }, () => ann.ask('room:create', { game: 'rps' })),
  );
  await greedy.ask('room:watch', rooms[0]);
  const spectators = () =>
    ann.all('snapshot').findLast(({ roomId }) => roomId === rooms[0].roomId).spectators;
  await expect.poll(spectators).toBe(1);
  greedy.socket.io.engine.transport.ws.pause();
  for (let asked = 0; asked < 2000; asked++) void greedy.ask('hall:watch');
  // Sooner than its missed heartbeat would close it.
  await expect.poll(spectators, { timeout: 12_000 }).toBe(0);
});
