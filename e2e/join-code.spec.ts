import {
  acceptInvite,
  button,
  expect,
  expectAccessible,
  inviteLink,
  leaveMatch,
  PHONE,
  startMode,
  test,
} from './testing/fixtures.ts';
import { onLan } from './testing/lan.ts';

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
