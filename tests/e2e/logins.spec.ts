import { call } from '../support/admin.ts';
import { button, expect, expectAccessible, newTab, PHONE, startMode, test } from './support/fixtures.ts';
import { signOut, useLogin } from './support/members.ts';

async function newLogin({ url }, name: string) {
  const login = { name, username: `${name}${Date.now()}`, password: 'a long password' };
  const { token } = await call(url, 'POST players', { name }, '');
  await call(url, 'PUT players/me/login', login, token);
  return { ...login, token };
}

async function forgetScriptStorage(page) {
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  await page.reload();
}

test('a guest outlasts the loss of script storage, adds a login, ends another session and erases it all', async ({
  visit,
}) => {
  const page = await visit('play/rps', PHONE);
  await Promise.all([page.waitForResponse(/me\/cookie/), startMode(page, 'Play the house', 'Kept')]);
  await page.goto(new URL('/', page.url()).href);
  await forgetScriptStorage(page);
  await button(page, 'Player: Kept').click();
  await page.getByRole('link', { name: 'Add a login' }).click();
  const login = { name: 'Kept', username: `Kept${Date.now()}`, password: 'a long password' };
  await page.getByLabel('Username').fill(login.username);
  await page.getByLabel('New password').fill(login.password);
  await button(page, 'Add the login').click();
  await expect(page.getByRole('heading', { name: 'Your login' })).toBeVisible();

  const other = await visit('sign-in');
  await useLogin(other, login);
  await page.reload();
  await expectAccessible(page);
  await button(page, 'End').click();
  await expect(button(other, 'Sign in')).toBeVisible();

  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Download my data').click(),
  ]);
  expect(saved.suggestedFilename()).toBe('my-data.json');
  await button(page, 'Erase my player').click();
  await page.getByRole('dialog').getByLabel('Your password').fill(login.password);
  await button(page, 'Erase for good').click();
  await expect(page.getByText('Your player has been erased.')).toBeVisible();
  await page.reload();
  await expect(button(page, 'Sign in')).toBeVisible();
});

test('a tab is whoever last signed in on it, and a new tab is the last who chose to stay', async ({
  visit,
  arcade,
}) => {
  const [ann, bo] = [await newLogin(arcade, 'Ann'), await newLogin(arcade, 'Bo')];
  const first = await visit('sign-in');
  await useLogin(first, ann, true);
  const second = await newTab(first, '/sign-in');
  await expect(button(second, 'Player: Ann')).toBeVisible();
  await useLogin(second, bo);
  for (const [tab, name] of [
    [first, 'Ann'],
    [second, 'Bo'],
  ]) {
    await tab.reload();
    await expect(button(tab, `Player: ${name}`)).toBeVisible();
  }
  await expect(button(await newTab(first, '/'), 'Sign in')).toBeVisible();
});

test('a sign-out holds offline, in every tab and without script storage, and reaches the server later', async ({
  visit,
  arcade,
}) => {
  const cy = await newLogin(arcade, 'Cy');
  const sessions = async () =>
    (await call(arcade.url, 'GET players/me/sessions', undefined, cy.token)).sessions.length;
  const page = await visit('sign-in');
  await Promise.all([page.waitForResponse(/me\/cookie/), useLogin(page, cy, true)]);
  const other = await newTab(page, '/proofs');
  await expect(button(other, 'Player: Cy')).toBeVisible();
  await button(page, 'Player: Cy').click();
  await button(page, 'Dismiss').click();
  await page.context().setOffline(true);
  await signOut(page);
  for (const tab of [page, other]) await expect(button(tab, 'Sign in')).toBeVisible();
  expect(await sessions()).toBe(2);
  expect((await page.context().cookies()).filter(({ name }) => name.includes('stay'))).toEqual([]);
  await page.context().setOffline(false);
  await expect.poll(sessions).toBe(1);
  await forgetScriptStorage(page);
  await expect(button(page, 'Sign in')).toBeVisible();
});

test('the bots page puts a key in the command, and takes it out when it is revoked', async ({
  visit,
  arcade,
}) => {
  const page = await visit('sign-in', PHONE);
  await useLogin(page, await newLogin(arcade, 'Author'));
  await page.getByRole('link', { name: 'Write a bot' }).click();
  await page.getByRole('radio', { name: 'The house' }).check();
  await button(page, 'Make my key').click();
  const command = page.getByRole('region', { name: 'Command', exact: true });
  await expect(command).toContainText('--key botkey-');
  const [key] = /botkey-\w+/.exec(await command.textContent());
  await call(arcade.url, 'POST bots', { name: 'Rocky' }, key);
  await expect(page.getByRole('link', { name: 'Rocky' })).toBeVisible();
  await button(page, 'Revoke').click();
  await button(page, 'Revoke the key').click();
  await expect(command).not.toContainText('--key');
});
