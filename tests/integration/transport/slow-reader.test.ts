import { LIMITS } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { arcadeForTest, smallArcadeForTest } from '../../support/arcades.ts';
import { readMetrics } from '../../support/metrics.ts';
import { WireClient } from '../../support/wire-client.ts';

const BATCH = 20;
const ROOMS = 50;
const PRESSES = 5 * LIMITS.backlogPackets;

/**
 * A client that reads by long polling, so that it can stop reading at once. A WebSocket would first have to fill the
 * kernel's buffers, whose size differs between machines.
 */
async function pollingClient(url: string) {
  const client = await WireClient.connect(url, {}, { transports: ['polling'] });
  const { transport } = client.socket.io.engine;
  return Object.assign(client, {
    stopReading: () => void (transport.doPoll = () => {}),
    readAgain() {
      delete transport.doPoll;
      transport.doPoll();
    },
  });
}

test('a spectator who stops reading is skipped, while others get everything, and catches up afterwards', async () => {
  const { url } = await arcadeForTest('--no-rate-limit');
  const [ann, stalled] = [await WireClient.player(url, 'Ann'), await pollingClient(url)];
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  await stalled.ask('room:watch', { roomId });
  stalled.stopReading();

  for (let sent = 0; sent < PRESSES; sent += BATCH) {
    const press = (_, n) =>
      ann.ask('room:act', { roomId, id: `${sent + n}`, action: { type: 'press', move: 'rock' } });
    await Promise.all(Array.from({ length: BATCH }, press));
  }
  expect(ann.all('snapshot').length).toBeGreaterThan(PRESSES);
  stalled.readAgain();
  await expect.poll(() => stalled.snapshot).toEqual(ann.snapshot);
  expect(stalled.all('snapshot').length).toBeLessThan(PRESSES * 0.75);
});

test('a client that asks and never reads is cut off', async () => {
  const { url } = await arcadeForTest('--no-rate-limit');
  const [ann, greedy] = [await WireClient.player(url, 'Ann'), await pollingClient(url)];
  const rooms = await Promise.all(
    Array.from({ length: ROOMS }, () => ann.ask('room:create', { game: 'rps' })),
  );
  await greedy.ask('room:watch', rooms[0]);
  const spectators = () =>
    ann.all('snapshot').findLast(({ roomId }) => roomId === rooms[0].roomId).spectators;
  await expect.poll(spectators).toBe(1);
  greedy.stopReading();
  for (let asked = 0; asked < 2000; asked++) void greedy.ask('hall:watch');
  // Sooner than its missed heartbeat would close it.
  await expect.poll(spectators, { timeout: 12_000 }).toBe(0);
});

test('sockets that are each within their limit are dropped once together they hold too much', async () => {
  const { url } = await smallArcadeForTest('--no-rate-limit');
  const ann = await WireClient.player(url, 'Ann');
  const rooms = await Promise.all(
    Array.from({ length: ROOMS }, () => ann.ask('room:create', { game: 'rps' })),
  );
  await ann.ask('hall:watch');
  const asks = Math.ceil(LIMITS.backlogBytes / 4 / JSON.stringify(ann.all('hall')[0]).length);
  const stalled = await Promise.all(Array.from({ length: 4 }, () => pollingClient(url)));
  for (const client of stalled) {
    client.stopReading();
    for (let asked = 0; asked < asks; asked++) void client.ask('hall:watch');
  }
  const sockets = async () => (await readMetrics(url)).values['fairground_sockets{port="web"}'];
  // Sooner than their missed heartbeats would close them.
  await expect.poll(sockets, { timeout: 12_000 }).toBeLessThan(1 + stalled.length);
  expect(await ann.throw(rooms[0].roomId, 'rock')).toMatchObject({ ok: true });
});
