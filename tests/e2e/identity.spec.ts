import { button, expect, expectAccessible, inviteLink, newTab, startMode, test } from './support/fixtures.ts';
import { field, playRound, scores, throwMove } from './support/rps.ts';

async function signIn(page, name) {
  await button(page, 'Sign in').click();
  await page.getByRole('dialog').getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
  await expect(button(page, `Player: ${name}`)).toBeVisible();
}

test('two tabs of one browser duel, and each keeps its player across a refresh', async ({ visit }) => {
  const first = await visit('play/rps');
  await startMode(first, 'Duel a friend', 'Ada');
  const second = await newTab(first, await inviteLink(first));
  await second.getByLabel('Second player’s name').fill('Bo');
  await button(second, 'Join').click();
  await throwMove(first, 'r');
  await throwMove(second, 'p');
  await expect(scores(first)).toHaveText(['0', '1']);
  for (const tab of [first, second]) await tab.reload();
  await expect(first.locator('[data-field=name]')).toHaveText(['Ada', 'Bo']);
  await expect(second.locator('[data-field=name]')).toHaveText(['Bo', 'Ada']);
  await expect(scores(second)).toHaveText(['1', '0']);
});

test('the newest tab takes the seat, and the older one can take it back', async ({ visit }) => {
  const first = await visit('play/rps');
  const second = await newTab(first, await startMode(first, 'Play the house', 'Ada'));
  await playRound(second, 1);
  await expect(field(first, 'left', 'rock')).toHaveAttribute('aria-disabled', 'true');
  await button(first, 'Play here').click();
  await playRound(first, 2);
  await expect(second.getByText('another tab or device')).toBeVisible();
});

test('closing the game tab marks the player away, though a hall tab stays open', async ({ visit }) => {
  const game = await visit('play/rps');
  const room = await startMode(game, 'Play the house', 'Halla');
  const hall = await newTab(game, new URL('/', room).href);
  const card = hall.getByRole('listitem').filter({ hasText: 'Halla' });
  await expect(card).toContainText('Playing');
  await game.close();
  await expect(card).toContainText('(away)');
  await card.getByRole('link', { name: 'Return' }).click();
  await playRound(hall, 1);
});

test('a player is renamed, remembered, carried to another device and signed out of one only', async ({
  visit,
}) => {
  const page = await visit();
  await signIn(page, 'Ada');
  await button(page, 'Player: Ada').click();
  await page.getByLabel('Your name').fill('Åsa');
  await button(page, 'Rename').click();
  await expect(button(page, 'Player: Åsa')).toBeVisible();

  const later = await newTab(page, page.url());
  await button(later, 'Player: Åsa').click();
  await button(later, 'Play on another device').click();
  await expect(later.getByRole('img', { name: /QR code for .*transfer#/ })).toBeVisible();
  const link = await later.getByRole('textbox', { name: 'Sign-in link' }).inputValue();
  await later.goto('about:blank');
  const phone = await visit(link);
  await button(phone, 'Use this code').click();
  await expect(button(phone, 'Player: Åsa')).toBeVisible();
  await phone.goto(link);
  await button(phone, 'Use this code').click();
  await expect(phone.getByRole('alert')).toContainText('wrong, used or out of date');
  await expectAccessible(phone);

  await button(page, 'Player: Åsa').click();
  await button(page, 'Sign out').click();
  await expect(page.getByRole('dialog')).toContainText('There is no password');
  await Promise.all([page.waitForResponse(/sessions\/end/), button(page, 'Sign out').click()]);
  await page.reload();
  await expect(button(page, 'Sign in')).toBeVisible();

  // This tab was away during the sign-out, and still holds the token.
  await later.goto(page.url(), { waitUntil: 'commit' });
  await expect(button(later, 'Sign in')).toBeVisible();
  await later.getByRole('link', { name: 'Play Rock' }).click();
  await startMode(later, 'Play the house', 'Bo');
  await phone.goto(new URL('/play/rps', link).href);
  await startMode(phone, 'Play the house');
  await expect(field(phone, 'left', 'name')).toHaveText('Åsa');
});

test('a rename reaches the player’s other tabs', async ({ visit }) => {
  const page = await visit('proofs');
  await signIn(page, 'Ada');
  const other = await newTab(page, '/leaderboards');
  await button(other, 'Player: Ada').click();
  await other.getByLabel('Your name').fill('Åsa');
  await button(other, 'Rename').click();
  await expect(button(page, 'Player: Åsa')).toBeVisible();
});
