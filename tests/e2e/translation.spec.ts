import type { Page } from '@playwright/test';
import {
  acceptInvite,
  button,
  expect,
  inviteLink,
  leaveMatch,
  startMode,
  startTournament,
  test,
} from './support/fixtures.ts';
import { onLan } from './support/lan.ts';
import { scores, throwMove } from './support/rps.ts';
import { translated, translatedText } from './support/translator.ts';

/** Every name in these tests ends in `Qz`, and a hash is a long run of hex digits. */
async function expectSound(...pages: Page[]) {
  for (const page of pages) {
    expect(await translatedText(page)).not.toMatch(/Qz|[\da-f]{32}/);
    await expect(page.getByText('out of order')).toHaveCount(0);
  }
}

test('a tournament stays up and current on translated pages', async ({ visit, startArcade }) => {
  const open = translated(visit, onLan((await startArcade()).url));
  const teacher = await open('tournaments');
  await teacher.getByRole('radiogroup', { name: 'First to' }).getByLabel('1', { exact: true }).check();
  await teacher.getByLabel('Title').fill('CupQz');
  await teacher.getByLabel('Your name').fill('TeacherQz');
  await button(teacher, 'Open for entries').click();
  const link = await teacher.getByLabel('Link to the tournament').inputValue();
  const tv = await open(`tv?tournament=${link.split('/').at(-1)}`);
  await expect(teacher.locator('font font').getByText('0 players')).toBeVisible();

  const [ada, bo] = [await open(link), await open(link)];
  for (const [page, name] of [
    [ada, 'AdaQz'],
    [bo, 'BoQz'],
  ] as const) {
    await page.getByLabel('Your name').fill(name);
    await button(page, 'Enter').click();
  }
  await expect(teacher.locator('font font').getByText('2 players')).toBeVisible();
  await expectSound(teacher, tv, ada);
  await startTournament(teacher);
  await expect(tv.getByRole('region', { name: 'Live match' })).toContainText('AdaQz');
  await expectSound(teacher, tv, ada);
  await Promise.all([throwMove(ada, 'p'), throwMove(bo, 'r')]);
  for (const page of [teacher, tv, ada])
    await expect(page.getByRole('list', { name: 'Podium' }).getByRole('listitem').first()).toHaveText(
      'AdaQz1st',
    );
  await expectSound(teacher, tv, ada, bo);
});

test('a duel, its replay, the scores and the vending machine stay up and current on translated pages', async ({
  visit,
  startArcade,
}) => {
  const open = translated(visit, onLan((await startArcade()).url));
  const watcher = await open('');
  const ada = await open('play/rps');
  await startMode(ada, 'Duel a friend', 'AdaQz');
  const bo = await open(await inviteLink(ada));
  await acceptInvite(bo, 'BoQz');
  await expect(watcher.getByRole('listitem').filter({ hasText: 'BoQz' })).toContainText('Playing');
  await expectSound(watcher);
  await watcher.getByRole('link', { name: 'Watch' }).click();
  for (const score of ['1', '2']) {
    await Promise.all([throwMove(ada, 'p'), throwMove(bo, 'r')]);
    await expect(scores(watcher)).toHaveText([score, '0']);
    await expect(watcher.getByText('AdaQz wins')).toBeVisible();
    await expectSound(ada, bo, watcher);
  }
  await leaveMatch(bo);
  await expect(ada.getByText(/Ratings: AdaQz/)).toBeVisible();
  await expectSound(ada, bo, watcher);
  await bo.getByRole('link', { name: 'Watch the replay' }).click();
  await expect(bo.getByText('Final score: 2 – 0')).toBeVisible();
  await ada.getByRole('link', { name: 'Ratings' }).click();
  await expect(ada.getByRole('rowheader')).toHaveCount(2);
  await expectSound(ada, bo);
  await ada.getByRole('link', { name: 'BoQz', exact: true }).click();
  await expect(ada.getByText('Lost', { exact: true })).toBeVisible();
  await expectSound(ada);

  await ada.goto(new URL('/play/vending', ada.url()).href);
  await button(ada, /^\(1\)/).click();
  await button(ada, 'Start').click();
  await expect(ada.getByRole('heading', { name: 'AdaQz' })).toBeVisible();
  for (const guesses of [1, 2]) {
    await button(ada, /^Guess 2 for/).click();
    await expect(ada.getByText(`${guesses} of 20 scored guesses made`)).toBeVisible();
  }
  await expectSound(ada);
  await leaveMatch(ada);
  await expect(ada.locator('[data-status=verified]')).toContainText('all 2 draws');
  await expectSound(ada);

  await bo.goto(new URL('/play/asteroids', bo.url()).href);
  await startMode(bo, 'Solo');
  await expect(bo.getByRole('region', { name: 'Game', exact: true })).toHaveAttribute(
    'data-phase',
    'playing',
  );
  await expectSound(bo);
  await leaveMatch(bo);
  await expect(bo.getByRole('region', { name: 'Summary' })).toContainText('BoQz');
});
