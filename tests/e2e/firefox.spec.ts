// Playwright drives only its own build of Firefox, so Puppeteer drives the system's.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { launch, type Browser, type Page } from 'puppeteer-core';
import { expect, test as base } from './support/fixtures.ts';
import { LAN_NAME, onLan } from './support/lan.ts';
import { watchRoom } from './support/stage.ts';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['firefox-esr', 'firefox'].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

const test = base.extend<{ open: (path: string) => Promise<Page> }, { firefox: Browser }>({
  firefox: [
    async ({}, use) => {
      const firefox = await launch({
        browser: 'firefox',
        executablePath,
        timeout: 90_000,
        extraPrefsFirefox: { 'network.dns.localDomains': LAN_NAME, 'ui.prefersReducedMotion': 1 },
      });
      await use(firefox);
      await firefox.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  /** Opens a page as a new visitor. An uncaught error in it fails the test. */
  open: async ({ firefox, arcade }, use) => {
    const context = await firefox.createBrowserContext();
    const faults: string[] = [];
    await use(async (path) => {
      const page = await context.newPage();
      page.on('pageerror', (error) => faults.push(String(error)));
      await page.setViewport({ width: 1100, height: 720 });
      await page.goto(onLan(arcade.url) + path);
      return page;
    });
    await context.close();
    expect(faults).toEqual([]);
  },
});

test.skip(!executablePath && !process.env.CI, 'Firefox is not installed.');

const click = (page: Page, text: string) => page.locator(`button::-p-text(${text})`).click();

function expectText(page: Page, text: RegExp) {
  return expect.poll(() => page.evaluate(() => document.body.innerText)).toMatch(text);
}

async function startMode(page: Page, mode: string) {
  await page.locator('main input:not([type]), main input[type=text]').fill('Ada');
  await click(page, mode);
}

/** The size of the playfield, and how many colours it shows. */
function surveyPlayfield(page: Page) {
  return page.$eval('[data-phase] canvas', (canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return {
      width: canvas.clientWidth,
      height: canvas.clientHeight,
      colours: new Set(new Uint32Array(data.buffer)).size,
    };
  });
}

test('Firefox plays rock, paper, scissors', async ({ open }) => {
  const page = await open('play/rps');
  await startMode(page, 'Play the house');
  await page.waitForSelector('[data-place=left] [data-field=rock][aria-disabled=false]');
  for (let press = 0; press < 3; press++) await page.keyboard.press('r');
  await expectText(page, /Round 1: the house played/);
});

test('Firefox plays the vending machine', async ({ open }) => {
  const page = await open('play/vending');
  await click(page, '(1)');
  await page.locator('dialog input').fill('Ada');
  await page.keyboard.press('Enter');
  await page.waitForSelector('[data-status=sealed]');
  await page.locator('button[aria-label^="Guess 3 for"]').click();
  await expectText(page, /spent\s+\$3/i);
});

const REAL_TIME = [
  {
    game: 'disks',
    mode: 'Classic',
    key: 'ArrowUp',
    effect: ({ entities }) => entities.some(({ pushY }) => pushY < 0),
  },
  {
    game: 'asteroids',
    mode: 'Solo',
    key: ' ',
    effect: ({ entities }) => entities.some(({ kind }) => kind === 'shot'),
  },
  {
    game: 'dragon',
    mode: 'Random cavern',
    key: ' ',
    effect: ({ events }) => events.some(({ kind }) => kind === 'fire'),
  },
] as const;

for (const { game, mode, key, effect } of REAL_TIME) {
  test(`Firefox draws and plays ${game}, after a click on Sound`, async ({ open, arcade }) => {
    const page = await open(`play/${game}`);
    await startMode(page, mode);
    await page.waitForSelector('[data-phase]');
    if (game === 'dragon') await page.keyboard.press('i');
    const room = await watchRoom(arcade, page);
    const sound = await page.waitForSelector('header button::-p-text(Sound)');
    await sound.click();
    const look = await sound.evaluate((button) => button.outerHTML);
    await page.waitForSelector('[data-phase=playing]');

    const taken = room.until(({ view }) => effect(view));
    await page.keyboard.down(key);
    expect(await taken).toBeDefined();
    await page.keyboard.up(key);
    await page.keyboard.press('p');
    await page.waitForSelector('[data-phase=paused]');
    expect(await sound.evaluate((button) => button.outerHTML)).toBe(look);
    const { width, height, colours } = await surveyPlayfield(page);
    expect(Math.min(width, height)).toBeGreaterThan(400);
    expect(colours).toBeGreaterThan(20);
  });
}
