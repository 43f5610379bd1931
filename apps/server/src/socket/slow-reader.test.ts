import { expect, test } from 'vitest';
import { arcadeForTest } from '../../../../testing/arcades.ts';
import { WireClient } from '../../../../testing/wire-client.ts';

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
