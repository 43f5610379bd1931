import { Api } from '@fairground/sdk';
import type { Page } from '@playwright/test';
import { button, expect, expectAccessible, PHONE, test } from './support/fixtures.ts';
import { onLan } from './support/lan.ts';
import { tamper } from './support/rps.ts';

const STILL = { reducedMotion: 'reduce' } as const;

const option = (page: Page, number: number) => button(page, new RegExp(`^\\(${number}\\)`));
const prize = (page: Page, number: number) => button(page, new RegExp(`^Guess ${number} for`));
/** Worth, spent and score. */
const totals = (page: Page) => page.getByRole('region', { name: /tally/i }).getByRole('definition');
const proof = (page: Page, status: string) => page.locator(`[data-status=${status}]`);

async function setUp(page: Page, name: string) {
  await page.getByLabel('Player’s name').fill(name);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name, exact: true })).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

/** Notes each change of the machine's mood or the money spent, so that no check has to catch a moment. */
async function film(page: Page) {
  const frames = await page.evaluateHandle(() => {
    const seen: string[] = [];
    new MutationObserver(() => {
      const { mood } = document.querySelector<HTMLElement>('[data-mood]').dataset;
      const frame = `${mood} ${document.querySelectorAll('dd')[1].textContent}`;
      if (mood !== 'ready' && frame !== seen.at(-1)) seen.push(frame);
    }).observe(document.body, { subtree: true, attributes: true, childList: true, characterData: true });
    return seen;
  });
  return () => frames.jsonValue();
}

test('by keys: a spectator sees the same spin, quick pulls all count, and both browsers check the draws', async ({
  visit,
}) => {
  const moving = { reducedMotion: 'no-preference' } as const;
  const page = await visit('play/vending', moving);
  await expect(option(page, 1)).toBeVisible();
  for (const [key, error] of [
    ['2', 'no player yet'],
    ['7', 'no option 7'],
    ['3', 'no player yet'],
  ]) {
    await page.keyboard.press(key);
    await expect(page.getByRole('alert')).toContainText(error);
  }
  await page.keyboard.press('1');
  await setUp(page, 'Ada');
  const hash = await proof(page, 'sealed').locator('code').innerText();
  const watcher = await visit(page.url(), moving);
  await expect(prize(watcher, 1)).toBeDisabled();
  const films = [await film(page), await film(watcher)];

  await page.getByLabel('Client seed').fill('12 lucky');
  await page.getByLabel('Client seed').blur();
  await page.keyboard.type('29\n4\n');
  for (const frames of films)
    await expect.poll(frames).toEqual(['spin $0', expect.stringMatching(/^(win|lose) \$4$/)]);
  await page.keyboard.type('4\n1\n5\n5\n');
  await expect(totals(page).nth(1)).toHaveText('$19');
  await expect(totals(watcher)).toHaveText(await totals(page).allInnerTexts());

  for (const key of ['Escape', '1']) await page.keyboard.press(key);
  await setUp(page, 'Ada');
  expect(await page.evaluate(() => 'subtle' in crypto)).toBe(false);
  for (const each of [page, watcher]) {
    await expect(proof(each, 'verified')).toContainText(new RegExp(`Ada.*all 5 draws.*${hash}`));
    await expect(proof(each, 'sealed')).not.toContainText(hash);
    await expect(totals(each)).toHaveText(['$0', '$0', '$0']);
  }
  await expect(page.getByLabel('Client seed')).toHaveValue('12 lucky');
});

test('by touch on a phone: all five options, with nothing for axe to find', async ({ visit, arcade }) => {
  const page = await visit('play/vending', { ...PHONE, ...STILL });
  await option(page, 4).tap();
  await expect(page.getByRole('row', { name: '5 Keyboard $50 $5' })).toBeVisible();
  await button(page, 'Dismiss').tap();
  await expectAccessible(page);
  await option(page, 1).tap();
  await button(page, 'Start').tap();
  await expect(page.getByRole('alert')).toContainText('must not be blank');
  await setUp(page, 'Ada');
  const clientSeed = await page.getByLabel('Client seed').inputValue();
  await option(page, 2).tap();
  await prize(page, 2).tap();
  await button(page, /handle/).tap();
  await expect(totals(page).nth(1)).toHaveText('$4');
  await expectAccessible(page);
  await option(page, 3).tap();
  await expect(page.getByRole('dialog')).toContainText(/Player: Ada.*Total spent\$4/);
  await button(page, 'Dismiss').tap();

  await option(page, 5).tap();
  await expect(page.getByRole('dialog')).toContainText('A score needs 20 guesses, and you have made 2');
  await button(page, 'Exit').tap();
  await expect(proof(page, 'verified')).toContainText('all 2 draws');
  await expect(totals(page).nth(1)).toHaveText('$4');
  await option(page, 2).tap();
  await expect(page.getByRole('alert')).toContainText('Set up a new player');
  await expectAccessible(page);
  const path = await page.getByRole('link', { name: 'Match record' }).getAttribute('href');
  const { log } = await (await fetch(new URL(path, arcade.url))).json();
  expect(log[1].action).toEqual({ type: 'guess', number: 2, clientSeed });
  await expect(page.getByLabel('Client seed')).toHaveValue(/^\w{26}$/);
});

test('a draw that the seed does not give raises the alarm, which outlasts the next game', async ({
  visit,
}) => {
  const page = await visit('play/vending', STILL);
  await tamper(page, (text) => text.replace(/(?<="drawn":)\d/, (drawn) => String((Number(drawn) % 5) + 1)));
  await page.reload();
  await option(page, 1).click();
  await setUp(page, 'Ada');
  await prize(page, 3).click();
  await option(page, 1).click();
  await setUp(page, 'Bo');
  await expect(page.getByRole('alert')).toContainText(/Check failed.*Guess 1 drew \d, but the seed gives \d/);
  await button(page, 'Close').click();
  await expect(proof(page, 'verified')).toContainText('Bo');
  await expect(proof(page, 'failed')).toContainText('Ada');
});

test('a wrong guess is refused and free, and no key changes its meaning unseen', async ({ visit }) => {
  const page = await visit('play/vending');
  await option(page, 1).click();
  await setUp(page, 'Ada');
  await page.keyboard.press('2');
  for (const wrong of ['10', '2.5', '-1', '', 'two']) {
    await page.keyboard.type(`${wrong}\n`);
    await expect(page.getByRole('alert')).toContainText('from 1 to 5. Nothing was charged.');
  }
  await page.reload();
  await expect(page.getByLabel('Your guess')).toBeVisible();
  await page.getByRole('heading', { name: 'Ada' }).click();
  await page.keyboard.type('5\n');
  await expect(totals(page).nth(1)).toHaveText('$5');

  await page.keyboard.press('Escape');
  await page.keyboard.press('5');
  await button(page, 'Go back').click();
  await prize(page, 1).click();
  await expect(totals(page).nth(1)).toHaveText('$6');
});

test('each person is listed under their own name, and every draw is checked after a visit to the scores', async ({
  visit,
  startArcade,
}) => {
  const arcade = await startArcade();
  const page = await visit(`${onLan(arcade.url)}play/vending`);
  const playTwenty = async (name: string) => {
    await option(page, 1).click();
    await setUp(page, name);
    await page.keyboard.press('2');
    await page.keyboard.type('1\n'.repeat(20));
    await expect(page.getByText('Your score goes on the high scores when you exit')).toBeVisible();
    return [name, Number((await totals(page).nth(2).innerText()).replace('$', ''))];
  };
  const ann = await playTwenty('Ann');
  await page.getByRole('link', { name: 'Scores' }).click();
  await page.goBack();
  await page.reload();
  const ben = await playTwenty('Ben');
  await expect(proof(page, 'verified')).toContainText(/Ann.*all 20 draws/);
  await expect(button(page, 'Player: Ben')).toBeVisible();
  await button(page, 'Exit and list my score').click();
  await expect(proof(page, 'verified')).toContainText(/Ben.*all 20 draws/);

  const { entries } = (await new Api(arcade.url).leaderboard('vending')).value;
  expect(entries.map(({ name, score }) => [name, score]).sort()).toEqual([ann, ben]);
  await option(page, 1).click();
  await setUp(page, 'Ann');
  const annId = entries.find(({ name }) => name === 'Ann').playerId;
  await button(page, 'Player: Ann').click();
  await expect(page.getByRole('link', { name: 'Bests and matches' })).toHaveAttribute(
    'href',
    `/players/${annId}`,
  );
});
