import { Api } from '@fairground/sdk';
import type { Locator } from '@playwright/test';
import { must } from '../support/must.ts';
import { button, expect, expectAccessible, PHONE, startMode, test } from './support/fixtures.ts';
import { connectAs, expectFullScreen, expectPhase, stageOf } from './support/stage.ts';

const SIDEWAYS = { width: 740, height: 360 };
const NAMES = [
  'Wilhelmina Wolfeschlegel',
  'Maximiliana Montgomery',
  'Bartholomew Featherstone',
  'Anastasia Weatherington',
];

/** Each element's text stands on one line, and nothing is drawn over any part of it. */
async function expectWhole(elements: Locator, count: number) {
  await expect(elements).toHaveCount(count);
  for (const element of await elements.all()) {
    const seen = await element.evaluate((it) => {
      it.scrollIntoView({ block: 'nearest' });
      const range = new Range();
      range.selectNodeContents(it);
      const { left, right, top, bottom } = range.getBoundingClientRect();
      return {
        lines: new Set([...range.getClientRects()].map(({ y }) => y)).size,
        isOnTop: [left + 2, right - 2].every((x) =>
          it.contains(document.elementFromPoint(x, (top + bottom) / 2)),
        ),
      };
    });
    expect(seen).toEqual({ lines: 1, isOnTop: true });
  }
}

test('on a phone, four long names and their scores show whole in play and at the end', async ({
  visit,
  arcade,
}) => {
  const page = await visit('play/asteroids', PHONE);
  const api = new Api(arcade.url);
  const { token } = must(await api.createPlayer('Author')).value;
  const scene = must(await api.randomScene('Author')).value;
  const stored = await new Api(arcade.url, token).createScene({ ...scene, score: 123_450, lives: 9 });
  const [host, ...guests] = await Promise.all(NAMES.map((name) => connectAs(arcade, page, name)));
  const { room } = must(await host.create('asteroids', { seats: 4, sceneId: must(stored).value.id }));
  const rooms = [room];
  for (const guest of guests) rooms.push(must(await guest.join(room.id)).room);
  await page.goto(new URL(`/rooms/${room.id}`, page.url()).href);
  await expectPhase(page, 'playing');

  const bar = page.getByRole('list', { name: 'Scores' });
  for (const name of NAMES) await expect(bar.getByText(name)).toBeInViewport({ ratio: 0.4 });
  await expectWhole(bar.getByRole('status'), 4);

  for (const each of rooms) must(await each.leave());
  const ending = page.getByRole('region', { name: 'Game over' });
  for (const size of [PHONE.viewport, SIDEWAYS, { width: 320, height: 568 }]) {
    await page.setViewportSize(size);
    await expectWhole(ending.getByRole('definition'), 4);
  }
  await expectAccessible(page);
});

test('on a phone, Dragon’s first message speaks of the touch controls, and none of them covers it', async ({
  visit,
}) => {
  const page = await visit('play/dragon', PHONE);
  await startMode(page, 'Random cavern', 'Ada');
  const message = page.getByRole('alert', { name: 'Message' });
  await expect(message).toContainText('The stick flies');
  await expect(message).not.toContainText(/Space|WASD/);
  await button(page, 'Pause').tap();
  for (const size of [PHONE.viewport, SIDEWAYS, { width: 1024, height: 768 }]) {
    await page.setViewportSize(size);
    await expect(async () => {
      if (!(await message.isVisible())) await button(page, 'Instructions').tap();
      const box = await message.boundingBox();
      for (const name of ['Thumb stick', 'Action buttons']) {
        const pad = await page.getByRole('group', { name }).boundingBox();
        const gaps = [pad.x - box.x - box.width, box.x - pad.x - pad.width, pad.y - box.y - box.height];
        expect(Math.max(...gaps)).toBeGreaterThanOrEqual(0);
      }
    }).toPass({ timeout: 10_000 });
  }
});

test('full screen lasts through a rewind, and a match that was private has nothing to rewind or replay', async ({
  visit,
  arcade,
}) => {
  const page = await visit('play/disks');
  const { room } = must(await (await connectAs(arcade, page, 'Ada')).create('disks', { mode: 'classic' }));
  await page.goto(new URL(`/rooms/${room.id}`, page.url()).href);
  await room.until(({ view }) => view.tick > 120);
  await button(page, 'Full screen').click();
  const seekBar = page.getByRole('slider', { name: 'Seek' });
  for (const [key, place] of [
    ['k', /of/],
    ['0', /^0:00 of/],
    ['l', 'Live'],
  ] as const) {
    await page.keyboard.press(key);
    await expect(seekBar).toHaveAttribute('aria-valuetext', place);
    await expectFullScreen(page);
    for (const part of [seekBar, stageOf(page).locator('canvas')])
      await expect(part).toBeInViewport({ ratio: 1 });
  }
  await page.keyboard.press('f');

  must(await room.setSpectating(false));
  await expect(stageOf(page)).toBeHidden();
  must(await room.setSpectating(true));
  await expectPhase(page, 'playing');
  await expect(seekBar).toHaveCount(0);
  must(await room.leave());
  await expect(page.getByRole('region', { name: 'Game over' })).toBeVisible();
  await expect(page.getByRole('link', { name: /replay|record/ })).toHaveCount(0);
});
