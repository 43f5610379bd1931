import { Api } from '@fairground/sdk';
import type { Page } from '@playwright/test';
import { must } from '../support/must.ts';
import { button, expect, expectAccessible } from './support/fixtures.ts';
import { onLan } from './support/lan.ts';
import { finishRanked, test } from './support/players.ts';

const SMALL = { viewport: { width: 960, height: 540 } };

function programmes(page: Page) {
  return page.getByRole('article');
}

test('TV follows a public game through a restart, falls back to its replay, and goes back to live', async ({
  startArcade,
  visit,
  play,
}) => {
  const arcade = await startArcade();
  await play(arcade, 'Hidden', 'rps', {}, { visibility: 'unlisted' });
  const page = await visit('about:blank', SMALL);
  await page.clock.install();
  await page.goto(`${onLan(arcade.url)}tv`);
  await expect(page.getByRole('heading', { name: 'The stage is yours' })).toBeVisible();
  await expect(page.getByRole('img', { name: `QR code for ${onLan(arcade.url)}` })).toBeVisible();

  const room = await play(arcade, 'Ada', 'vending');
  const programme = programmes(page);
  await expect(programme.getByText('Live', { exact: true })).toBeVisible();
  await expect(programme.getByRole('listitem')).toHaveText('Ada');
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(SMALL.viewport.height);

  await arcade.kill();
  await expect(page.getByText('Reconnecting…')).toBeVisible();
  await arcade.restart();
  expect(
    await room.until(
      ({ epoch, spectators, seats }) => epoch > 1 && spectators === 1 && !!seats[0]?.connected,
    ),
  ).toBeDefined();
  const { matchId, result } = await finishRanked(room);
  await expect(programme.getByRole('listitem')).toHaveText(`Ada ${result?.scores[0]}`);

  await expect(async () => {
    await page.clock.fastForward(4000);
    await expect(programme.getByText('Replay', { exact: true })).toBeVisible({ timeout: 1000 });
  }).toPass();
  await expect(programme.getByRole('link')).toHaveAttribute('href', `/replays/${matchId}`);

  const next = await play(arcade, 'Bo', 'rps');
  await expect(programme.getByRole('link')).toHaveAttribute('href', `/rooms/${next.id}`);
});

test('the wall shows several games, a channel only its own, and the QR code never leads to localhost', async ({
  startArcade,
  visit,
  play,
}) => {
  const arcade = await startArcade();
  await Promise.all([play(arcade, 'Ada', 'rps'), play(arcade, 'Bo', 'rps'), play(arcade, 'Cy', 'vending')]);
  const page = await visit(`${arcade.url}tv?view=wall`, SMALL);
  await expect(programmes(page)).toHaveCount(3);
  await expectAccessible(page);
  await page
    .getByRole('navigation', { name: 'Channel' })
    .getByRole('link', { name: /Vending/ })
    .click();
  await expect(programmes(page).getByRole('listitem')).toHaveText(['Cy']);

  await expect(page.getByRole('img', { name: 'QR code' })).toHaveCount(0);
  await button(page, 'Add a QR code').click();
  await page.getByLabel('Address that friends can reach').fill('arcade.test');
  await button(page, 'Save').click();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('img', { name: `QR code for ${onLan(arcade.url)}play/vending` })).toBeVisible();
});

test('a thumbnail moves, takes no keys or sound, is no spectator, and stops off screen', async ({
  startArcade,
  visit,
  play,
}) => {
  const arcade = await startArcade();
  const room = await play(arcade, 'Ada', 'asteroids');
  await play(arcade, 'Bo', 'vending');
  const page = await visit('about:blank', { ...SMALL, reducedMotion: 'no-preference' });
  let sockets = 0;
  page.on('websocket', (socket) => {
    sockets++;
    socket.on('close', () => sockets--);
  });
  await page.addInitScript(() => {
    AudioScheduledSourceNode.prototype.start = () => reportError(new Error('A thumbnail made a sound.'));
  });
  await page.goto(onLan(arcade.url));
  await page.getByRole('link', { name: 'Watch' }).first().scrollIntoViewIfNeeded();
  await expect(page.locator('[data-monitor] [aria-label=Menu]')).toBeAttached();
  const canvas = page.locator('[data-monitor] canvas');
  const picture = () => canvas.evaluate((element: HTMLCanvasElement) => element.toDataURL());
  // The key is also the gesture that allows sound.
  await page.keyboard.press('4');
  await room.until(({ phase }) => phase === 'playing');
  room.input(['fire', 'up']);
  for (let change = 0; change < 3; change++) await expect.poll(picture).not.toBe(await picture());

  await expect(page.locator('dialog[open]')).toHaveCount(0);
  await expect(page.getByRole('region', { name: 'Game', exact: true })).toHaveCount(0);
  expect(must(await new Api(arcade.url).rooms()).value.rooms.map(({ spectators }) => spectators)).toEqual([
    0, 0,
  ]);
  // The hall's own, and one for both thumbnails.
  expect(sockets).toBe(2);

  await page.evaluate(() => scrollTo(0, 0));
  await expect(canvas).toHaveCount(0);
  await expect.poll(() => sockets).toBe(1);
});
