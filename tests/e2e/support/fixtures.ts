import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type BrowserContextOptions, type Page } from '@playwright/test';
import { ArcadeProcess } from '../../support/arcade-process.ts';
import { onLan } from './lan.ts';

export { expect };

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

interface Fixtures {
  /** Starts a server that this test alone uses, and may kill. */
  startArcade: (...flags: string[]) => Promise<ArcadeProcess>;
  /** Opens a page in a browser of its own. An uncaught error or a CSP violation in it fails the test. */
  visit: (url?: string, options?: BrowserContextOptions) => Promise<Page>;
}

export const test = base.extend<Fixtures, { arcade: ArcadeProcess }>({
  /** Shared by all tests, so its hall also lists the rooms of earlier ones. */
  arcade: [
    async ({}, use) => {
      const arcade = await ArcadeProcess.start();
      await use(arcade);
      await arcade.dispose();
    },
    { scope: 'worker' },
  ],
  startArcade: async ({}, use) => {
    const started: ArcadeProcess[] = [];
    await use(async (...flags) => {
      const arcade = await ArcadeProcess.start(...flags);
      started.push(arcade);
      return arcade;
    });
    for (const arcade of started) await arcade.dispose();
  },
  visit: async ({ browser, arcade }, use) => {
    const contexts = [];
    const faults: string[] = [];
    // A relative address is on the shared server, under its LAN name.
    await use(async (url = '', options = {}) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      context.on('weberror', (error) => faults.push(String(error.error())));
      await context.addInitScript(() =>
        addEventListener('securitypolicyviolation', (event) =>
          reportError(new Error(`CSP: ${event.violatedDirective} ${event.blockedURI}`)),
        ),
      );
      const page = await context.newPage();
      await page.goto(new URL(url, onLan(arcade.url)).href);
      return page;
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
});

export function button(page: Page, name: string | RegExp) {
  return page.getByRole('button', { name, exact: typeof name === 'string' });
}

/** On a game's play page: gives a name if one is passed, picks a mode and waits for the room. */
export async function startMode(page: Page, mode: string, name?: string) {
  if (name !== undefined) await page.getByLabel('Your name').fill(name);
  await page.getByRole('button', { name: mode }).click();
  await page.waitForURL(/\/rooms\//);
  return page.url();
}

/** Presses Close in a match that is being played, and answers the question that follows. */
export async function leaveMatch(page: Page) {
  await button(page, 'Close').click();
  await button(page, 'Leave').click();
}

/** Another tab of the same browser. */
export async function newTab(page: Page, path: string) {
  const tab = await page.context().newPage();
  await tab.goto(new URL(path, page.url()).href);
  return tab;
}

/** Presses an organiser's Start, and answers the question that follows. */
export async function startTournament(page: Page) {
  await button(page, 'Start').click();
  await button(page, 'Start now').click();
}

export function inviteLink(page: Page) {
  return page.getByRole('textbox', { name: 'Invite link' }).inputValue();
}

/** On a page that was opened from an invite link, with no player yet. */
export async function acceptInvite(page: Page, name: string) {
  await page.getByLabel('Your name').fill(name);
  await button(page, 'Join').click();
  await expect(button(page, 'Close')).toBeVisible();
}

/** Axe finds nothing serious, and the page does not run off the side of the screen. */
export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  const cutOff = await page.evaluate(() =>
    [...document.querySelectorAll('a, button, input, h1, h2, p')]
      .filter((element) => element.getBoundingClientRect().right > innerWidth)
      .map((element) => element.outerHTML),
  );
  expect(cutOff).toEqual([]);
}
