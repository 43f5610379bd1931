import { gzipSync } from 'node:zlib';
import { Api, Connection } from '@fairground/sdk';
import {
  acceptInvite,
  button,
  expect,
  expectAccessible,
  inviteLink,
  PHONE,
  startMode,
  test,
} from './support/fixtures.ts';
import { onLan } from './support/lan.ts';
import { field } from './support/rps.ts';

const SCRIPT_BUDGET_BYTES = 190_000;

test('the hall loads at most 190 kB of gzipped script, and nothing from another host', async ({
  visit,
  arcade,
}) => {
  const page = await visit(arcade.url);
  await expect(page.getByRole('heading', { name: 'Live now' })).toBeVisible();
  await expect(page.getByText('Looking round')).toBeHidden();
  const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  expect(urls.filter((url) => !url.startsWith(arcade.url))).toEqual([]);
  let bytes = 0;
  for (const url of urls.filter((each) => each.endsWith('.js'))) {
    bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  }
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(SCRIPT_BUDGET_BYTES);
});

test('the hall tells namesakes apart, marks bots, offers open seats and hides unlisted rooms', async ({
  visit,
  startArcade,
}) => {
  const arcade = await startArcade();
  const hall = await visit(onLan(arcade.url), PHONE);
  const { token } = (await new Api(arcade.url).createPlayer('Sam', true)).value;
  const bot = new Connection({ url: arcade.url, token });
  await bot.create('rps');
  const page = await visit(`${onLan(arcade.url)}play/rps`);
  await page.getByRole('switch', { name: 'List my game' }).uncheck();
  await startMode(page, 'Play the expert', 'Sam');
  await page.goBack();
  await page.getByRole('switch', { name: 'List my game' }).check();
  const room = await startMode(page, 'Quick match');
  await expect(page.getByText('Waiting for 1 more player')).toBeVisible();
  await expectAccessible(page);

  const cards = hall.getByRole('region', { name: 'Live now' }).getByRole('listitem');
  const duel = cards.filter({ hasText: 'Duel' });
  await expect(duel).toContainText(/Sam #\w{4}/);
  await expect(cards).toHaveCount(2);
  await expect(cards.filter({ hasText: 'Against the house' })).toContainText(/Sam #\w{4} bot/);
  await expectAccessible(hall);

  await duel.getByRole('button', { name: 'Link and QR code' }).click();
  await expect(hall.getByRole('img', { name: `QR code for ${room}` })).toBeVisible();
  await button(hall, 'Copy').click();
  await expect(button(hall, 'Copied')).toBeVisible();
  await expectAccessible(hall);
  await button(hall, 'Dismiss').click();

  await duel.getByRole('link', { name: 'Join' }).click();
  await acceptInvite(hall, 'Kim');
  await expect(field(page, 'right', 'name')).toHaveText('Kim');
  bot.close();
});

test('a link to watch does not offer the seat that is held for a friend, but the invite does', async ({
  visit,
}) => {
  const page = await visit('play/rps');
  const watcher = await visit(await startMode(page, 'Duel a friend', 'Ada'));
  await expect(watcher.getByText('Waiting for 1 more player')).toBeVisible();
  await expect(button(watcher, 'Take a seat')).toBeHidden();
  await expect(watcher.getByRole('textbox')).toBeHidden();
  await watcher.goto(await inviteLink(page));
  await acceptInvite(watcher, 'Bo');
});

test('a wrong address, game or room gets a page that leads back, and the proofs are explained', async ({
  visit,
}) => {
  const page = await visit('proofs');
  await expect(page.getByText('A server can abandon a match')).toBeVisible();
  await expectAccessible(page);
  for (const [path, title] of [
    ['/no/such/page', 'No such attraction'],
    ['/play/chess', 'No such attraction'],
    ['/rooms/nowhere', 'Nobody is here'],
  ]) {
    await page.goto(new URL(path, page.url()).href);
    await expect(page.getByRole('heading', { name: title })).toBeVisible();
  }
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Back to the hall' }).click();
  await expect(page.getByRole('link', { name: 'Play Rock' })).toBeVisible();
});

test('the footer has the version, and a phone can keep the arcade on its home screen, under a base path too', async ({
  visit,
  startArcade,
}) => {
  const { url } = await startArcade('--base-path', '/arcade/');
  const page = await visit(`${url}play/rps`);
  await expect(page.getByRole('contentinfo')).toContainText(/Fairground \d+\.\d+\.\d+/);
  const session = await page.context().newCDPSession(page);
  const { manifest, errors } = await session.send('Page.getAppManifest');
  expect([errors, manifest.startUrl, manifest.scope]).toEqual([[], url, url]);
  const apple = await page.locator('link[rel=apple-touch-icon]').evaluate((link) => link.href);
  for (const icon of [apple, ...manifest.icons.map((each) => each.url)])
    expect((await fetch(icon)).headers.get('content-type')).toMatch(/^image\//);
});
