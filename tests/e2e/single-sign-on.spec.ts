import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { ADMIN_TOKEN, call } from '../support/admin.ts';
import { button, expect, test as base } from './support/fixtures.ts';
import { signOut, useLogin } from './support/members.ts';

const SECRET = 'the secret of the client';

const test = base.extend({
  /** A members-only arcade under a base path, and a real provider, both on loopback. */
  school: async ({ startArcade }, use) => {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const issuer = `http://127.0.0.1:${server.address().port}`;
    const arcade = await startArcade(
      ...['--admin-token', ADMIN_TOKEN, '--members-only', '--base-path', '/arcade/', '--log-level', 'debug'],
      ...['--oidc-issuer', issuer, '--oidc-client-id', 'arcade', '--oidc-client-secret', SECRET],
    );
    const provider = new Provider(issuer, {
      clients: [
        { client_id: 'arcade', client_secret: SECRET, redirect_uris: [`${arcade.url}sign-in/callback`] },
      ],
      pkce: { required: () => true },
    });
    // The provider's own pages would fetch a font from the internet.
    provider.use(async (context, next) => {
      await next();
      if (typeof context.body === 'string') context.body = context.body.replace(/@import url\(.*?\);/g, '');
    });
    server.on('request', provider.callback());
    await use(arcade);
    server.close().closeAllConnections();
  },
});

async function atProvider(page, account: string) {
  await page.locator('[name=login]').fill(account);
  await page.locator('[name=password]').fill('anything');
  await button(page, 'Sign-in').click();
  await button(page, 'Continue').click();
}

async function signOn(page, account: string) {
  await button(page, 'Use single sign-on').click();
  await atProvider(page, account);
}

test('an account is one player everywhere, returns to its page, and is not left to the next person', async ({
  visit,
  school,
}) => {
  const lab = await visit(`${school.url}leaderboards`);
  const callback = lab.waitForRequest(/sign-in\/callback/);
  await signOn(lab, 'ada.lovelace');
  await lab.getByLabel('Your name').fill('Countess');
  await button(lab, 'Go on').click();
  await expect(lab.getByRole('heading', { name: 'High scores' })).toBeVisible();
  await expect(button(lab, 'Player: Countess')).toBeVisible();

  const stranger = await visit((await callback).url());
  await expect(stranger.getByText('was started in another tab')).toBeVisible();

  await signOut(lab);
  await button(lab, 'Use single sign-on').click();
  await lab.getByRole('link', { name: 'Cancel' }).click();
  await expect(lab.getByText('was cancelled')).toBeVisible();

  const phone = await visit(school.url);
  await signOn(phone, 'ada.lovelace');
  await expect(button(phone, 'Player: Countess')).toBeVisible();
  const [{ id }] = (await call(school.url, 'GET admin/players')).items;
  await call(school.url, `PUT admin/players/${id}/ban`);
  await stranger.goto(school.url);
  await signOn(stranger, 'ada.lovelace');
  await expect(stranger.getByText('has banned you')).toBeVisible();
  for (const secret of [SECRET, 'lovelace']) expect(school.output).not.toContain(secret);
});

test('a pupil with a card links an account, which then signs in as the same player', async ({
  visit,
  school,
}) => {
  const card = await call(school.url, 'POST admin/players', { name: 'Pupil' });
  const page = await visit(`${school.url}account`);
  await useLogin(page, card);
  await page.getByLabel('Your password here').fill(card.password);
  await button(page, 'Link my account').click();
  await atProvider(page, 'pupil');
  await expect(page.getByText('Single sign-on is linked too.')).toBeVisible();
  const phone = await visit(school.url);
  await signOn(phone, 'pupil');
  await expect(button(phone, 'Player: Pupil')).toBeVisible();
});
