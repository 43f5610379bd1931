import { Api } from '@fairground/sdk';
import { must } from '../support/must.ts';
import { button, expect, startMode } from './support/fixtures.ts';
import { onLan } from './support/lan.ts';
import { test } from './support/players.ts';

test('the choice not to be listed is remembered, holds for every button, and heads the room', async ({
  visit,
  startArcade,
}) => {
  const arcade = await startArcade();
  const page = await visit(`${onLan(arcade.url)}play/rps`);
  const listing = page.getByRole('switch', { name: 'List my game' });
  const expectUnlisted = async () => {
    await expect(page.getByText(/Not listed in the hall.*Does not count for the scores/)).toBeVisible();
    expect(must(await new Api(arcade.url).rooms()).value.rooms).toEqual([]);
  };
  await listing.uncheck();
  await startMode(page, 'Quick match', 'Ada');
  await expectUnlisted();
  await expect(page.getByText('Unrated')).toBeVisible();
  await button(page, 'Close').click();
  await page.getByRole('link', { name: 'Play again' }).click();
  await expect(listing).not.toBeChecked();

  await page.goto(`${onLan(arcade.url)}play/vending`);
  for (const name of ['Ada', 'Bo']) {
    await button(page, /^\(1\)/).click();
    await page.getByLabel('Player’s name').fill(name);
    await button(page, 'Start').click();
    await expect(page.getByRole('heading', { name })).toBeVisible();
    await expectUnlisted();
  }
  await page.goto(`${onLan(arcade.url)}scenes`);
  await startMode(page, 'Play this scene');
  await expectUnlisted();
});

test('spectating off asks first if it costs a score, and takes the room from the TV and its watchers', async ({
  visit,
  startArcade,
}) => {
  const arcade = await startArcade();
  const ada = await visit(`${onLan(arcade.url)}play/rps`);
  const watcher = await visit(await startMode(ada, 'Play the expert', 'Ada'));
  const tv = await visit(`${onLan(arcade.url)}tv`, { viewport: { width: 1024, height: 768 } });
  await expect(tv.getByRole('article')).toContainText('Ada');
  for (const tab of await tv.getByRole('navigation', { name: 'Channel' }).getByRole('link').all())
    await expect(tab).toBeInViewport({ ratio: 1 });
  // With no list of rooms to go by, only the room's own notice can take it off the air.
  await tv.route(/api\/v1\/rooms/, (route) => route.abort());

  const spectating = ada.getByRole('switch', { name: 'Allow spectators' });
  await spectating.click();
  await expect(ada.getByRole('dialog')).toContainText('will not count for the scores');
  await button(ada, 'Turn it off').click();
  await expect(tv.getByText('Ada')).toHaveCount(0);
  await expect(watcher.getByRole('heading', { name: 'Spectating is off' })).toBeVisible();
  await spectating.click();
  await expect(watcher.getByText('You are a spectator')).toBeVisible();
  await expect(ada.getByText('Does not count for the scores')).toBeVisible();
});
