import { fileURLToPath } from 'node:url';
import type { Room, SnapshotOf } from '@fairground/sdk';
import type { Page } from '@playwright/test';
import { build } from 'esbuild';
import { hideOf } from '../../packages/games/dragon/view/render/palette.ts';
import { centreOf } from '../../packages/games/dragon/rules/rock.ts';
import { Navigator } from '../../packages/games/dragon/testing/pilot.ts';
import { scout } from '../../packages/games/dragon/testing/scout.ts';
import { must } from '../support/must.ts';
import { button, expect, expectAccessible, PHONE, startMode, test } from './support/fixtures.ts';
import { connectAs, expectPhase, stageOf, steer, watchRoom } from './support/stage.ts';

const SIZES = [PHONE.viewport, { width: 800, height: 520 }, { width: 1280, height: 760 }];
const MARGIN = 20;

const latest = (room: Room) => room.snapshot as SnapshotOf<'dragon'>;
const boxOf = (page: Page) => page.getByRole('alert', { name: 'Message' });

async function stopClock(page: Page) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 10_000);
}

/** Where things are on the screen. The dragon is found by the colour of its scales. */
function survey(page: Page, scales: string) {
  return stageOf(page).evaluate((stage, color) => {
    const canvas = stage.querySelector('canvas');
    const frame = canvas.getBoundingClientRect();
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const wanted = parseInt(color.slice(1), 16);
    const xs: number[] = [];
    for (let at = 0; at < data.length; at += 4) {
      if ((data[at] << 16) + (data[at + 1] << 8) + data[at + 2] === wanted)
        xs.push(frame.left + ((at / 4) % canvas.width));
    }
    return {
      frame: frame.toJSON(),
      box: stage.querySelector('[role=alert]').getBoundingClientRect().toJSON(),
      meters: stage.querySelector('[aria-label="Life and score"]').getBoundingClientRect().toJSON(),
      dragon: xs.length > 20 ? { left: Math.min(...xs), right: Math.max(...xs) } : undefined,
    };
  }, scales);
}

async function expectBoxOn(page: Page, side: 'left' | 'right') {
  await expect(async () => {
    if (!(await boxOf(page).isVisible())) await page.keyboard.press('i');
    const { frame, box, meters, dragon } = await survey(page, hideOf(0).scales);
    expect(box.width).toBeCloseTo(frame.width / 3, 1);
    expect(box.height).toBeCloseTo((frame.height * 4) / 5, 1);
    expect(Math.abs(box[side] - frame[side])).toBeCloseTo(MARGIN, 1);
    expect(frame.bottom - box.bottom).toBeCloseTo(MARGIN, 1);
    expect(box.top).toBeGreaterThanOrEqual(Math.max(frame.top + MARGIN, meters.bottom));
    expect(side === 'left' ? dragon.left - box.right : box.left - dragon.right).toBeGreaterThan(0);
  }).toPass({ intervals: [50] });
}

/** It measures in a pause, so that a slow machine is not overrun by hatchlings. */
async function expectBoxEverywhere(page: Page, room: Room) {
  for (const [key, facing, sizes] of [
    ['ArrowLeft', 'left', SIZES],
    ['ArrowRight', 'right', SIZES.toReversed()],
  ] as const) {
    await page.keyboard.press(key);
    await expect.poll(() => latest(room).view.entities[0], { intervals: [20] }).toMatchObject({ facing });
    await page.keyboard.press('p');
    for (const size of sizes) {
      await page.setViewportSize(size);
      await expectBoxOn(page, facing);
    }
    await expectPhase(page, 'paused');
    await page.keyboard.press('p');
    await expectPhase(page, 'playing');
  }
}

test('the box stands where the dragon faces and covers neither it nor the meters, at any size and in the map’s corner, and R restarts', async ({
  visit,
  arcade,
}) => {
  const page = await visit('play/dragon', { viewport: SIZES[0] });
  await startMode(page, 'Random cavern', 'Ada');
  const room = await watchRoom(arcade, page);
  await expect(boxOf(page)).toHaveCSS('border', '5px solid rgb(255, 255, 0)');
  await expect(boxOf(page)).toHaveCSS('background-color', 'rgb(0, 0, 0)');
  await expect(boxOf(page)).toHaveCSS('color', 'rgb(255, 255, 255)');
  const words = (await boxOf(page).innerText()).split(/\s+/);
  for (const key of ['Arrows', 'WASD', 'Space', 'R', 'I', 'P', 'F', 'Q']) expect(words).toContain(key);
  await page.keyboard.press('i');
  await expectPhase(page, 'playing');
  await expectBoxEverywhere(page, room);

  const { view, stage, matchId } = latest(room);
  const dragon = () => latest(room).view.entities[0];
  const corner = {
    x: dragon().x < view.width / 2 ? 0 : view.width,
    y: dragon().y < view.height / 2 ? 0 : view.height,
  };
  const navigator = new Navigator(stage.map);
  const gap = (a: typeof corner, b: typeof corner) => Math.hypot(a.x - b.x, a.y - b.y);
  const [goal] = [...navigator.air.rock]
    .flatMap((rock, cell) => (rock ? [] : [centreOf(navigator.air, cell)]))
    .sort((a, b) => gap(a, corner) - gap(b, corner));
  await steer(page, () => (gap(dragon(), goal) < 100 ? undefined : navigator.keysTo(dragon(), goal)));
  await expectBoxEverywhere(page, room);

  await page.keyboard.press('Space');
  await expect(page.getByRole('meter', { name: 'Fire' })).toHaveText('Smoke');
  await page.keyboard.press('r');
  await room.until((snapshot) => snapshot.matchId !== matchId);
  expect(latest(room).stage).toEqual(stage);
});

test('once an egg is eaten, R and Restart pause a solo flight and ask first', async ({ visit, arcade }) => {
  const page = await visit('play/dragon', { viewport: SIZES[1] });
  await startMode(page, 'Random cavern', 'Ada');
  const room = await watchRoom(arcade, page);
  await expect(boxOf(page)).toBeVisible();
  await page.keyboard.press('i');
  await expectPhase(page, 'playing');
  const view = () => latest(room).view;
  await steer(page, () => (view().score > 0 ? undefined : scout(view(), latest(room).stage, 0)));
  await expect(page.getByLabel('Score', { exact: true })).not.toHaveText('0');

  const { matchId } = latest(room);
  const question = page.getByRole('dialog', { name: 'Restart this flight?' });
  await page.keyboard.press('r');
  await expect(question).toBeVisible();
  await expectPhase(page, 'paused');
  await button(page, 'Go back').click();
  await button(page, 'Resume').click();
  await expectPhase(page, 'playing');
  expect(latest(room).matchId).toBe(matchId);

  await button(page, 'Restart').click();
  await expectPhase(page, 'paused');
  await question.getByRole('button', { name: 'Restart' }).click();
  await expect(question).toBeHidden();
  await expect.poll(() => latest(room).matchId).not.toBe(matchId);
  await expectPhase(page, 'playing');
  expect(view().score).toBe(0);
});

test('solo play waits for the box on a first visit, it hides after words/4 seconds, and I, I, I starts that afresh', async ({
  visit,
}) => {
  const page = await visit('play/dragon', PHONE);
  await page.clock.install();
  await startMode(page, 'Daily cavern', 'Ada');
  await expectPhase(page, 'paused');
  const text = await boxOf(page).innerText();
  const readingMs = (1000 * text.split(/\s+/).length) / 4;
  await page.clock.fastForward(readingMs);
  await expect(boxOf(page)).toBeHidden();
  await expect(page.getByRole('timer')).toBeVisible();

  await page.reload();
  await expect(page.getByRole('meter', { name: 'Life' })).toHaveAttribute('aria-valuenow', '100');
  await expect(boxOf(page)).toBeHidden();
  await button(page, 'Instructions').tap();
  await expect(boxOf(page)).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Instructions').tap();

  await stopClock(page);
  await page.keyboard.press('i');
  await page.clock.fastForward(readingMs / 2);
  await page.keyboard.press('i');
  await expect(boxOf(page)).toBeHidden();
  await page.keyboard.press('I');
  await page.clock.fastForward(readingMs - 1);
  await expect(boxOf(page)).toBeVisible();
  await page.clock.fastForward(1);
  await expect(boxOf(page)).toBeHidden();
});

test('one word, 200 words and a very long word stay inside the box, at a readable size, for words/4 seconds', async ({
  page,
}) => {
  const entry = fileURLToPath(new URL('support/message-box-page.tsx', import.meta.url));
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    outdir: 'out',
    jsx: 'automatic',
  });
  await page.clock.install();
  await page.addStyleTag({ content: outputFiles[1].text });
  await page.addScriptTag({ content: outputFiles[0].text });
  await stopClock(page);
  const essay = Array.from(
    { length: 200 },
    (_, word) => ['a', 'dragon', '<b>naps</b>', 'underground'][word % 4],
  );

  for (const size of SIZES) {
    await page.setViewportSize(size);
    for (const words of [['Hello'], essay, ['W'.repeat(400)]]) {
      await page.evaluate((text) => Reflect.get(window, 'showMessage')(text), words.join(' '));
      await expect(boxOf(page)).toHaveText(words.join(' '));
      const measure = () =>
        boxOf(page).evaluate((box) => {
          const [outer, range] = [box.getBoundingClientRect(), new Range()];
          range.selectNodeContents(box.querySelector('p').firstChild);
          const { left, right, top, bottom } = range.getBoundingClientRect();
          const brokenWords = [...box.textContent.matchAll(/\S+/g)].filter(({ 0: word, index }) => {
            range.setStart(range.startContainer, index);
            range.setEnd(range.startContainer, index + word.length);
            return range.getClientRects().length > 1;
          });
          return {
            sides: Math.min(left - outer.left, outer.right - right) >= 5,
            start: top - outer.top >= 4,
            end: outer.bottom - bottom >= 4,
            clips: getComputedStyle(box).overflowY === 'auto',
            readable: parseFloat(getComputedStyle(box).fontSize) >= 12,
            brokenWords: brokenWords.length,
          };
        });
      const brokenWords = words[0].length > 100 ? 1 : 0;
      expect(await measure()).toMatchObject({
        sides: true,
        start: true,
        clips: true,
        readable: true,
        brokenWords,
      });
      // What does not fit has rolled into view before the time is up.
      await page.clock.fastForward((1000 * words.length) / 4 - 1);
      expect(await measure()).toMatchObject({ sides: true, end: true });
      await page.clock.fastForward(1);
      await expect(boxOf(page)).toBeHidden();
    }
  }
});

test('a spectator picks a dragon to follow, and the end screen tells of every egg', async ({
  visit,
  arcade,
}) => {
  const page = await visit('play/dragon', PHONE);
  const ada = must(await (await connectAs(arcade, page, 'Ada')).create('dragon', { seats: 2 })).room;
  const bo = must(await (await connectAs(arcade, page, 'Bo')).join(ada.id)).room;
  await page.goto(new URL(`../rooms/${ada.id}`, page.url()).href);
  await expectPhase(page, 'playing');
  bo.input(['left']);
  await bo.until(() => latest(bo).view.entities[1].vx < 0);
  bo.input([]);
  await page.keyboard.press('i');
  await expect(boxOf(page)).toHaveAttribute('data-side', 'right');
  await button(page, 'Bo').click();
  await expect(button(page, 'Bo')).toHaveAttribute('aria-pressed', 'true');
  await expect(boxOf(page)).toHaveAttribute('data-side', 'left');
  await page.keyboard.press('i');
  // There is nothing to rewind until the first frames are stored.
  await bo.until(() => latest(bo).view.tick > 90);
  // A rewind, a seek and the return to live each keep the choice.
  for (const [key, place] of [
    ['k', /of/],
    ['0', /^0:00 of/],
    ['l', 'Live'],
  ] as const) {
    await page.keyboard.press(key);
    await expect(page.getByRole('slider', { name: 'Seek' })).toHaveAttribute('aria-valuetext', place);
    await expect(button(page, 'Bo')).toHaveAttribute('aria-pressed', 'true');
  }
  await ada.act({ type: 'restart' });
  await expect(page.getByText('1 of 2 want to restart')).toBeVisible();

  await bo.act({ type: 'restart' });
  for (const player of [ada, bo]) await player.leave();
  const eggs = page.getByRole('list', { name: 'What became of each egg' }).getByRole('listitem');
  await expect(eggs).toHaveText(Array(12).fill(/^\d+\. (Left|Not found) ripe at \d:\d\d$/));
  await expectAccessible(page);
});
