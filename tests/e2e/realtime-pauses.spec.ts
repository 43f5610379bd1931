import type { Room } from '@fairground/sdk';
import { LIMITS, TICKS_PER_SECOND } from '@fairground/protocol';
import type { Page } from '@playwright/test';
import { test } from './support/faulty-link.ts';
import {
  acceptInvite,
  button,
  expect,
  expectAccessible,
  inviteLink,
  PHONE,
  startMode,
} from './support/fixtures.ts';
import { onLan } from './support/lan.ts';
import { expectPhase, expectFullScreen, stageOf, watchRoom } from './support/stage.ts';

const lostNotice = (page: Page) => stageOf(page).getByRole('alert', { name: 'Connection lost' });
const pauseScreen = (page: Page) => stageOf(page).getByRole('region', { name: 'Paused' });
const meter = (page: Page) => page.getByTitle('Round trip to the server');

function expectStatus(room: Room, phase: string, pausedBy?: string) {
  return expect
    .poll(() => [room.snapshot.phase, room.snapshot.pausedBy], { intervals: [20] })
    .toEqual([phase, pausedBy]);
}

/** Play that is paused now goes on after `resume`, and only through a countdown. */
async function expectCountdown(room: Room, page: Page, resume: () => unknown) {
  const phases = new Set<string>();
  const stop = room.snapshots.add(({ phase }) => phases.add(phase));
  await Promise.all([
    page.waitForFunction(() => !!document.querySelector('[data-phase] [role=timer]')),
    resume(),
  ]);
  await expectStatus(room, 'playing');
  stop();
  phases.delete('paused');
  expect([...phases]).toEqual(['waiting', 'playing']);
}

test('a stalled link pauses solo play and says so, in full screen too, whichever way it fails', async ({
  visit,
  arcade,
  linkTo,
}) => {
  const link = await linkTo(arcade);
  const page = await visit(`${link.url}play/disks`);
  await startMode(page, 'Classic', 'Ada');
  const room = await watchRoom(arcade, page);
  await expectPhase(page, 'playing');
  await expect(meter(page)).toHaveText(/\d+ ms/);
  await page.keyboard.press('f');
  await expectFullScreen(page);

  for (const directions of [['up', 'down'], ['down'], ['up']] as const) {
    await test.step(`stalled ${directions.join(' and ')}`, async () => {
      await expectStatus(room, 'playing');
      link.stall([...directions]);
      const stalledAt = room.snapshot.view.tick;
      await expectStatus(room, 'paused', 'absence');
      expect(room.snapshot.view.tick - stalledAt).toBeLessThanOrEqual(2 * TICKS_PER_SECOND);
      await expect(lostNotice(page)).toContainText('The game is paused');
      await expect(meter(page)).toHaveText('offline');
      await expectCountdown(room, page, link.mend);
      await expect(lostNotice(page)).toBeHidden();
      await expect(meter(page)).toHaveText(/\d+ ms/);
    });
  }

  await test.step('it is said in a pause as well, which outlasts a cut', async () => {
    await page.keyboard.press('p');
    await expectStatus(room, 'paused', 'player');
    link.stall();
    await expect(lostNotice(page)).toContainText('It will stay paused until you resume');
    link.cut();
    await expect.poll(() => room.snapshot.seats[0].connected).toBe(false);
    link.mend();
    await expect(pauseScreen(page)).toBeVisible();
    await expectCountdown(room, page, () => button(page, 'Resume').click());
  });
});

test('a pause or a dialog that came while the server was dead holds after its restart', async ({
  visit,
  startArcade,
}) => {
  const arcade = await startArcade();
  const page = await visit(`${onLan(arcade.url)}play/disks`);
  await startMode(page, 'Classic', 'Ada');
  const room = await watchRoom(arcade, page);

  for (const key of ['p', '?']) {
    await expectPhase(page, 'playing');
    const { epoch } = room.snapshot;
    await arcade.kill();
    await expect(lostNotice(page)).toBeVisible();
    await page.keyboard.press(key);
    await arcade.restart();
    await room.until((snapshot) => snapshot.epoch > epoch);
    await expectStatus(room, 'paused', 'player');
    if (key === '?') await button(page, 'Dismiss').click();
    await expectCountdown(room, page, () => button(page, 'Resume').click());
  }
});

test('co-op waits for a pilot who reloads, and the other may play on without one who stays away', async ({
  visit,
  arcade,
  linkTo,
}) => {
  const link = await linkTo(arcade);
  const ada = await visit(`${link.url}play/asteroids`);
  await startMode(ada, 'Co-op', 'Ada');
  const bo = await visit((await inviteLink(ada)).replace(link.url, onLan(arcade.url)), PHONE);
  await acceptInvite(bo, 'Bo');
  const room = await watchRoom(arcade, bo);
  await expectStatus(room, 'playing');

  const address = ada.url();
  await ada.goto('about:blank');
  await expectStatus(room, 'paused', 'absence');
  await expect(pauseScreen(bo)).toContainText('Waiting for Ada');
  await expectCountdown(room, bo, () => ada.goto(address, { waitUntil: 'commit' }));

  link.cut();
  await expect(lostNotice(ada)).toContainText('waits for you');
  await expect(pauseScreen(bo)).toContainText('Waiting for Ada');
  await button(bo, 'Play on without Ada').click({ timeout: 3 * LIMITS.playOnWaitMs });
  await expectAccessible(bo);
  await expectCountdown(room, bo, () => button(bo, 'Play on').click());
  expect(room.snapshot.seats).toMatchObject([{ left: true }, { left: false }]);

  link.mend();
  await expect(ada.getByText('You are a spectator')).toBeVisible();
  await expect(lostNotice(ada)).toBeHidden();
});

test('Dragon stays paused when its first message runs out behind the help', async ({ visit, arcade }) => {
  const page = await visit('play/dragon');
  await page.clock.install();
  await startMode(page, 'Random cavern', 'Ada');
  const room = await watchRoom(arcade, page);
  await expectStatus(room, 'paused', 'player');
  const phases = new Set<string>();
  room.snapshots.add(({ phase }) => phases.add(phase));
  const message = page.locator('[aria-label=Message]');
  await expect(message).toContainText('Arrows or WASD');

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'How to play' })).toBeVisible();
  await page.clock.fastForward(60_000);
  await expect(message).toBeHidden();
  await button(page, 'Dismiss').click();
  // A reaction follows whatever else the page has sent.
  await Promise.all([room.reactions.next(() => true, 20_000), button(page, 'Wow').click()]);
  expect([...phases].filter((phase) => phase !== 'paused')).toEqual([]);
  await expectCountdown(room, page, () => button(page, 'Resume').click());
});
