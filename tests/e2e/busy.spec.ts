import { button, expect, expectAccessible, inviteLink, PHONE, startMode, test } from './support/fixtures.ts';
import { refuseRequests } from './support/refusals.ts';
import { playRound, throwMove } from './support/rps.ts';

test('a game, a seat and a throw each wait for a busy arcade, and go ahead by themselves', async ({
  visit,
}) => {
  const ada = await visit('play/rps', PHONE);
  const { busy, refused } = await refuseRequests(ada);
  const notice = ada.getByText('The arcade is busy');
  busy.set('room:create', 'server_full');
  await ada.getByLabel('Your name').fill('Ada');
  await button(ada, /^Play the house/).click();
  await expect(notice).toBeVisible();
  await expectAccessible(ada);
  await button(ada, 'Stop waiting').click();
  await expect(notice).toBeHidden();

  await button(ada, /^Duel a friend/).click();
  await expect(notice).toBeVisible();
  busy.clear();
  const link = await inviteLink(ada);

  const bo = await visit(link);
  const forBo = await refuseRequests(bo);
  forBo.busy.set('/players', 'rate_limited').set('room:join', 'server_full');
  await bo.getByLabel('Your name').fill('Bo');
  await button(bo, 'Join').click();
  await expect(bo.getByRole('alert')).toContainText('The arcade is busy');
  forBo.busy.delete('/players');
  await button(bo, 'Join').click();
  await expect(bo.getByText('You get a seat as soon as there is room')).toBeVisible();
  forBo.busy.clear();
  await expect(button(bo, 'Close')).toBeVisible();

  busy.set('room:act', 'server_full');
  await throwMove(ada, 'r');
  await expect(notice).toBeVisible();
  busy.clear();
  await expect(notice).toBeHidden();
  expect(refused).toContain('room:act');
});

test('a player comes back to their seat, and a replay and a tournament open, once the arcade has room', async ({
  visit,
}) => {
  const page = await visit('play/rps');
  const { busy, refused } = await refuseRequests(page);
  const heading = page.getByRole('heading', { name: 'The arcade is busy' });
  await startMode(page, 'Play the house', 'Cy');
  await playRound(page, 1);

  busy.set('room:join', 'rate_limited');
  await page.reload();
  await expect(heading).toBeVisible();
  await expectAccessible(page);
  await expect.poll(() => refused.length).toBeGreaterThan(2);
  busy.clear();
  await playRound(page, 2);

  await button(page, 'Close').click();
  busy.set('/replay', 'server_full');
  await page.getByRole('link', { name: 'Watch the replay' }).click();
  await expect(heading).toBeVisible();
  busy.clear();
  await expect(page.getByText('Replay of')).toBeVisible();

  busy.set('tournament:watch', 'server_full');
  await page.goto(new URL('/tournaments/aaaaaaaaaa', page.url()).href);
  await expect(heading).toBeVisible();
  busy.clear();
  await expect(page.getByRole('heading', { name: /tournament/ })).toBeVisible();
});
