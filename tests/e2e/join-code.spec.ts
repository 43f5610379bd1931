import {
  acceptInvite,
  button,
  expect,
  expectAccessible,
  inviteLink,
  leaveMatch,
  newTab,
  PHONE,
  startMode,
  test,
} from './support/fixtures.ts';
import { onLan } from './support/lan.ts';

test('a private arcade asks for its code once, and its links carry it', async ({ visit, startArcade }) => {
  const arcade = await startArcade('--join-code', 'Blå katt', '--base-path', '/arcade/');
  const ann = await visit(`${onLan(arcade.url)}play/rps`, PHONE);
  await ann.getByLabel('Join code').fill('dog');
  await button(ann, 'Come in').click();
  await expect(ann.getByRole('alert')).toContainText('not the join code');
  await expectAccessible(ann);
  await ann.getByLabel('Join code').fill(' BLÅ katt ');
  await button(ann, 'Come in').click();
  await startMode(ann, 'Duel a friend', 'Ann');
  await ann.reload();

  const bo = await visit(await inviteLink(ann));
  await acceptInvite(bo, 'Bo');
  expect(bo.url()).not.toContain('code=');

  const tv = await visit(`${onLan(arcade.url)}tv#code=blakatt`);
  await expect(tv.getByText('Ann').first()).toBeVisible();

  await leaveMatch(bo);
  const download = ann.waitForEvent('download');
  await ann.getByRole('link', { name: 'Match record' }).click();
  expect(await (await download).failure()).toBeNull();

  const elsewhere = await visit();
  await button(elsewhere, 'Server').click();
  await elsewhere.getByLabel('Host').fill(onLan(arcade.url));
  await button(elsewhere, 'Connect').click();
  await expect(elsewhere.getByLabel('Join code')).toBeVisible();
});

test('a link with an old code keeps the one that works, and a new code is asked for on every open page', async ({
  visit,
  startArcade,
}) => {
  const arcade = await startArcade();
  await arcade.kill();
  await arcade.restart({ FAIRGROUND_JOIN_CODE: 'sesame' });
  const hall = await visit(`${onLan(arcade.url)}#code=sesame`);
  await expect(hall.getByRole('heading', { name: 'Live now' })).toBeVisible();
  const scores = await newTab(hall, '/leaderboards#code=stale');
  await expect(scores.getByText('No scores yet')).toBeVisible();
  const tv = await newTab(hall, '/tv');
  await expect(tv.getByText('The stage is yours')).toBeVisible();

  await arcade.kill();
  await arcade.restart({ FAIRGROUND_JOIN_CODE: 'barley' });
  for (const page of [hall, scores, tv]) await expect(page.getByLabel('Join code')).toBeVisible();
  await newTab(hall, '/proofs#code=barley');
  await expect(hall.getByRole('heading', { name: 'Live now' })).toBeVisible();
  await expect(scores.getByText('No scores yet')).toBeVisible();
  await expect(tv.getByText('The stage is yours')).toBeVisible();
});
