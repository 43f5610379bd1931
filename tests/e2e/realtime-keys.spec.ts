import type { Room } from '@fairground/sdk';
import type { Page } from '@playwright/test';
import { must } from '../support/must.ts';
import { button, expect, startMode, test } from './support/fixtures.ts';
import { playRound } from './support/rps.ts';
import { expectFullScreen, expectPhase, joinByInvite, stageOf, watchRoom } from './support/stage.ts';

/** Presses a key as a keyboard with another layout reports it. */
async function pressAs(page: Page, key: string, code: string) {
  const keyboard = await page.context().newCDPSession(page);
  for (const type of ['keyDown', 'keyUp'] as const)
    await keyboard.send('Input.dispatchKeyEvent', { type, key, code });
}

async function expectSpaceFires(page: Page, room: Room) {
  const newest = () =>
    Math.max(
      -1,
      ...room.snapshot.view.entities
        .filter(({ kind, seat }) => kind === 'shot' && seat === 0)
        .map(({ id }) => id),
    );
  const before = newest();
  await expect(async () => {
    await page.keyboard.press('Space');
    expect(await room.until(() => newest() > before, 300)).toBeDefined();
  }).toPass({ intervals: [0], timeout: 15_000 });
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

test('Space fires after a click on any button, and presses only one that Tab led to', async ({
  visit,
  arcade,
}) => {
  const page = await visit('play/asteroids');
  await startMode(page, 'Co-op', 'Ada');
  const room = await joinByInvite(arcade, page, 'Bo');
  await expectPhase(page, 'playing');

  const sound = page.getByRole('switch', { name: 'Sound' });
  await sound.click();
  const isOn = await sound.isChecked();
  await expectSpaceFires(page, room);
  await expect(sound).toBeChecked({ checked: isOn });
  for (const name of ['Share', 'How to play']) {
    await button(page, name).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await page.keyboard.press('Escape');
    await expectSpaceFires(page, room);
  }

  await button(page, 'Server').focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  await expect(sound).toBeChecked({ checked: !isOn });
});

test('shortcuts work on a Russian keyboard, and Q asks first in full screen too', async ({
  visit,
  arcade,
}) => {
  const page = await visit('play/rps');
  await startMode(page, 'Play the house', 'Ada');
  await playRound(page, 1);
  await expect(async () => {
    await pressAs(page, 'к', 'KeyR');
    await expect(page.getByText(/Round 2: the house played/)).toBeVisible({ timeout: 200 });
  }).toPass({ intervals: [0] });

  await page.goto(new URL('/play/dragon', page.url()).href);
  await startMode(page, 'Random cavern');
  const room = await watchRoom(arcade, page);
  const message = page.getByRole('alert', { name: 'Message' });
  await expect(message).toBeVisible();
  await pressAs(page, 'ш', 'KeyI');
  await expect(message).toBeHidden({ timeout: 5000 });
  await expect(stageOf(page).getByText('unranked')).toHaveCount(0);
  await pressAs(page, 'к', 'KeyR');
  await expect(stageOf(page).getByText('Restarted, so unranked')).toBeVisible();
  await pressAs(page, 'з', 'KeyP');
  await expectPhase(page, 'paused');
  await pressAs(page, 'а', 'KeyF');
  await expectFullScreen(page);

  await pressAs(page, 'й', 'KeyQ');
  await button(page, 'Go back').click();
  expect(room.snapshot.result).toBeUndefined();
  await pressAs(page, 'й', 'KeyQ');
  await button(page, 'Leave').click();
  await expect(page.getByRole('region', { name: 'Summary' })).toBeVisible();
});

test('a vote to restart Dragon can be withdrawn and lapses when the partner leaves, and Enter at the end keeps the cavern', async ({
  visit,
  arcade,
}) => {
  const page = await visit('play/dragon');
  await startMode(page, 'Fly with friends', 'Ada');
  const bo = await joinByInvite(arcade, page, 'Bo');
  const room = await watchRoom(arcade, page);
  const { matchId, stage } = room.snapshot;
  await button(page, 'Instructions').click();
  await expectPhase(page, 'playing');
  const vote = page.getByText('1 of 2 want to restart');

  await page.keyboard.press('r');
  await expect(vote).toContainText('again to withdraw');
  await page.keyboard.press('r');
  await expect(vote).toBeHidden();
  must(await bo.act({ type: 'restart' }));
  await expect(vote).toContainText('Bo. Press Restart (R) to agree');
  must(await bo.rematch(false));
  await expect(vote).toBeHidden();

  await page.keyboard.press('r');
  await expect(vote).toBeVisible();
  must(await bo.leave());
  await expect(button(page, 'Pause')).toBeVisible();
  await expect(button(page, 'Restart')).toHaveAttribute('aria-pressed', 'false');
  expect(room.snapshot).toMatchObject({ matchId, phase: 'playing' });

  // The hatchlings finish a dragon that stays where it is.
  const ending = page.getByRole('region', { name: 'Game over' });
  await expect(ending).toContainText('A flight in the same cavern is unranked', { timeout: 90_000 });
  await expect(button(page, 'Same cavern (R)')).toHaveAttribute('data-variant', 'primary');
  await page.keyboard.press('Enter');
  expect(await room.until((snapshot) => snapshot.matchId !== matchId)).toMatchObject({
    stage,
    restarted: true,
  });
});
