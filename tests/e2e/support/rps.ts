import type { Page } from '@playwright/test';
import { acceptInvite, expect, inviteLink, startMode } from './fixtures.ts';

/** The left board is the viewer's own, or seat 0's for a spectator. */
export function field(page: Page, place: 'left' | 'right', name: string) {
  return page.locator(`section[data-place=${place}] [data-field=${name}]`);
}

export function scores(page: Page) {
  return page.locator('[data-field=score]');
}

/** Counts in and throws, by keyboard. */
export async function throwMove(page: Page, key: 'r' | 'p' | 's') {
  await expect(field(page, 'left', 'rock')).toHaveAttribute('aria-disabled', 'false');
  for (let press = 0; press < 3; press++) await page.keyboard.press(key);
}

/** Plays one round against the house, and waits for its result. */
export async function playRound(page: Page, round: number, key: 'r' | 'p' | 's' = 'r') {
  await throwMove(page, key);
  await expect(page.getByText(new RegExp(`Round ${round}: the house played`))).toBeVisible();
}

export async function startDuel(visit, base = '', settings: Record<string, string> = {}) {
  const ada: Page = await visit(`${base}play/rps`);
  for (const [name, value] of Object.entries(settings)) {
    await ada.getByRole('radiogroup', { name }).getByRole('radio', { name: value, exact: true }).check();
  }
  const room = await startMode(ada, 'Duel a friend', 'Ada');
  const bo: Page = await visit(await inviteLink(ada));
  await acceptInvite(bo, 'Bo');
  return { ada, bo, room };
}

/** Rewrites the text of each message that the page gets from its next socket on. */
export async function tamper(page: Page, change: (message: string) => string) {
  await page.routeWebSocket(/socket\.io/, (socket) => {
    socket.connectToServer().onMessage((message) => socket.send(change(String(message))));
  });
}
