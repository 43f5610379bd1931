import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { arcadeForTest } from '../../support/arcades.ts';
import { readMetrics } from '../../support/metrics.ts';
import { WireClient } from '../../support/wire-client.ts';
import { Metrics } from '../../../apps/server/src/common/metrics.ts';

test('/metrics follows play, and holds nothing that a visitor chose or must keep secret', async () => {
  const { url, linePort } = await arcadeForTest('--base-path', '/arcade/');
  const read = async () => (await readMetrics(url)).values;
  expect(await read()).toMatchObject({
    'fairground_rooms{game="rps"}': 0,
    'fairground_sockets{port="web"}': 0,
    fairground_commit_seconds_count: 0,
    fairground_tick_lateness_seconds_count: 0,
  });

  const ann = await WireClient.player(url, 'Annabel');
  const { roomId } = await ann.ask('room:create', { game: 'rps', visibility: 'unlisted' });
  await ann.throw(roomId, 'rock');
  await ann.ask('room:create', { game: 'disks' });
  await ann.ask('made-up-event', {});
  await ann.throw('nowhere', 'rock');
  await expect(WireClient.connect(url, { token: 'made-up-token' })).rejects.toBeDefined();
  await fetch(`${url}api/v1/made-up-route/${roomId}`);
  const line = connect(linePort, '127.0.0.1');
  line.write('Bo\n');
  await once(line, 'data');
  await expect.poll(async () => (await read()).fairground_tick_lateness_seconds_count).toBeGreaterThan(0);

  const { text, values } = await readMetrics(new URL('/', url).href);
  expect(values).toMatchObject({
    'fairground_rooms{game="rps"}': 2,
    'fairground_rooms{game="disks"}': 1,
    'fairground_sockets{port="web"}': 1,
    'fairground_sockets{port="line"}': 1,
    'fairground_refusals_total{via="socket",code="unknown_event"}': 1,
    'fairground_refusals_total{via="socket",code="room_not_found"}': 1,
    'fairground_refusals_total{via="socket",code="invalid_token"}': 1,
    'fairground_refusals_total{via="http",code="not_found"}': 1,
    fairground_commit_failures_total: 0,
  });
  expect(values.fairground_commit_seconds_count).toBeGreaterThanOrEqual(4);
  expect(values['fairground_sent_bytes_total{port="web"}']).toBeGreaterThan(
    JSON.stringify(ann.snapshot).length,
  );
  expect(values.process_resident_memory_bytes).toBeGreaterThan(0);
  const page = readFileSync(new URL('../../../docs/reference/metrics.md', import.meta.url), 'utf8');
  for (const [, name] of text.matchAll(/^# TYPE (fairground_\w+)/gm)) expect(page).toContain(`\`${name}\``);
  expect(text).not.toMatch(new RegExp(`${roomId}|${ann.token}|Annabel|made-up`));

  line.destroy();
  await expect.poll(read).toMatchObject({
    'fairground_sockets{port="line"}': 0,
    'fairground_received_bytes_total{port="line"}': 'Bo\n'.length,
    'fairground_sent_bytes_total{port="line"}': 'Hello, Bo\n'.length,
  });
});

test('tick lateness is summed up for the admin page', async () => {
  const metrics = new Metrics(() => ({ games: [], sockets: 0 }));
  expect(await metrics.tickLateness()).toBeNull();
  for (const lateMs of [1, 3, 16.5, 19.5]) metrics.ticked(lateMs);
  expect(await metrics.tickLateness()).toEqual({ meanLateMs: expect.closeTo(10), lateShare: 0.25 });
});
