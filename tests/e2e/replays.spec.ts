import { readFile } from 'node:fs/promises';
import { Api, Connection } from '@fairground/sdk';
import type { Page } from '@playwright/test';
import {
  acceptInvite,
  button,
  leaveMatch,
  test as base,
  expect,
  expectAccessible,
  inviteLink,
  PHONE,
  startMode,
} from './support/fixtures.ts';
import { onLan } from './support/lan.ts';
import { expectPhase, stageOf } from './support/stage.ts';

const test = base.extend({
  /** Opens a room as a player who has no browser. */
  host: async ({ arcade }, use) => {
    const connections = [];
    await use(async (game, options = {}, url = arcade.url) => {
      const { token } = (await new Api(url).createPlayer('Ada')).value;
      connections.push(new Connection({ url, token }));
      return (await connections.at(-1).create(game, options)).room;
    });
    for (const connection of connections) connection.close();
  },
});

const seekBar = (page: Page) => page.getByRole('slider', { name: 'Seek' });
const heading = (page: Page) => page.getByRole('heading', { level: 1 });
const picture = (page: Page) => page.locator('canvas').evaluate((canvas) => canvas.toDataURL());

async function throwRocks(room, rounds: number) {
  for (let round = 0; round < rounds; round++) await room.act({ type: 'throw', move: 'rock' });
}

async function seekBy(page: Page, key: string, share: string | RegExp) {
  await seekBar(page).press(key);
  await expect(seekBar(page)).toHaveValue(share);
}

test('a turn-based replay plays to its end, seeks with no false alarm, and links to a moment', async ({
  visit,
  host,
  arcade,
}) => {
  const room = await host('rps');
  await throwRocks(room, 12);
  await room.leave();
  const { matchId, seats } = room.snapshot;
  const page = await visit(`replays/${matchId}`, PHONE);
  await expect(page.getByText('Your browser has checked 12 rounds')).toBeVisible();
  await expect(button(page, 'Watch again')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Ada' })).toHaveAttribute(
    'href',
    `/players/${seats[0].playerId}`,
  );
  await expect(button(page, /Close|Rematch|Play again/)).toHaveCount(0);
  await expectAccessible(page);

  await button(page, 'Share').click();
  await button(page, 'Dismiss').click();
  await seekBy(page, 'Home', '0');
  await expect(page.getByText('picked its move for round 1,')).toBeVisible();
  await seekBar(page).fill('0.5');
  await expect(page.getByText(/did not see the seal for round/)).toBeVisible();
  await expect(page.getByText('Do not trust')).toHaveCount(0);

  const { durationMs } = (await new Api(arcade.url).replayIndex(matchId)).value;
  await button(page, 'Share').click();
  const link = await page.getByRole('textbox', { name: 'Link to the replay' }).inputValue();
  expect(new URL(link).searchParams.get('t')).toBe(String(Math.floor(durationMs / 2) / 1000));
  await page.goto(link);
  await expect(page.getByText(/Round 12: .* has checked ([1-9]|1[01]) rounds?\./)).toBeVisible();
});

test('a spectator rewinds a real-time match and returns to live, and its replay obeys the keys', async ({
  visit,
  host,
}) => {
  const room = await host('disks', { mode: 'arcade' });
  const page = await visit(`rooms/${room.id}`);
  await room.until(({ view }) => view.tick > 150);
  await room.pause(true);
  await expectPhase(page, 'paused');
  await page.keyboard.press('k');
  await expect(button(page, 'Play')).toBeVisible();
  await seekBy(page, 'Home', '0');
  await expectPhase(page, 'playing');
  await expectAccessible(page);
  await button(page, 'Go live').click();
  await expectPhase(page, 'paused');

  await button(page, 'Pause').click();
  const { x, y, width, height } = await seekBar(page).boundingBox();
  await page.mouse.move(x + width - 8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await expect(seekBar(page)).toHaveAttribute('aria-valuetext', /of/);
  await expect(seekBar(page)).toHaveValue(/^0\.[45]/);
  await expect(seekBar(page)).not.toBeFocused();
  await page.keyboard.press('Space');
  await expect(seekBar(page)).toHaveAttribute('aria-valuetext', 'Live');

  await room.leave();
  await page.getByRole('link', { name: 'Watch the replay' }).click();
  await expect(page.getByText('Replay of')).toBeVisible();
  await expect(button(page, 'Watch again')).toBeVisible();
  for (const key of ['-', 'Space', 'Space', 'ArrowRight']) await page.keyboard.press(key);
  await expectPhase(page, 'over');
  await expect(page.getByRole('status', { name: 'Speed' })).toHaveText('0.5×');
  await page.keyboard.press('0');
  await expect(seekBar(page)).toHaveValue('0');
  await expectPhase(page, 'playing');
  await expect(stageOf(page).getByTitle('Round trip')).toHaveCount(0);
  const still = await picture(page);
  for (let refresh = 0; refresh < 10; refresh++)
    await page.evaluate(() => new Promise(requestAnimationFrame));
  expect(await picture(page)).toBe(still);

  for (const key of ['+', '+', '+', '+', '+', 'Space']) await page.keyboard.press(key);
  await expect(page.getByRole('status', { name: 'Speed' })).toHaveText('8×');
  await expectPhase(page, 'over');
  expect(await picture(page)).not.toBe(still);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test('a rewound spectator stays in their match when the room goes on to the next', async ({
  visit,
  host,
}) => {
  const room = await host('vending');
  await room.act({ type: 'guess', number: 1, clientSeed: 'seed' });
  const page = await visit(`rooms/${room.id}`);
  await button(page, 'Pause').click();
  await expect(button(page, 'Go live')).toBeVisible();
  await room.act({ type: 'newPlayer', name: 'Cy' });
  await expect(page.getByText('gone on to its next match')).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Ada' })).toBeVisible();
  await page.keyboard.press('l');
  await expect(page.getByRole('heading', { name: 'Cy' })).toBeVisible();
});

test('with spectating off a watcher is shown out, while the invite, a refresh and the record still work', async ({
  visit,
}) => {
  const ada = await visit('play/rps');
  const url = await startMode(ada, 'Duel a friend', 'Ada');
  const bo = await visit(url);
  await expect(bo.getByText('You are a spectator')).toBeVisible();
  await ada.getByRole('switch', { name: 'Allow spectators' }).click();
  await expect(heading(bo)).toHaveText('Spectating is off');
  await bo.reload();
  await expect(heading(bo)).toHaveText('Spectating is off');

  await bo.goto(await inviteLink(ada));
  await acceptInvite(bo, 'Bo');
  await bo.reload();
  await leaveMatch(bo);
  const [download] = await Promise.all([
    bo.waitForEvent('download'),
    bo.getByRole('link', { name: 'Match record' }).click(),
  ]);
  const record = JSON.parse(await readFile(await download.path(), 'utf8'));
  expect(record.seats).toMatchObject([{ name: 'Ada' }, { name: 'Bo' }]);
  await bo.getByRole('link', { name: 'Watch the replay' }).click();
  await expect(bo.getByText('Replay of')).toBeVisible();
  await expect(heading(await visit(bo.url()))).toHaveText('This replay is for its players');
  await button(bo, 'Share').click();
  await expect(bo.getByRole('dialog')).toContainText('there is no link to share');
  await expect(bo.getByRole('textbox')).toHaveCount(0);
});

test('reactions reach everybody, too many are dropped quietly, and hiding them is remembered', async ({
  visit,
  host,
}) => {
  const room = await host('rps');
  const heard = [];
  room.reactions.add(({ reaction }) => heard.push(reaction));
  const page = await visit(`rooms/${room.id}`);
  await button(page, 'Wow').waitFor();
  await Promise.all([expect(page.locator('[data-reaction=love]')).toHaveText('Ada'), room.react('love')]);
  await button(page, 'Wow').evaluate((wow) => Array.from({ length: 20 }, () => wow.click()));
  await expect(page.locator('[data-reaction=wow]').first()).toBeVisible();
  await expect(page.locator('[data-reaction]')).toHaveCount(0);
  expect(heard.length).toBeLessThan(20);
  await expect(page.getByRole('status').filter({ hasText: /too (fast|many)/i })).toHaveCount(0);

  await page.getByRole('switch', { name: 'Reactions' }).uncheck();
  await page.reload();
  await expect(button(page, 'Wow')).toBeDisabled();
  await room.react('love');
  await throwRocks(room, 1);
  await expect(page.getByText('picked its move for round 2')).toBeVisible();
  expect(await page.locator('[data-reaction]').count()).toBe(0);
});

test('a replay that is missing, not begun, empty or cleared away says so', async ({
  visit,
  host,
  startArcade,
}) => {
  const page = await visit('replays/nothing');
  await expect(heading(page)).toHaveText('No such replay');
  const lobby = await host('rps', { opponent: 'player' });
  await page.goto(new URL(lobby.snapshot.matchId, page.url()).href);
  await expect(heading(page)).toHaveText('This match has not begun');
  const countdown = await host('disks');
  await countdown.leave();
  await page.goto(new URL(countdown.snapshot.matchId, page.url()).href);
  await expect(heading(page)).toHaveText('Nothing was played');

  const small = await startArcade('--replay-budget', '0');
  const room = await host('rps', {}, small.url);
  await room.leave();
  await small.kill();
  await small.restart();
  const { matchId } = room.snapshot;
  await expect.poll(async () => (await new Api(small.url).replayIndex(matchId)).ok).toBe(false);
  await page.goto(`${onLan(small.url)}replays/${matchId}`);
  await expect(heading(page)).toHaveText('This replay was cleared away');
  await expect(page.getByRole('link', { name: 'Match record' })).toBeVisible();
});
