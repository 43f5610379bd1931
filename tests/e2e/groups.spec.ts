import { readFileSync } from 'node:fs';
import { ADMIN_TOKEN, call } from '../support/admin.ts';
import {
  acceptInvite,
  button,
  expect,
  expectAccessible,
  inviteLink,
  PHONE,
  startMode,
  test,
} from './support/fixtures.ts';
import { onLan } from './support/lan.ts';
import { enterAdminPage, readCards, signOut, storedIn, useLogin } from './support/members.ts';
import { scores, throwMove } from './support/rps.ts';

test('the host names an organiser, who prints cards; a pupil plays in the lab, and finds it all on a phone', async ({
  visit,
  startArcade,
}) => {
  const arcade = await startArcade('--admin-token', ADMIN_TOKEN, '--base-path', '/arcade/');
  const home = onLan(arcade.url);
  const host = await visit(`${home}admin?tab=players`);
  await enterAdminPage(host);
  await button(host, 'Add a player').click();
  await host.getByLabel('The name that others will see').fill('Ms Teacher');
  await button(host, 'Add').click();
  await expect(host.getByRole('heading', { name: 'Sign-in card' })).toBeVisible();
  const [own] = await readCards(host);
  await button(host, 'Done').click();
  await button(host, 'Make organiser').click();
  await button(host, 'Make an organiser').click();
  await expect(button(host, 'End the role')).toBeVisible();

  const teacher = await visit(`${home}sign-in`, PHONE);
  await useLogin(teacher, own);
  await button(teacher, 'Player: Ms Teacher').click();
  await teacher.getByRole('link', { name: 'Your groups' }).click();
  await teacher.getByLabel('Name of a new group').fill('7B');
  await button(teacher, 'Make the group').click();
  await teacher.getByLabel('Names').fill('Name,Form\n,7B');
  await button(teacher, 'Preview').click();
  await expect(teacher.getByRole('alert')).toContainText('Row 2');
  const roster = '\uFEFFClass 7B;\r\nSurname;Forename\r\nÖberg;Åsa\r\n<b>Lee;Sam\r\n';
  await teacher
    .locator('input[type=file]')
    .setInputFiles({ name: '7b.csv', mimeType: 'text/csv', buffer: Buffer.from(roster) });
  await expect(teacher.getByRole('row')).toHaveText([
    /Name/,
    /Skipped/,
    /Skipped/,
    /Åsa Öberg/,
    /Sam <b>Lee/,
  ]);
  await expectAccessible(teacher);
  await button(teacher, 'Add 2 members').click();
  await expect(teacher.getByRole('img', { name: 'QR code for signing in' })).toHaveCount(2);
  await expectAccessible(teacher);
  await teacher.goBack();
  await expect(teacher.getByLabel('Name of a new group')).toBeVisible();
  await teacher.goForward();
  await expect(teacher.getByRole('img', { name: 'QR code for signing in' })).toHaveCount(2);
  const [asa] = await readCards(teacher);
  await button(teacher, 'Done').click();

  // This is the address in the card's QR code.
  const lab = await visit(`${home}sign-in#username=${asa.username}&password=${asa.password}`);
  await lab.getByRole('main').getByRole('button', { name: 'Sign in', exact: true }).click();
  await lab.getByRole('link', { name: 'Play Rock' }).click();
  await startMode(lab, 'Duel a friend');
  const rival = await visit(await inviteLink(lab));
  await acceptInvite(rival, 'Rival');
  for (let round = 1; !(await lab.getByRole('link', { name: 'Ratings' }).isVisible()); round++) {
    await throwMove(lab, 'p');
    await throwMove(rival, 'r');
    await expect(scores(lab)).toHaveText([String(round), '0']);
    if (round === 3) await expect(lab.getByRole('link', { name: 'Ratings' })).toBeVisible();
  }
  const profileOf = async (page) => {
    await button(page, `Player: ${asa.name}`).click();
    await page.getByRole('link', { name: 'Bests and matches' }).click();
    await expect(page.getByRole('main')).toContainText(/1st in the ratings.*with Rival/);
    return page.getByRole('main').textContent();
  };
  const atSchool = await profileOf(lab);
  await signOut(lab);
  await lab.reload();
  await expect(button(lab, 'Sign in')).toBeVisible();
  for (const text of [asa.username, asa.password, 'Öberg', '"token"'])
    expect(await storedIn(lab)).not.toContain(text);
  while (await lab.goBack().then(() => lab.url().startsWith(home))) {
    expect(lab.url()).not.toContain(asa.password);
    await expect(button(lab, 'Sign in').first()).toBeVisible();
  }

  const phone = await visit(`${home}sign-in`, PHONE);
  await expectAccessible(phone);
  await useLogin(phone, asa, true);
  expect(await profileOf(phone)).toBe(atSchool);
  await phone.goto(`${home}leaderboards?game=rps&mode=duel`);
  await expect(phone.getByRole('main')).toContainText('Rival');
  await phone.getByRole('link', { name: '7B' }).click();
  await expect(phone.getByRole('main')).toContainText(asa.name);
  await expect(phone.getByRole('main')).not.toContainText('Rival');

  await expect(
    teacher
      .getByRole('row', { name: /Åsa Öberg/ })
      .getByRole('cell')
      .last(),
  ).toHaveText('1');
  const [saved] = await Promise.all([
    teacher.waitForEvent('download'),
    button(teacher, 'CSV of results').click(),
  ]);
  expect(readFileSync(await saved.path(), 'utf8')).toContain('Åsa Öberg');
  await button(teacher, 'Åsa Öberg').click();
  await button(teacher, 'Reset the password').click();
  await button(teacher, 'Make a new card').click();
  await button(teacher, 'Done').click();
  await expect(button(phone, 'Sign in')).toBeVisible();

  await teacher.getByRole('main').getByRole('link', { name: 'Contests' }).click();
  await teacher.getByRole('radio', { name: 'Tournament' }).check();
  await expect(
    teacher.getByRole('radiogroup', { name: 'Open to' }).getByRole('radio', { name: '7B' }),
  ).toBeChecked();
  await button(teacher, 'Open for entries').click();
  await expect(teacher.getByText('only for 7B')).toBeVisible();
  await host.getByRole('link', { name: 'Log' }).click();
  await expect(host.getByRole('listitem').first()).toContainText('by Ms Teacher');
});

test('the first setup names the arcade and closes it to guests, and a projector still watches', async ({
  visit,
  startArcade,
}) => {
  const arcade = await startArcade('--admin-token', ADMIN_TOKEN, '--backup-dir', '/dev/null/backups');
  const home = onLan(arcade.url);
  const guest = await visit(`${home}play/rps`);
  await startMode(guest, 'Play the house', 'Guest');
  const host = await visit(`${home}admin`, PHONE);
  await enterAdminPage(host);
  await host.getByLabel('The arcade’s name').fill('Hill School');
  await host.getByLabel('Welcome text').fill('Be <b>kind</b>.');
  await expectAccessible(host);
  await button(host, 'Next').click();
  await host.getByRole('switch', { name: /Vending/ }).uncheck();
  await button(host, 'Next').click();
  await host.getByLabel('Join code').fill('blue otter');
  await host.getByRole('switch', { name: 'Members only' }).check();
  await button(host, 'Finish').click();
  await expect(host.getByRole('heading', { name: 'Make it yours' })).toBeHidden();
  await expect(host.getByText('failed: Cannot write to')).toBeVisible();

  await guest.getByLabel('Join code').fill('Blue Otter');
  await guest.keyboard.press('Enter');
  await expect(guest.getByText('Hill School is for its members')).toBeVisible();
  await useLogin(guest, await call(arcade.url, 'POST admin/players', { name: 'Member' }));
  await guest.goto(home);
  await expect(guest.getByText('Be <b>kind</b>.')).toBeVisible();
  await expect(guest.getByRole('link', { name: /Vending/ })).toBeHidden();
  await guest.getByRole('link', { name: 'Play Rock' }).click();
  await startMode(guest, 'Play the house');

  await host.getByRole('link', { name: 'Settings' }).click();
  await expectAccessible(host);
  await button(host, 'Make a link').click();
  const link = await host.getByRole('textbox', { name: 'Link for the projector' }).inputValue();
  expect(link).not.toContain('otter');
  const projector = await visit(link);
  await expect(projector.getByText('Member').first()).toBeVisible();
  expect(projector.url()).toBe(`${home}tv`);
  await button(host, 'Dismiss').click();
  await button(host, 'End the link').click();
  await host.getByRole('dialog').getByRole('button', { name: 'End the link' }).click();
  await expect(projector.getByText('This link has ended')).toBeVisible();
});
