import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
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
import { expectPhase, watchRoom } from './support/stage.ts';

const AUTHOR = `<b>Åsa</b> & "李"`;
const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });

async function fill(page: Page, answers: Record<string, string>) {
  for (const [name, answer] of Object.entries(answers)) await field(page, name).fill(answer);
}

async function save(page: Page, format: string) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, `Save ${format}`).click(),
  ]);
  return readFile(await download.path());
}

function open(page: Page, buffer: Buffer) {
  return page
    .locator('[type=file]')
    .setInputFiles({ name: 'mine.json', mimeType: 'application/json', buffer });
}

function pixels(page: Page) {
  return page.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
}

test('a scene is built, refused where it is wrong, downloaded, shared and played', async ({ visit }) => {
  const page = await visit('play/asteroids');
  await page.getByRole('link', { name: 'Build a scene' }).click();
  await fill(page, {
    Author: AUTHOR,
    Score: '1,000',
    Lives: ' 9 ',
    'Number of asteroids': '1',
    'Number of aliens': '1',
  });
  await fill(page, { 'Ship x': '500', 'Ship y': '600', 'Alien 1 x': '30', 'Alien 1 y': '150' });
  await page.getByLabel('Ship colour').selectOption('red');
  await fill(page, { 'Asteroid 1 size': '100', 'Asteroid 1 x': '99', 'Asteroid 1 y': '430' });
  await button(page, 'Save SVG').click();
  await expect(page.getByRole('alert').last()).toHaveText(
    'Asteroid 1 x must be a whole number from 100 to 924.',
  );
  await expect(field(page, 'Asteroid 1 x')).toBeFocused();
  await expectAccessible(page);
  await fill(page, { 'Asteroid 1 x': '500' });
  await expect(page.getByRole('alert')).toHaveCount(0);

  expect(JSON.parse(String(await save(page, 'JSON')))).toMatchObject({
    author: AUTHOR,
    score: 1000,
    lives: 9,
    ship: { x: 500, y: 600, color: 'red' },
    asteroids: [{ x: 500, y: 430, size: 100 }],
  });
  const [svg, png] = [String(await save(page, 'SVG')), await save(page, 'PNG')];
  const compared = await page.evaluate(
    async ([svg, png]) => {
      const sources = [`data:image/svg+xml,${encodeURIComponent(svg)}`, `data:image/png;base64,${png}`];
      const [ours, theirs] = await Promise.all(
        sources.map(async (src) => {
          const image = Object.assign(new Image(), { src });
          await image.decode();
          const context = new OffscreenCanvas(1024, 768).getContext('2d');
          context.drawImage(image, 0, 0);
          // Above the copyright line, whose letters the two may smooth differently.
          return context.getImageData(0, 0, 1024, 720).data.filter((_, at) => at % 4 === 0);
        }),
      );
      return {
        caption: new DOMParser().parseFromString(svg, 'image/svg+xml').querySelector('text')?.textContent,
        lit: ours.filter((red) => red > 128).length,
        different: ours.filter((red, at) => Math.abs(red - theirs[at]) > 96).length,
      };
    },
    [svg, png.toString('base64')],
  );
  expect(compared.caption).toBe(`© ${new Date().getFullYear()} ${AUTHOR}`);
  expect(compared.different).toBeLessThan(compared.lit / 50);

  await button(page, 'Share').click();
  await button(page, 'Continue').click();
  const friend = await visit(await field(page, 'Link to the scene').inputValue());
  await expect(friend.getByText(`A scene by ${AUTHOR}.`)).toBeVisible();
  await button(friend, 'Play this scene').click();
  await friend.getByLabel('Your name').fill('Bo');
  await button(friend, 'Continue').click();
  await expect(friend.getByText('Solo, from a scene (unranked)')).toBeVisible();
  const score = friend.getByRole('list', { name: 'Scores' }).getByRole('status');
  await expect(score).toHaveText('1000');
  await expect(async () => {
    await friend.keyboard.press('Space');
    expect(Number(await score.textContent())).toBeGreaterThan(1000);
  }).toPass({ intervals: [100] });
});

test('on a phone, objects move by drag and by key, and a bad file costs nothing', async ({ visit }) => {
  const page = await visit('scenes', PHONE);
  await fill(page, { 'Ship x': '512', 'Ship y': '384' });
  const ship = button(page, 'Move ship');
  const screen = await page.context().newCDPSession(page);
  const canvas = page.locator('canvas');
  await ship.hover();
  await page.mouse.down();
  for (const [ratio, x, y] of [
    [2, 256, 576],
    [1.25, 768, 192],
    [1, 512, 384],
  ]) {
    // As under zoom, the window changes and the canvas keeps its size in CSS pixels.
    const metrics = { width: 360, height: 740 + 4 * ratio, deviceScaleFactor: ratio, mobile: false };
    await screen.send('Emulation.setDeviceMetricsOverride', metrics);
    await expect.poll(() => canvas.evaluate((it) => it.width / it.clientWidth)).toBeCloseTo(ratio, 2);
    const box = await canvas.boundingBox();
    await page.mouse.move(box.x + (x * box.width) / 1024, box.y + (y * box.height) / 768);
    for (const [name, wanted] of Object.entries({ 'Ship x': x, 'Ship y': y }))
      await expect.poll(async () => Number(await field(page, name).inputValue())).toBeCloseTo(wanted, -1);
  }
  await page.mouse.move(0, 0, { steps: 3 });
  await page.mouse.up();
  await ship.press('ArrowRight');
  await ship.press('Shift+ArrowDown');
  await expect(field(page, 'Ship x')).toHaveValue('28');
  await expect(field(page, 'Ship y')).toHaveValue('21');

  const json = String(await save(page, 'JSON'));
  await open(page, Buffer.from(json.replace('"x": 28', '"x": 2')));
  await expect(page.getByRole('alert')).toContainText('ship.x: must be a whole number from 20 to 1004');
  await page.reload();
  await expect(field(page, 'Ship x')).toHaveValue('28');
  await open(page, Buffer.from(`\ufeff${json.replace('"x": 28', '"x": "1,000"')}`, 'utf16le'));
  await expect(field(page, 'Ship x')).toHaveValue('1000');

  await button(page, 'Random').click();
  await expect(field(page, 'Ship y')).not.toHaveValue('21');
  await button(page, 'Undo').click();
  await expect(field(page, 'Ship y')).toHaveValue('21');

  await page.getByLabel('painted').check();
  await button(page, 'Animate').click();
  await expect(button(page, 'Animate')).toHaveAttribute('aria-pressed', 'true');
  const before = await pixels(page);
  await expect.poll(() => pixels(page)).not.toBe(before);
  await button(page, 'Animate').click();
  await expectAccessible(page);
});

test('two pilots share a field, each with a score and three ships, and Shift jumps but ? does not', async ({
  visit,
  arcade,
}) => {
  const host = await visit('play/asteroids');
  await startMode(host, 'Co-op', 'Ann');
  const guest = await visit(await inviteLink(host), PHONE);
  await acceptInvite(guest, 'Bo');
  await expect(host.getByRole('list', { name: 'Scores' })).toHaveText(/Ann 0×3Bo 0×3Wave 1/);
  await expectAccessible(guest);

  const room = await watchRoom(arcade, host);
  const jumpers = new Set();
  room.snapshots.add(({ view }) =>
    view.events.forEach(({ kind, seat }) => kind === 'jump' && jumpers.add(seat)),
  );
  await expectPhase(host, 'playing');
  // A slow Shift, while the other hand steers.
  await host.keyboard.down('ArrowLeft');
  await host.keyboard.down('Shift');
  const pressedAt = room.snapshot.view.tick;
  await room.until(({ view }) => view.tick > pressedAt + 40);
  await host.keyboard.press('Slash');
  await host.keyboard.up('Shift');
  await expect(host.getByRole('dialog', { name: 'How to play' })).toBeVisible();
  await expect(async () => {
    await guest.keyboard.press('Shift');
    expect(jumpers).toContain(1);
  }).toPass({ intervals: [100] });
  expect(jumpers).not.toContain(0);
});
