import { afterEach, beforeEach, expect, test } from 'vitest';
import { ArcadeProcess } from '../../support/arcade-process.ts';
import { runCommand, RunningCommand } from '../../support/command.ts';

let arcade: ArcadeProcess;
beforeEach(async () => void (arcade = await ArcadeProcess.start()));
afterEach(() => arcade.dispose());

async function startPlayer() {
  const player = new RunningCommand(['rps', '--server', arcade.url, '--name', 'Ann']);
  return { player, link: await player.sees(/watch at (\S+)\n/) };
}

test('a room chosen from the list is followed until it closes, with the scores that its player sees', async () => {
  const { player } = await startPlayer();
  const watcher = new RunningCommand(['watch', '--server', arcade.url]);
  watcher.type('7', ' 1 ');
  await watcher.sees(/Playing/);
  player.child.stdin.end('rock\npaper\n');

  const [played, watched] = await Promise.all([player.exit(), watcher.exit()]);
  expect(watched.code).toBe(0);
  expect(watched.stdout).toMatch(/\(1\) \w+ +Rock, Paper, Scissors: Ann 0.*"7" is not in the list/s);
  const scores = /(Score|Final score|Record): .*/g;
  expect(watched.stdout.match(scores)).toHaveLength(4);
  expect(watched.stdout.match(scores)).toEqual(played.stdout.match(scores));
  expect(watched.stdout.match(/Checked/g)).toHaveLength(2);
  expect(watched.stdout).toMatch(/closed\.\n$/);
});

test('a link is enough, and the end of input stops the watch', async () => {
  const { player, link } = await startPlayer();
  player.type('rock');
  await player.sees(/Round 1/);
  expect(await runCommand(['watch', link])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Round 1: Ann throws ROCK.*Stopped watching\.\n$/s),
  });
});

test('an empty hall and an unknown room each say so', async () => {
  expect(await runCommand(['watch', '--server', arcade.url])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Nobody is playing'),
  });
  expect(await runCommand(['watch', `${arcade.url}rooms/nope`])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^There is no such room.*\n$/),
  });
});
