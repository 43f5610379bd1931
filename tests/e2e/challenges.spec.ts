import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { readCsv } from '../support/challenges.ts';
import { AS_HOST, newGroup, newOrganiser } from '../support/school.ts';
import { button, expect, expectAccessible, PHONE, test } from './support/fixtures.ts';
import { useLogin } from './support/members.ts';

/** A pupil's folder, with files from an arcade's downloads. It gives the function that runs a command there. */
async function folderWith(url: string, files: string[]) {
  const cwd = test.info().outputPath('pupil');
  mkdirSync(cwd);
  for (const file of files)
    writeFileSync(join(cwd, file), await (await fetch(`${url}downloads/${file}`)).text());
  const env = { ...process.env, XDG_CONFIG_HOME: cwd, TMPDIR: cwd };
  return async (command: string) => (await promisify(execFile)('sh', ['-c', command], { cwd, env })).stdout;
}

test('a teacher sets a challenge, a pupil hands in with one pasted command, and the marks reach the TV', async ({
  visit,
  startArcade,
}) => {
  const { url } = await startArcade(...AS_HOST, '--base-path', '/arcade/');
  const organiser = await newOrganiser(url, 'Ms Teacher');
  const { cards } = await newGroup(url, '9B', ['Zoë Adams', 'Cy Young'], organiser.token);
  const teacher = await visit(`${url}sign-in`);
  await useLogin(teacher, organiser);
  await expect(button(teacher, 'Player: Ms Teacher')).toBeVisible();
  await teacher.goto(`${url}challenges`);
  await teacher.getByRole('radio', { name: 'Asteroids' }).check();
  await teacher.getByRole('radiogroup', { name: 'Matches' }).getByRole('radio', { name: '5' }).check();
  await teacher.getByRole('radio', { name: '30', exact: true }).last().check();
  await teacher.getByRole('radio', { name: '9B' }).last().check();
  await teacher.getByLabel('Title (optional)').fill('Homework <3');
  await expectAccessible(teacher);
  await button(teacher, 'Open for entries').click();
  await expect(teacher.getByRole('row', { name: /Zoë Adams .*Nothing handed in/ })).toBeVisible();

  const pupil = await visit(`${url}sign-in`, PHONE);
  await useLogin(pupil, cards[0]);
  await expect(button(pupil, /^Player:/)).toBeVisible();
  await pupil.goto(teacher.url());
  await pupil.getByRole('link', { name: 'Practise and hand in' }).click();
  await pupil.getByRole('radio', { name: 'Hand in' }).check();
  await button(pupil, /key/).click();
  await pupil.getByRole('switch', { name: 'Show the key' }).check();
  const run = await folderWith(url, ['fairground-bot.mjs', 'gunner.py']);
  expect(await run(await pupil.getByRole('region', { name: 'Command', exact: true }).innerText())).toMatch(
    /Handed in/,
  );
  await pupil.goBack();
  await expect(pupil.getByText('2 attempts left')).toBeVisible();
  await expect(pupil.getByRole('main')).not.toContainText('Cy Young');
  await expectAccessible(pupil);
  await pupil.getByRole('link', { name: 'Match 2' }).click();
  await expect(pupil.locator('canvas').first()).toBeVisible();
  const stranger = await visit(pupil.url());
  await expect(stranger.getByText('This replay waits for the deadline')).toBeVisible();

  await expect(teacher.getByText('1 of 2 have handed in')).toBeVisible();
  await expect(teacher.getByRole('row', { name: /Baseline: starter bot/ })).toBeVisible();
  await button(teacher, 'Cy Young').click();
  await button(teacher, 'Give a longer deadline').click();
  await teacher
    .getByLabel('Deadline', { exact: true })
    .fill(new Date(Date.now() + 30 * 86_400_000).toISOString().slice(0, 16));
  await button(teacher, 'Save the deadline').click();
  await expect(teacher.getByRole('row', { name: /Cy Young .*has until/ })).toBeVisible();
  await expectAccessible(teacher);
  const [download] = await Promise.all([
    teacher.waitForEvent('download'),
    button(teacher, 'CSV of marks').click(),
  ]);
  expect(readCsv(readFileSync(await download.path(), 'utf8'))).toMatchObject([
    { real_name: 'Cy Young', attempts: '0' },
    { real_name: 'Zoë Adams', attempts: '1' },
  ]);

  await button(teacher, 'Close now').click();
  await button(teacher, 'Close it').click();
  await teacher.getByRole('link', { name: 'Show on TV' }).click();
  await expect(teacher.getByText(`1st: ${cards[0].name}`)).toBeVisible();
  await stranger.reload();
  await expect(stranger.locator('canvas').first()).toBeVisible();
});

test('a practice match opens with no server, with what the bot printed beside each moment', async ({
  visit,
  arcade,
}) => {
  const run = await folderWith(arcade.url, ['fairground-bot.mjs']);
  const bot = `require("readline").createInterface(process.stdin).on("line", (line) => {
    console.error("<b>tick " + JSON.parse(line).view.tick); console.log(JSON.stringify(["left", "fire"])); })`;
  const said = await run(
    `node fairground-bot.mjs --local --game asteroids --seconds 10 --seed 3 --watch -- node -e '${bot}'`,
  );
  const page = await visit(pathToFileURL(/The replay is (.*)/.exec(said)[1]).href);
  await expect(page.locator('canvas').first()).toBeVisible();
  await page.keyboard.press('End');
  await expect(page.getByText('<b>tick 597')).toBeVisible();
  await expectAccessible(page);
});
