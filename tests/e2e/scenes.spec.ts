import { Api } from '@fairground/sdk';
import { randomScene } from '@fairground/games/asteroids/scene/index.ts';
import { must } from '../support/must.ts';
import { button, expect, leaveMatch, test } from './support/fixtures.ts';

test('a shared scene’s edits, look and history outlast a reload, and Play again returns to it', async ({
  visit,
  arcade,
}) => {
  const { token } = must(await new Api(arcade.url).createPlayer('Ada')).value;
  const { id } = must(
    await new Api(arcade.url, token).createScene({ ...randomScene('Ada'), score: 0 }),
  ).value;
  const page = await visit(`scenes/${id}`);
  const score = page.getByRole('textbox', { name: 'Score', exact: true });
  const form = () => page.getByRole('textbox').evaluateAll((all) => all.map(({ value }) => value).join());
  await score.fill('1234');
  await page.getByLabel('painted').check();
  const drafts = [await form()];
  for (let press = 0; press < 2; press++) {
    await button(page, 'Random').click();
    await expect.poll(form).not.toBe(drafts.at(-1));
    drafts.push(await form());
  }

  await page.reload();
  await expect(page.getByLabel('painted')).toBeChecked();
  for (const [name, step] of [
    ['Undo', 1],
    ['Redo', 2],
    ['Undo', 1],
    ['Undo', 0],
  ] as const) {
    await button(page, name).click();
    await expect.poll(form).toBe(drafts[step]);
  }

  for (const [text, message] of [
    ['{\n"score": 1,\n}', 'The file is not JSON: look for a mistake in line 3'],
    ['<svg/>', 'mine.json was not opened. The file is not JSON.'],
    ['{"name": "fairground"}', 'The file holds no scene.'],
  ]) {
    const file = { name: 'mine.json', mimeType: 'application/json', buffer: Buffer.from(text) };
    await page.locator('[type=file]').setInputFiles(file);
    await expect(page.getByRole('alert')).toContainText(message);
  }
  await expect(score).toHaveValue('1234');

  await button(page, 'Back to the original').click();
  await expect(score).toHaveValue('0');
  await button(page, 'Play this scene').click();
  await page.getByLabel('Your name').fill('Bo');
  await button(page, 'Continue').click();
  await leaveMatch(page);
  await page.getByRole('link', { name: 'Play again' }).click();
  await expect(page).toHaveURL(new RegExp(`/scenes/${id}$`));
});
