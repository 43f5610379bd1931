import { Api, Connection } from '@fairground/sdk';
import { randomScene } from '@fairground/games/asteroids/scene/index.ts';
import { call } from '../support/admin.ts';
import { SMALL_HEAP } from '../support/arcade-process.ts';
import { must } from '../support/must.ts';
import { button, expect, expectAccessible, PHONE, startMode } from './support/fixtures.ts';
import { onLan } from './support/lan.ts';
import { finishRanked, test } from './support/players.ts';

test('a teacher on a phone closes a room, deals with a name, a scene, a score and a player, and finds it all in the log', async ({
  visit,
  startArcade,
  play,
}) => {
  const arcade = await startArcade('--admin-token', 'staff only', '--base-path', '/arcade/');
  const { token } = must(await new Api(arcade.url).createPlayer('<b>Rüde</b>')).value;
  must(await new Api(arcade.url, token).createScene(randomScene('Painter')));
  await finishRanked(await play(arcade, { token }, 'vending'));
  const pupil = await visit(`${onLan(arcade.url)}play/rps`);
  await startMode(pupil, 'Play the house', 'Ann');

  const page = await visit(`${onLan(arcade.url)}admin`, PHONE);
  const open = (tab) => page.getByRole('link', { name: tab, exact: true }).click();
  const row = (text) => page.getByRole('listitem').filter({ hasText: text });
  const order = async (text, action, confirmation) => {
    await row(text).getByRole('button', { name: action }).click();
    await button(page, confirmation).click();
    await expect(page.getByRole('dialog')).toBeHidden();
  };
  await page.getByLabel('Admin token').fill('wrong');
  await button(page, 'Sign in').click();
  await expect(page.getByRole('alert')).toContainText('not the admin token');
  await expectAccessible(page);
  await page.getByLabel('Admin token').fill(' staff only ');
  await button(page, 'Sign in').click();

  await order('Ann', 'Close', 'Close the room');
  await expect(pupil.getByText('The admin of this arcade closed the room.')).toBeVisible();
  await expect(page.getByText('No room is open.')).toBeVisible();

  await open('Scores');
  await page.getByLabel('Leaderboard').selectOption({
    index: (await page.getByRole('option').allTextContents()).findIndex((title) => /vending/i.test(title)),
  });
  await order('<b>Rüde</b>', 'Remove', 'Remove it');
  await expect(page.getByText('This leaderboard is empty.')).toBeVisible();

  await open('Names');
  await page.getByRole('searchbox').fill('rude');
  await expect(page.getByRole('listitem')).toHaveText([/<b>Rüde<\/b>/]);
  await order('Rüde', 'Hide', 'Hide the name');
  await open('Scenes');
  await order('Painter', 'Hide', 'Hide the scene');

  await open('Players');
  await row('Ann').getByRole('button', { name: 'Rename' }).click();
  await page.getByLabel('New name').fill('Anna');
  await page.keyboard.press('Enter');
  await expect(button(pupil, 'Player: Anna')).toBeVisible();
  await order('Anna', 'Ban', 'Ban the player');
  await expect(pupil.getByText('has banned you').first()).toBeVisible();
  await expect(row('Anna')).toContainText('banned');
  await expectAccessible(page);

  await open('Log');
  await page.reload();
  await expect(page.getByRole('listitem')).toHaveText([
    /Banned Anna/,
    /Renamed Ann/,
    /Hid the scene/,
    /Hid the name/,
    /Removed a score/,
    /Closed the room/,
  ]);
});

test("the admin is warned before a budget is used up, and sees that a bot's data went first", async ({
  visit,
  startArcade,
  play,
}) => {
  const arcade = await startArcade('--admin-token', 'staff', '--record-budget', '1', '--no-rate-limit');
  const { token } = must(await new Api(arcade.url).createPlayer('Flood', true)).value;
  const records = async () => (await call(arcade.url, 'GET admin/health', undefined, 'staff')).budgets[0];
  const fillTo = async (bytes) => {
    while ((await records()).used < bytes) {
      const room = await play(arcade, { token }, 'rps');
      await Promise.all(Array.from({ length: 200 }, () => room.act({ type: 'throw', move: 'rock' })));
      must(await room.leave());
    }
  };
  await fillTo(810_000);
  const page = await visit(`${onLan(arcade.url)}admin`, PHONE);
  await page.getByLabel('Admin token').fill('staff');
  await button(page, 'Sign in').click();
  await expect(page.getByText(/Match records take up 0\.\d of 1 MB.*--record-budget/)).toBeVisible();

  await fillTo(1_010_000);
  await arcade.kill();
  await arcade.restart();
  await expect.poll(async () => (await records()).deleted).not.toBeNull();
  await page.reload();
  await page.getByRole('link', { name: 'Health', exact: true }).click();
  await expect(page.getByText(/deleted: \d+ of bots, 0 of people/)).toBeVisible();
  await expectAccessible(page);
});

test('the admin sees how full the server is, and is told when it is', async ({
  visit,
  startArcade,
  play,
}) => {
  const arcade = await startArcade('--admin-token', 'staff', '--no-rate-limit');
  await arcade.kill();
  await arcade.restart(SMALL_HEAP);
  const { token } = must(await new Api(arcade.url).createPlayer('Ann')).value;
  await play(arcade, { token }, 'rps');
  const page = await visit(`${onLan(arcade.url)}admin?tab=health`, PHONE);
  await page.getByLabel('Admin token').fill('staff');
  await button(page, 'Sign in').click();
  await expect(page.getByRole('meter')).toHaveCount(5);
  await expect(page.getByText('The server is full')).toBeHidden();

  const crowd = Array.from({ length: 380 }, () => new Connection({ url: arcade.url }));
  try {
    await expect(page.getByText('The server is full (connections), so newcomers wait.')).toBeVisible();
    await expect(page.getByRole('meter', { name: 'Connections' })).toHaveAttribute('aria-valuenow', '100');
    await expectAccessible(page);
  } finally {
    for (const connection of crowd) connection.close();
  }
});
