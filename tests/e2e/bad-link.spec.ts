import { Api, Connection } from '@fairground/sdk';
import { must } from '../support/must.ts';
import { test } from './support/faulty-link.ts';
import { acceptInvite, button, expect, inviteLink, startMode } from './support/fixtures.ts';
import { onLan } from './support/lan.ts';
import { playRound, scores, throwMove } from './support/rps.ts';

test('with the link cut, Server and Close still work, and the pages mend themselves', async ({
  visit,
  arcade,
  linkTo,
}) => {
  const link = await linkTo(arcade);
  const page = await visit(`${link.url}play/rps`);
  const newcomer = await visit(`${link.url}play/rps`);
  await newcomer.getByLabel('Your name').fill('Bo');
  await startMode(page, 'Play the house', 'Ada');
  await playRound(page, 1);
  link.cut();

  await newcomer.getByRole('button', { name: 'Play the house' }).click();
  await expect(newcomer.getByRole('alert')).toBeVisible();
  await button(page, 'Server').click();
  await expect(page.getByLabel('Port')).toBeVisible();
  await page.keyboard.press('Escape');
  await button(page, 'Close').click();
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText(/\d won, \d lost/);
  await page.getByRole('link', { name: 'Scores' }).click();
  await expect(page.getByText('Trying again…').or(page.getByText('Reconnecting…'))).toBeVisible();

  link.mend();
  await expect(page.getByRole('heading', { name: 'High scores' })).toBeVisible();
  await expect(newcomer.getByRole('alert')).toBeHidden();
  await startMode(newcomer, 'Play the house');
});

test('a throw and a guess that are made in a stall count once, even if the link then breaks', async ({
  visit,
  arcade,
  linkTo,
}) => {
  const link = await linkTo(arcade);
  const ada = await visit(`${link.url}play/rps`);
  await startMode(ada, 'Duel a friend', 'Ada');
  const bo = await visit((await inviteLink(ada)).replace(link.url, onLan(arcade.url)));
  await acceptInvite(bo, 'Bo');
  await ada.getByRole('switch', { name: 'Quick throw' }).check();
  link.stall();
  await ada.keyboard.press('p');
  await throwMove(bo, 'r');
  link.mend();
  for (const [page, shown] of [
    [ada, ['1', '0']],
    [bo, ['0', '1']],
  ])
    await expect(scores(page)).toHaveText(shown);

  const cy = await visit(`${link.url}play/vending`);
  await button(cy, /^\(1\)/).click();
  await cy.getByLabel('Player’s name').fill('Cy');
  await button(cy, 'Start').click();
  await expect(cy.getByRole('heading', { name: 'Cy' })).toBeVisible();
  const watcher = await visit(cy.url().replace(link.url, onLan(arcade.url)));
  const spent = (page) => page.getByRole('region', { name: /tally/i }).getByRole('definition').nth(1);
  link.stall(['down']);
  await button(cy, /^Guess 3 for/).click();
  await expect(spent(watcher)).toHaveText('$3');
  link.cut();
  link.mend();
  await expect(spent(cy)).toHaveText('$3');
  await expect(cy.getByText('Reconnecting…')).toBeHidden();
  await button(cy, /^Guess 1 for/).click();
  await expect(spent(cy)).toHaveText('$4');
});

test('the Server dialog gives up on a port that hangs', async ({ visit, arcade, linkTo }) => {
  const link = await linkTo(arcade);
  link.stall();
  const page = await visit();
  await button(page, 'Server').click();
  await page.getByLabel('Port').fill(new URL(link.url).port);
  await button(page, 'Connect').click();
  await expect(page.getByRole('alert')).toContainText('No arcade answers', { timeout: 12_000 });
});

test('the TV heals by itself when a game’s script was lost', async ({ visit, startArcade, linkTo }) => {
  const arcade = await startArcade();
  const link = await linkTo(arcade);
  const tv = await visit(`${link.url}tv`);
  await expect(tv.getByText('The stage is yours')).toBeVisible();
  await tv.route(/room-view.*\.js/, (route) => (link.cut(), route.abort()), { times: 1 });
  const { token } = must(await new Api(arcade.url).createPlayer('Ada')).value;
  const connection = new Connection({ url: arcade.url, token });
  must(await connection.create('rps'));
  await expect(tv.getByText('Part of this page has not loaded')).toBeVisible();
  link.mend();
  await expect(tv.locator('[data-monitor] [data-field=name]').first()).toHaveText('Ada');
  connection.close();
});
