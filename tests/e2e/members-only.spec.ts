import { call } from '../support/admin.ts';
import { AS_HOST, newMember } from '../support/school.ts';
import { expect, startMode, test } from './support/fixtures.ts';
import { onLan } from './support/lan.ts';
import { enterAdminPage, useLogin } from './support/members.ts';

test('a browser that holds the projector’s link is asked to sign in, and not for a name', async ({
  visit,
  startArcade,
}) => {
  const { url } = await startArcade(...AS_HOST, '--members-only');
  const host = await visit(`${onLan(url)}admin?tab=settings`);
  await call(url, 'PATCH admin/settings', { setupDone: true });
  await enterAdminPage(host);
  await host.getByRole('button', { name: /link/ }).click();
  const page = await visit(await host.getByRole('textbox', { name: 'Link for the projector' }).inputValue());
  await page.getByTitle('Back to the hall').click();
  await page.getByRole('link', { name: 'Play Asteroids' }).click();
  await expect(page.getByLabel('Username')).toBeVisible();
  await page.goBack();
  await page.getByRole('link', { name: 'Play Asteroids' }).click();
  await useLogin(page, await newMember(url, 'Ann'));
  await startMode(page, 'Solo');
});

test('a visitor who may not list the games asks for them once, and gets them on signing in', async ({
  visit,
  startArcade,
}) => {
  const { url } = await startArcade(...AS_HOST, '--members-only');
  await call(url, 'PUT admin/games/sea-battle');
  const page = await visit(url);
  const asked = () =>
    page.evaluate(
      () => performance.getEntriesByType('resource').filter(({ name }) => name.includes('v1/games')).length,
    );
  await expect.poll(asked).toBeGreaterThan(0);
  await page.waitForTimeout(1500);
  expect(await asked()).toBe(1);
  await useLogin(page, await newMember(url, 'Ann'));
  await expect(page.getByRole('link', { name: 'Sea Battle' })).toBeVisible();
});
