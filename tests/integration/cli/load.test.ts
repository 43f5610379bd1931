import { Api } from '@fairground/sdk';
import { expect, test } from 'vitest';
import { arcadeForFile } from '../../support/arcades.ts';
import { runCommand, RunningCommand } from '../../support/command.ts';

const { url } = await arcadeForFile('--join-code', 'sesame');
const load = (...flags: string[]) => ['load', '--server', url, '--join-code', 'sesame', ...flags];

async function openRooms() {
  const metrics = await (await fetch(`${url}metrics`)).text();
  const counts = [...metrics.matchAll(/^fairground_rooms\{.*\} (\d+)/gm)];
  expect(counts).not.toEqual([]);
  return counts.reduce((sum, [, count]) => sum + Number(count), 0);
}

test('a mixed load is measured until Ctrl-C, stays out of the hall, and leaves no room behind', async () => {
  const mix = ['--games', 'Asteroids:2, rps vending,disks,dragon', '--players', '10', '--seats', '2'];
  const command = new RunningCommand(load(...mix, '--spectators', '300', '--duration', '5 min', '--json'));
  await expect.poll(() => command.stderr).toMatch(/10 players and 300 spectators in 6 rooms/);
  expect(await openRooms()).toBe(6);
  expect((await new Api(url, undefined, 'sesame').rooms()).value.rooms).toEqual([]);
  await expect.poll(() => command.stderr).toMatch(/\d+ of 300 s: .* frames a second, 0 errors/);
  command.child.kill('SIGINT');

  const { code, stdout } = await command.exit();
  const report = JSON.parse(stdout);
  expect({ code, ...report }).toMatchObject({ code: 0, rooms: 6, players: 10, spectators: 300, resyncs: 0 });
  expect(report.errors).toEqual({});
  // Fifty to a room are a crowd.
  expect(report.perSecond.frames).toBeGreaterThan(report.perSecond.packets);
  for (const rate of [...Object.values(report.perSecond), report.ticksPerSecond])
    expect(rate).toBeGreaterThan(0);
  for (const name of ['actionAck', 'roundTrip', 'inputToFrame', 'playerFrameGap', 'spectatorFrameGap']) {
    const { p50, p90, p99, max } = report.latencyMs[name];
    expect([0, p50, p90, p99, max]).toEqual([0, p50, p90, p99, max].toSorted((a, b) => a - b));
  }
  expect(await openRooms()).toBe(0);
});

test('a run ends by itself, and prints a table', async () => {
  const { code, stdout } = await runCommand(
    load('--games', 'rps', '--players', '1', '--rate', '50', '--duration', '1s'),
  );
  expect(stdout).toMatch(
    /^1 player and 0 spectators in 1 room, .*p99.*Action to ack( +[\d.,]+){5}.*Errors: none\n$/s,
  );
  expect(code).toBe(0);
});

test.each([
  [['--players', '0'], /--players.*from 1 to 10,000/],
  [['--spectators', 'many'], /--spectators.*from 0 to 20,000/],
  [['--duration', '2h'], /--duration.*1s to 60m/],
  [['--games', 'rps,chess'], /--games.*Choose from rps, vending/],
  [['--join-code', 'wrong'], /not the join code.*--join-code/],
])('%j is refused in one line', async (flags, message) => {
  const { code, stdout, stderr } = await runCommand(load(...flags));
  expect({ code, stdout, lines: stderr.trim().split('\n') }).toEqual({
    code: 1,
    stdout: '',
    lines: [expect.stringMatching(message)],
  });
});
