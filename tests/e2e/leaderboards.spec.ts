import { Api, Connection } from '@fairground/sdk';
import { must } from '../support/must.ts';
import { button, expect, expectAccessible, PHONE } from './support/fixtures.ts';
import { onLan } from './support/lan.ts';
import { finishRanked, test } from './support/players.ts';

test('a ranked match appears, verified, and links to its replay and its player', async ({
  startArcade,
  visit,
  play,
}) => {
  const arcade = await startArcade();
  const page = await visit(`${onLan(arcade.url)}play/vending`, PHONE);
  await page.getByRole('link', { name: 'High scores' }).click();
  await expect(page.getByText('No scores yet')).toBeVisible();

  const { matchId, result } = await finishRanked(await play(arcade, '<b>Ada</b>', 'vending'));
  await finishRanked(await play(arcade, 'Hidden', 'vending', {}, { visibility: 'unlisted' }));
  const stored = async () => must(await new Api(arcade.url).leaderboard('vending')).value.entries;
  await expect.poll(stored).toMatchObject([{ verified: true }]);

  await page.getByRole('link', { name: 'This week' }).click();
  await expect(page).toHaveURL(/game=vending.*period=week/);
  const row = page.locator('tbody tr');
  await expect(row).toContainText([`1st<b>Ada</b> ${result?.scores[0]}`]);
  await expect(row.getByRole('img', { name: 'Verified' })).toBeVisible();
  await expect(row.getByRole('link', { name: 'Replay' })).toHaveAttribute('href', `/replays/${matchId}`);
  await expectAccessible(page);

  await row.getByRole('link', { name: '<b>Ada</b>', exact: true }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('<b>Ada</b>');
  const history = page.getByRole('region', { name: 'Matches' });
  await expect(history.getByRole('link', { name: 'Replay' })).toHaveAttribute('href', `/replays/${matchId}`);
  await expectAccessible(page);
  await page.getByRole('link', { name: '1st of all time' }).click();
  await expect(row).toHaveAttribute('data-marked', 'true');
});

test('a long list comes in pages, tells namesakes apart, and finds the viewer', async ({
  startArcade,
  visit,
  play,
}) => {
  const arcade = await startArcade();
  const crowd = Array.from({ length: 21 }, async () => finishRanked(await play(arcade, 'Kim', 'vending')));
  const page = await visit(`${onLan(arcade.url)}leaderboards`);
  await button(page, 'Sign in').click();
  await page.getByLabel('Your name').fill('Bo');
  await page.keyboard.press('Enter');
  await Promise.all(crowd);

  await page
    .getByRole('navigation', { name: 'Game' })
    .getByRole('link', { name: /Vending/ })
    .click();
  const names = page.getByRole('rowheader');
  await expect(names).toHaveCount(20);
  await button(page, 'Show more').click();
  await expect(names).toHaveText(Array(21).fill(/^Kim #\S{4}/));
  const last = page.getByRole('row').last();
  await last.getByRole('link', { name: /replay/i }).click();
  await expect(page.getByText('Final score')).toBeVisible();
  await page.goBack();
  await expect(names).toHaveCount(21);
  await expect(last).toBeInViewport();
  await page.getByRole('link', { name: 'Around me' }).click();
  await expect(page.getByText('You are not on this list yet')).toBeVisible();

  const token = await page.evaluate(() => JSON.parse(sessionStorage['fairground:/:player']).token);
  await finishRanked(await play(arcade, { token }, 'vending'));
  await page.reload();
  await expect(page.locator('tr[data-marked=true]').getByRole('rowheader')).toHaveText('Bo You');
  expect(await names.count()).toBeLessThanOrEqual(11);
});

test('the expert’s replay gives the score that its board has', async ({ arcade, visit, play }) => {
  const room = await play(arcade, 'Ada', 'rps', { opponent: 'expert' });
  const throwRock = async () => {
    await room.until(({ view }) => view.commitment !== null);
    must(await room.act({ type: 'throw', move: 'rock' }));
  };
  for (let round = 0; round < 50; round++) await throwRock();
  const [won, lost] = room.snapshot.view.scores;
  for (let round = 0; round < 5; round++) await throwRock();
  must(await room.leave());
  const page = await visit(`replays/${room.snapshot.matchId}`);
  await expect(page.getByText(`Ranked score: ${won - lost}, from ${won} won and ${lost} lost`)).toBeVisible();
});

test('a rating that stands still says why', async ({ startArcade, visit }) => {
  const { url } = await startArcade();
  const [guest, ...group] = await Promise.all(
    ['Guest', 'Ada', 'Bo', 'Cy', 'Di'].map(async (name) => {
      const { token } = must(await new Api(url).createPlayer(name)).value;
      return new Connection({ url, token });
    }),
  );
  const duel = async (winner: Connection, loser: Connection) => {
    const { room } = must(await winner.create('rps', { opponent: 'player', wins: 2 }));
    const other = must(await loser.join(room.id)).room;
    for (let round = 0; round < 2; round++) {
      must(await room.act({ type: 'throw', move: 'paper' }));
      must(await other.act({ type: 'throw', move: 'rock' }));
    }
    return room;
  };
  for (let lap = 0; lap < 2; lap++)
    for (const [place, first] of group.entries())
      for (const second of group.slice(place + 1)) await duel(first, second);

  const page = await visit(`${onLan(url)}rooms/${(await duel(group[0], guest)).id}`);
  await expect(page.getByText(/Ratings: Ada [\d,]+ ±0/)).toBeVisible();
  await expect(page.getByText('An established rating moves only against')).toBeVisible();
  for (const connection of [guest, ...group]) connection.close();
});
