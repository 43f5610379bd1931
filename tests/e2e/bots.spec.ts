import { Api, Tournaments } from '@fairground/sdk';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { button, expect, expectAccessible, PHONE, test } from './support/fixtures.ts';
import { LAN_NAME, onLan } from './support/lan.ts';

test('a pupil gets from the hall to a playing bot with the page’s files and command alone', async ({
  startArcade,
  visit,
}) => {
  const arcade = await startArcade('--base-path', '/arcade', '--join-code', 'blue cat');
  const page = await visit(`${onLan(arcade.url)}#code=blue+cat`, PHONE);
  await button(page, 'Menu').click();
  await page.getByRole('link', { name: 'Bots', exact: true }).click();
  await expect(page.getByRole('region', { name: 'bot.py' })).toContainText('for line in sys.stdin');
  await page.getByRole('radio', { name: 'TypeScript' }).check();

  const cwd = mkdtempSync(join(tmpdir(), 'fairground-pupil-'));
  for (const file of ['fairground-bot.mjs', 'bot.ts']) {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: `Download ${file}` }).click(),
    ]);
    await download.saveAs(join(cwd, download.suggestedFilename()));
  }
  const name = `Åsa's "$HOME" & co`;
  const nameField = page.getByLabel('Your bot’s name');
  const command = page.getByRole('region', { name: 'Command', exact: true });
  await expect(command).toHaveText('node fairground-bot.mjs --local --game rps -- node bot.ts');
  await expect(nameField).toHaveCount(0);
  await page.getByRole('radio', { name: 'The house' }).check();
  await nameField.fill(name);
  await page.getByRole('radio', { name: 'Windows' }).check();
  await expect(command).toContainText(`--name "Åsa's HOME & co" --game rps -- node bot.ts`);
  await page.getByRole('radio', { name: 'macOS or Linux' }).check();
  await expect(command.getByText("'blue")).toHaveCSS('color', 'rgba(0, 0, 0, 0)');
  await expectAccessible(page);

  // Plain http cannot read the clipboard, but can paste it.
  await button(page, 'Copy the command').click();
  await expect(button(page, 'Copied')).toBeVisible();
  await nameField.fill('');
  await nameField.press('ControlOrMeta+v');
  const pasted = await nameField.inputValue();
  expect(pasted).toContain(`--server ${onLan(arcade.url)} `);
  // Only the test's browser knows the LAN name.
  const shell = ['-c', pasted.replace(LAN_NAME, '127.0.0.1')];
  const env = { ...process.env, XDG_CONFIG_HOME: cwd };
  const { stdout } = await promisify(execFile)('sh', shell, { cwd, env }).finally(() =>
    rmSync(cwd, { recursive: true }),
  );
  expect(stdout).toContain(`Final score: ${name} [bot]`);

  const { token } = (await new Api(arcade.url, undefined, 'blue cat').createPlayer('Teacher')).value;
  const tournaments = new Tournaments(new Api(arcade.url, token, 'blue cat'));
  const { id } = (await tournaments.create({ game: 'disks', format: 'score-attack', players: 'bots' })).value;
  await page.goto(`${onLan(arcade.url)}bots?tournament=${id}`);
  await expect(command).toContainText(new RegExp(`--tournament '?${id}'? -- python3 pilot.py`));
  await expect(page.getByRole('radio', { name: 'TypeScript' })).toHaveCount(0);
  await page.getByRole('radio', { name: 'Live, in the arcade' }).check();
  await expect(command).not.toContainText('--tournament');
  await expect(page.getByText('the command in step 3 is for a practice match')).toBeVisible();

  const duels = (await tournaments.create({ game: 'rps', format: 'knockout', players: 'bots' })).value;
  await page.goto(`${onLan(arcade.url)}bots?tournament=${duels.id}`);
  await page.getByRole('radio', { name: 'TypeScript' }).check();
  await expect(command).toContainText(new RegExp(`--tournament '?${duels.id}'? -- node bot.ts`));
  await page.goto(`${onLan(arcade.url)}bots?tournament=gone`);
  await expect(page.getByText('There is no such tournament.')).toBeVisible();
  await expect(command).not.toContainText('--tournament');
});

test('each game has its starters and a picture of what a bot is sent', async ({ arcade, visit }) => {
  const page = await visit(`${arcade.url}bots`, PHONE);
  await page.getByRole('radio', { name: 'Java', exact: true }).check();
  for (const [title, file, picture] of [
    ['Lucky Vending Machine', 'Guesser.java', /the Keyboard, costs/],
    ['Disk Game', 'Pilot.java', /a hazard, and a wall/],
    ['Asteroids', 'Gunner.java', /radians, clockwise/],
    ['Dragon Caverns', 'Explorer.java', /each hex digit/],
    ['Rock, Paper, Scissors', 'Bot.java', /Three rounds/],
  ] as const) {
    await page.getByRole('radio', { name: title }).check();
    await expect(page.getByRole('region', { name: file })).toContainText('public static void main');
    await expect(page.getByRole('img', { name: picture })).toBeVisible();
  }
  await expectAccessible(page);
});
