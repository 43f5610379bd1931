import type { Room, SnapshotOf } from '@fairground/sdk';
import type { Page } from '@playwright/test';
import { pilot, shipOf } from '../../packages/games/disks/testing/pilot.ts';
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
import { expectPhase, joinByInvite, stageOf, steer, watchRoom } from './support/stage.ts';

const latest = (room: Room) => room.snapshot as SnapshotOf<'disks'>;

function expectPush(room: Room, pushX: number, pushY: number, seat = 0) {
  return expect
    .poll(() => shipOf(latest(room).view, seat), { intervals: [20] })
    .toMatchObject({ pushX, pushY });
}

async function ticksLater(room: Room, ticks: number) {
  const target = latest(room).view.tick + ticks;
  await room.until(() => latest(room).view.tick >= target);
}

function flyAt(page: Page, room: Room, aim: string, isDone: () => unknown, speed?: number) {
  return steer(page, () =>
    isDone() ? undefined : pilot(latest(room).view, latest(room).stage, 0, aim, speed),
  );
}

test('a player steers to a goal with real keys while a spectator sees the score rise, and Q leaves', async ({
  visit,
  arcade,
}) => {
  const player = await visit('play/disks');
  const url = await startMode(player, 'Arcade', 'Ada');
  await expect(player.getByRole('timer')).toHaveText(/^[123]$/);
  await player.keyboard.press('p');
  await expectPhase(player, 'paused');
  const [spectator, room] = await Promise.all([visit(url), watchRoom(arcade, player)]);
  const score = spectator.getByRole('list', { name: 'Scores' }).getByRole('status');
  await expect(score).toHaveText('0');
  await expectAccessible(player);
  await expect(button(player, 'Wow')).toBeInViewport({ ratio: 1 });

  await button(player, 'Resume').click();
  await expectPhase(player, 'playing');
  await flyAt(player, room, 'goal', () => latest(room).view.scores[0] > 0);
  await expect(score).toHaveText(/^[1-9]\d*$/);
  await player.setViewportSize({ width: 1280, height: 500 });
  const scroll = () => player.evaluate(() => [scrollY, document.documentElement.scrollHeight > innerHeight]);
  const [top] = await scroll();
  for (const key of ['ArrowDown', 'Space']) await player.keyboard.press(key);
  await ticksLater(room, 12);
  expect(await scroll()).toEqual([top, true]);

  await player.keyboard.press('q');
  await button(player, 'Leave').click();
  await expect(player.getByRole('region', { name: 'Summary' })).toBeVisible();
  const ending = spectator.getByRole('region', { name: 'Game over' });
  await expect(ending.getByRole('definition')).toHaveText(String(latest(room).view.scores[0]));
});

test('keys follow their place, are let go on blur, and still steer the one ship after a refresh', async ({
  visit,
  arcade,
}) => {
  const page = await visit('play/disks');
  await startMode(page, 'Arcade', 'Ada');
  const room = await watchRoom(arcade, page);
  await expectPhase(page, 'playing');

  await test.step('on AZERTY, the Q that stands where A does steers left and does not quit', async () => {
    const keyboard = await page.context().newCDPSession(page);
    await keyboard.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyA', key: 'q' });
    await expectPush(room, -1, 0);
  });

  await test.step('losing the focus lets go of it', async () => {
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    await expectPush(room, 0, 0);
  });

  await test.step('on Dvorak, P pauses from where R stands', async () => {
    const keyboard = await page.context().newCDPSession(page);
    for (const phase of ['paused', 'playing']) {
      await keyboard.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyR', key: 'p' });
      await expectPhase(page, phase);
    }
  });

  await test.step('a dialog pauses solo play, and typing in it does not steer', async () => {
    await button(page, 'Server').click();
    await expectPhase(page, 'paused');
    await page.getByRole('dialog').getByRole('textbox').first().focus();
    await page.keyboard.down('s');
    await button(page, 'Dismiss').click();
    await button(page, 'Resume').click();
    await ticksLater(room, 6);
    await expectPush(room, 0, 0);
    await page.keyboard.up('s');
  });

  await page.reload();
  await expectPhase(page, 'playing');
  await page.keyboard.down('w');
  await expectPush(room, 0, -1);
  expect(latest(room).view.entities.filter(({ kind }) => kind === 'ship')).toHaveLength(1);
  expect(latest(room).seats).toMatchObject([{ name: 'Ada', connected: true }]);
});

test('a hazard ends a classic game with a message and the score, and Enter plays again', async ({
  visit,
  arcade,
}) => {
  const page = await visit('play/disks');
  await startMode(page, 'Classic', 'Ada');
  const room = await watchRoom(arcade, page);
  await expectPhase(page, 'playing');
  await flyAt(page, room, 'hazard', () => latest(room).result, 90);

  const ending = page.getByRole('region', { name: 'Game over' });
  await expect(ending).toContainText('The ship hit a hazard.');
  await expect(ending.getByRole('definition')).toHaveText(String(latest(room).view.scores[0]));
  await expect(button(page, 'Play again')).toBeVisible();
  await expectAccessible(page);
  const { matchId } = latest(room);
  await page.keyboard.press('Enter');
  await expect.poll(() => latest(room).matchId).not.toBe(matchId);
  await expect(ending).toBeHidden();
});

test('a racer with no lives left is told so, and the race does not wait for them', async ({
  visit,
  arcade,
}) => {
  const page = await visit('play/disks');
  await page.getByRole('radio', { name: 'classic' }).check();
  await startMode(page, 'Race your friends', 'Ada');
  const bo = await joinByInvite(arcade, page, 'Bo');
  await expectPhase(page, 'playing');
  await expect(page.getByText('You are out')).toBeHidden();
  // The way to the leftmost hazard leads away from Bo's ship, which a bump could send into another.
  const [target] = latest(bo)
    .view.entities.filter(({ kind }) => kind === 'hazard')
    .sort((a, b) => a.x - b.x);
  await steer(page, () => {
    const { view, stage } = latest(bo);
    const entities = view.entities.filter(({ kind, id }) => kind !== 'hazard' || id === target.id);
    return view.lives[0] === 0 ? undefined : pilot({ ...view, entities }, stage, 0, 'hazard', 90);
  });
  await expect(stageOf(page).getByRole('alert')).toContainText('You are out');

  expect(latest(bo).view.lives).toEqual([0, 1]);
  await page.goto('about:blank');
  expect(await bo.until(({ seats }) => !seats[0].connected)).toMatchObject({ phase: 'playing' });
});

test('the canvas is sharp at any pixel ratio, with the ship at its centre', async ({ visit }) => {
  const page = await visit('play/disks');
  await startMode(page, 'Classic', 'Ada');
  const screen = await page.context().newCDPSession(page);
  const measure = (canvas: HTMLCanvasElement) => {
    const { width, height } = canvas.getBoundingClientRect();
    const centre = canvas.getContext('2d')?.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data;
    return { ratios: [canvas.width / width, canvas.height / height], centre: [...(centre ?? [])] };
  };
  for (const ratio of [1, 1.25, 2]) {
    await screen.send('Emulation.setDeviceMetricsOverride', {
      width: 900,
      height: 600,
      deviceScaleFactor: ratio,
      mobile: false,
    });
    await expect
      .poll(() => stageOf(page).locator('canvas').evaluate(measure))
      .toEqual({
        ratios: [expect.closeTo(ratio, 2), expect.closeTo(ratio, 2)],
        centre: [255, 255, 255, 255],
      });
  }
});

test('in a race by invite, one ship flies by gamepad and one by thumb, upright and sideways', async ({
  visit,
  arcade,
}) => {
  const host = await visit('play/disks');
  await startMode(host, 'Race your friends', 'Ada');
  const phone = await visit(await inviteLink(host), PHONE);
  await acceptInvite(phone, 'Grace');
  const room = await watchRoom(arcade, host);
  await expectAccessible(phone);
  await expectPhase(phone, 'playing');
  await expect(host.getByRole('group', { name: 'Thumb stick' })).toBeHidden();

  const tilt = (axes: number[]) =>
    host.evaluate(
      (axes) => void Object.assign(navigator, { getGamepads: () => [null, { axes, buttons: [] }] }),
      axes,
    );
  await tilt([-0.9, 0.1]);
  await expectPush(room, -1, 0);
  await tilt([0.1, 0.1]);
  await expectPush(room, 0, 0);

  const finger = await phone.context().newCDPSession(phone);
  const stick = phone.getByRole('group', { name: 'Thumb stick' });
  for (const [viewport, pushY] of [
    [PHONE.viewport, -1],
    [{ width: 740, height: 360 }, 1],
  ] as const) {
    await phone.setViewportSize(viewport);
    for (const part of [stick, stageOf(phone).locator('canvas')])
      await expect(part).toBeInViewport({ ratio: 1 });
    const { x, y, width } = (await stick.boundingBox()) ?? { x: 0, y: 0, width: 0 };
    const touchPoints = [{ x: x + width / 2, y: y + width / 2 + pushY * 50 }];
    await finger.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await expectPush(room, 0, pushY, 1);
    await finger.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expectPush(room, 0, 0, 1);
  }
});
