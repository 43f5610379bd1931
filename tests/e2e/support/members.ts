import type { Page } from '@playwright/test';
import { ADMIN_TOKEN } from '../../support/admin.ts';
import { button, expect } from './fixtures.ts';

/** On the sign-in page, or the gate of a members-only arcade. */
export async function useLogin(page: Page, { username, password, name }, stays = false) {
  const form = page.getByRole('main');
  await form.getByLabel('Username').fill(username);
  await form.getByLabel('Password', { exact: true }).fill(password);
  await form.getByRole('switch', { name: 'Stay signed in' }).setChecked(stays);
  await form.getByRole('button', { name: 'Sign in', exact: true }).click();
  await expect(button(page, `Player: ${name}`)).toBeVisible();
}

export async function signOut(page: Page) {
  await button(page, /^Player: /).click();
  await button(page, 'Sign out').click();
}

export async function enterAdminPage(page: Page) {
  await page.getByLabel('Admin token').fill(ADMIN_TOKEN);
  await button(page, 'Sign in').click();
}

/** All that the next person could find in the browser. */
export async function storedIn(page: Page) {
  const stored = await page.evaluate(() =>
    JSON.stringify([{ ...localStorage }, { ...sessionStorage }, history.state]),
  );
  return stored + (await page.locator('body').innerText());
}

export function readCards(page: Page) {
  return page.getByRole('listitem').evaluateAll((cards) =>
    cards.map((card) => ({
      realName: card.querySelector('h2').textContent,
      name: card.querySelector('p bdi').textContent,
      username: card.querySelector('[data-field=Username]').textContent,
      password: card.querySelector('[data-field=Password]').textContent,
    })),
  );
}
