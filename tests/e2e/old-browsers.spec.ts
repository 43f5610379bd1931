import { OLDEST_BROWSERS } from '../../apps/web/oldest-browsers.js';
import { expect, startMode, test } from './support/fixtures.ts';
import { LAN_NAME } from './support/lan.ts';
import { stageOf } from './support/stage.ts';

test('the playfield has its size in a browser without CSS round()', async ({ visit }) => {
  const page = await visit('play/disks');
  let renamed = 0;
  await page.route('**/*.css', async (route) => {
    const response = await route.fetch({ url: route.request().url().replace(LAN_NAME, '127.0.0.1') });
    const body = (await response.text()).replace(/\bround\(/g, () => `unknown${++renamed}(`);
    await route.fulfill({ contentType: 'text/css', body });
  });
  await page.reload();
  await startMode(page, 'Classic', 'Ada');
  const { width, height } = await stageOf(page).locator('canvas').boundingBox();
  expect(renamed).toBeGreaterThan(0);
  expect(width).toBeGreaterThan(600);
  expect(width / height).toBeCloseTo(4 / 3);
});

test('a browser that is too old gets a notice that names the oldest ones', async ({ visit }) => {
  const page = await visit();
  await page.addInitScript(() => Reflect.deleteProperty(Array.prototype, 'toSorted'));
  await page.reload();
  const { chrome, firefox, safari } = OLDEST_BROWSERS;
  await expect(page.getByRole('alert')).toContainText(`Edge ${chrome}, Firefox ${firefox}, Safari ${safari}`);
  await expect(page.getByRole('main')).toHaveCount(0);
});
