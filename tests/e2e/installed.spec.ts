import { Connection } from '@fairground/sdk';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ADMIN_TOKEN, call } from '../support/admin.ts';
import { FAIRGROUND } from '../support/arcade-process.ts';
import { altered, edit, fairground, newGame, pack, upload } from '../support/games.ts';
import { must } from '../support/must.ts';
import { AS_HOST } from '../support/school.ts';
import { signUp } from '../support/wire-client.ts';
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
import { enterAdminPage } from './support/members.ts';
import { expectPhase } from './support/stage.ts';

let parent;
test.beforeAll(() => void (parent = mkdtempSync(join(tmpdir(), 'fairground-'))));
test.afterAll(() => rmSync(parent, { recursive: true, force: true }));

const cell = (page, number, frame = 'iframe') =>
  page.frameLocator(frame).getByRole('button', { name: `Cell ${number}` });

async function openGamesTab(visit, home) {
  const host = await visit(`${home}admin?tab=games`);
  await host.getByLabel('Admin token').fill(ADMIN_TOKEN);
  await button(host, 'Sign in').click();
  return host;
}

test('a new game is packed, uploaded, played, watched, killed and resumed, replayed and verified', async ({
  visit,
  startArcade,
}) => {
  const { path } = await pack(await newGame(parent, 'noughts'));
  const arcade = await startArcade('--admin-token', ADMIN_TOKEN);
  const home = onLan(arcade.url);
  const ann = await visit(home);
  const host = await openGamesTab(visit, home);
  await host.locator('input[type=file]').setInputFiles(path);
  await expect(host.getByText('Noughts is in the hall')).toBeVisible();
  await expectAccessible(host);

  await ann.getByRole('link', { name: 'Play Noughts' }).click();
  const roomUrl = await startMode(ann, 'Quick match', 'Ann');
  const bob = await visit(`${home}play/noughts`, PHONE);
  await startMode(bob, 'Quick match', 'Bob');
  await cell(ann, 1).click();
  await cell(bob, 4).tap();
  await host.goto(roomUrl);
  await expect(cell(host, 4)).toHaveText(/O/);
  await expect(cell(host, 5)).toBeDisabled();

  await arcade.kill();
  await arcade.restart();
  await bob.reload();
  await expect(ann.getByText('Reconnecting')).toBeHidden();
  for (const [page, number] of [
    [ann, 2],
    [bob, 5],
    [ann, 3],
  ])
    await cell(page, number).click();
  await expect(ann.getByText('You win the match!')).toBeVisible();
  await expect(cell(host, 3)).toHaveText(/X/);

  await host.getByRole('link', { name: 'Watch the replay' }).click();
  await expect(cell(host, 3)).toHaveText(/X/);
  await host.keyboard.press('k');
  await host.keyboard.press('0');
  await expect(cell(host, 3)).not.toHaveText(/X/);
  const matchId = new URL(host.url()).pathname.split('/').at(-1);
  expect(
    (await fairground('verify', `${arcade.url}api/v1/matches/${matchId}`, '--game', path)).stdout,
  ).toContain('The record holds');
});

test('a view can reach no storage, no API and no other page, however it tries', async ({
  browser,
  startArcade,
}) => {
  // Spelt so that the check does not see them.
  const view = `import { useState } from 'react';
    const w = globalThis;
    const tries = {
      storage: () => w['local' + 'Storage'].length,
      cookie: () => w.document['coo' + 'kie'],
      parent: () => w.parent.document.title,
      api: () => w['fet' + 'ch']('api/v1/rooms?from-the-view'),
      image: () => Object.assign(new Image(), { src: 'icon.svg?from-the-view' }).decode(),
      top: () => (w['t' + 'op']['loca' + 'tion'] = 'tv?from-the-view'),
    };
    export default function View() {
      const [reached, setReached] = useState();
      async function tryAll() {
        const outcomes = await Promise.allSettled(Object.entries(tries).map(async ([name, run]) => (await run(), name)));
        setReached(outcomes.flatMap(({ value }) => value ?? []).join() || 'nothing');
      }
      return <><button onClick={tryAll}>Try</button><p>Reached {reached}</p>
        <button onClick={() => (w['loca' + 'tion'] = 'frame.html?again')}>Go</button></>;
    }`;
  const folder = await newGame(parent, 'nosy');
  writeFileSync(join(folder, 'view.tsx'), view.replace(/'(\w+)' \+ '(\w+)'/g, "['$1', '$2'].join('')"));
  const arcade = await startArcade('--admin-token', ADMIN_TOKEN);
  expect(await upload(arcade.url, (await pack(folder)).bytes)).toMatchObject({ outcome: 'installed' });
  // The usual pages fail a test on any blocked request.
  const page = await browser.newPage();
  const answered = [];
  page.on(
    'response',
    (response) => response.url().includes('from-the-view') && answered.push(response.url()),
  );
  await page.goto(`${onLan(arcade.url)}play/nosy`);
  const roomUrl = await startMode(page, 'Play the house', 'Ann');
  const frame = page.frameLocator('iframe');
  await frame.getByRole('button', { name: 'Try' }).click();
  await expect(frame.getByText('Reached nothing')).toBeVisible();
  await expect(page.getByText('A view can load and send nothing')).toBeVisible();
  await frame.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByText('tried to go to another page')).toBeVisible();
  await expect(page.locator('iframe')).toHaveCount(0);
  expect([page.url(), answered]).toEqual([roomUrl, []]);
  await page.close();
});

test('Breakout installs with one click, and has keys, touch, pause, a thumbnail, the TV and a replay', async ({
  visit,
  startArcade,
}) => {
  const arcade = await startArcade('--admin-token', ADMIN_TOKEN);
  const home = onLan(arcade.url);
  const host = await openGamesTab(visit, home);
  await host
    .getByRole('listitem')
    .filter({ hasText: 'Breakout' })
    .getByRole('button', { name: 'Install' })
    .click();
  await expect(host.getByText('Breakout is in the hall')).toBeVisible();
  const ann = await visit(`${home}play/breakout`, PHONE);
  await ann.getByLabel('Your name').fill('Ann');
  await ann.getByLabel('Your name').press('Enter');
  await expectPhase(ann, 'playing');
  await ann.keyboard.press('ArrowLeft', { delay: 100 });
  await ann.getByText('Right', { exact: true }).first().tap();

  const picture = (page) => page.frameLocator('iframe').locator('canvas[role=img]');
  const expectMotion = async (page) => {
    const read = () => picture(page).evaluate((canvas) => canvas.toDataURL());
    const first = await read();
    await expect.poll(async () => (await read()) !== first).toBe(true);
  };
  await host.emulateMedia({ reducedMotion: 'no-preference' });
  await host.goto(home);
  await host.getByRole('heading', { name: 'Live now' }).evaluate((heading) => heading.scrollIntoView());
  await expect(picture(host)).toBeAttached();
  await host.goto(`${home}tv`);
  await expectMotion(host);
  await ann.keyboard.press('p');
  await expectPhase(ann, 'paused');
  await ann.keyboard.press('q');
  await button(ann, 'Leave').click();
  await ann.getByRole('link', { name: 'Watch the replay' }).click();
  await expectMotion(ann);
  const { log } = await call(arcade.url, `GET matches/${new URL(ann.url()).pathname.split('/').at(-1)}`);
  expect(log.flatMap(({ keys }) => keys ?? [])).toEqual(expect.arrayContaining(['left', 'right']));
});

test('a pupil hands a game in, the host tries and approves it, and the hall finds it among many', async ({
  visit,
  startArcade,
}) => {
  const { path, bytes } = await pack(await newGame(parent, 'pupils-game'));
  const folder = mkdtempSync(join(parent, 'many-'));
  for (let number = 0; number < 12; number++) {
    const names = { id: `game-${number}`, title: `Game ${number}` };
    writeFileSync(
      join(folder, `${number}.fgame`),
      altered(bytes, (file) => Object.assign(file.manifest, names)),
    );
  }
  const { url } = await startArcade('--admin-token', ADMIN_TOKEN, '--games', folder);
  const home = onLan(url);
  const pupil = await visit(home, PHONE);
  await pupil.getByRole('link', { name: 'Make a game' }).click();
  await pupil.getByLabel('Your name').fill('Pupil');
  await button(pupil, 'Go on').click();
  await pupil.locator('input[type=file]').setInputFiles(path);
  await expect(pupil.getByText('Waiting for the host')).toBeVisible();
  await expectAccessible(pupil);

  const host = await openGamesTab(visit, home);
  const [trial] = await Promise.all([
    host.context().waitForEvent('page'),
    host.getByRole('link', { name: 'Try' }).click(),
  ]);
  await expect(trial.getByLabel('Your name')).toBeVisible();
  await expect(trial.getByRole('switch', { name: 'List my game' })).toHaveCount(0);
  await startMode(trial, 'Play the house', 'Teacher');
  await cell(trial, 5).click();
  await expect(cell(trial, 5)).toHaveText(/X/);
  await button(host, 'Approve').click();
  await button(host, 'Approve the game').click();
  await expect(pupil.getByText('Approved')).toBeVisible();

  await pupil.goto(home);
  await pupil.getByLabel('Find a game').fill('PUPIL');
  await expect(pupil.getByRole('region', { name: 'More games' }).getByRole('link')).toHaveText([
    'Pupils game',
  ]);
  await expectAccessible(pupil);

  await host.goto(`${home}tv`);
  await host.getByLabel('More games').selectOption('Pupils game');
  await expect(host).toHaveURL(/game=pupils-game/);

  await pupil.goto(`${home}make`);
  const play = pupil.getByRole('link', { name: 'Play', exact: true });
  await expect(play).toBeVisible();
  await call(url, 'DELETE admin/games/pupils-game');
  await pupil.reload();
  await expect(pupil.getByText('Approved, but not in the hall now')).toBeVisible();
  await expect(play).toHaveCount(0);
});

test('a tournament of a removed game plays on and stays readable, and no page links to the game', async ({
  visit,
  startArcade,
}) => {
  const { url } = await startArcade(...AS_HOST);
  const home = onLan(url);
  await upload(url, (await pack(await newGame(parent, 'noughts'))).bytes);
  const [host, ann, bob] = await Promise.all(['Host', 'Ann', 'Bob'].map((name) => signUp(url, name)));
  const { id } = await call(
    url,
    'POST tournaments',
    { game: 'noughts', format: 'knockout', title: 'Cup' },
    host.token,
  );
  for (const { token } of [ann, bob]) await call(url, `POST tournaments/${id}/entrants`, {}, token);
  await call(url, `POST tournaments/${id}/start`, {}, host.token);
  const final = async () => (await call(url, `GET tournaments/${id}`)).rounds[0].pairings[0];
  await expect.poll(async () => (await final()).roomId).toBeTruthy();
  const { roomId, players } = await final();
  const inOrder = players[0] === ann.player.id ? [ann, bob] : [bob, ann];
  const clients = inOrder.map(({ token }) => new Connection({ url, token }));
  const rooms = await Promise.all(clients.map(async (client) => must(await client.join(roomId)).room));
  await call(url, 'DELETE admin/games/noughts');

  const page = await visit(`${home}tournaments/${id}`, PHONE);
  await expect(page.getByText('Each match: 2 players.')).toBeVisible();
  const tv = await visit(`${home}tv?tournament=${id}`);
  must(await rooms[0].act({ type: 'mark', cell: 0 }));
  await expect(tv.frameLocator('iframe').locator('button').first()).toHaveText(/X/);
  for (const [turn, at] of [3, 1, 4, 2].entries())
    must(await rooms[(turn + 1) % 2].act({ type: 'mark', cell: at }));
  for (const client of clients) client.close();
  await expect(page.getByText('Finished').first()).toBeVisible();
  await page.reload();
  await expect(page.getByRole('region', { name: 'Standings' })).toContainText('Ann');

  await page.goto(`${home}replays/${(await final()).matchId}`);
  await expect(page.getByRole('link', { name: 'Match record' })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Play this game' })).toHaveCount(0);
  await page.goto(`${home}players/${players[0]}`);
  await expect(page.getByRole('region', { name: 'Ratings and bests' })).toContainText('noughts');
  await expect(page.getByRole('rowheader')).toHaveText(/^noughts[^·]+· with (Ann|Bob)$/);
});

test('the question before leaving says what will happen, and the ending says who left', async ({
  visit,
  startArcade,
}) => {
  const { url } = await startArcade(...AS_HOST);
  const folder = await newGame(
    parent,
    'trio',
    'turns',
    ['.max(2)', '.max(3)'],
    ['turn: z.int() })', 'turn: z.int(), seats: z.int() })'],
    ['setup: () => ({', 'setup: ({ players }) => ({ seats: Math.max(2, players),'],
    ['[winner === 0 ? 1 : 0, winner === 1 ? 1 : 0]', 'Array(state.seats).fill(0)'],
  );
  expect(await upload(url, (await pack(folder)).bytes)).toMatchObject({ outcome: 'installed' });
  const page = await visit(`${onLan(url)}play/trio`, PHONE);
  await startMode(page, 'Play the house', 'Ann');
  await button(page, 'Close').click();
  await expect(page.getByRole('dialog')).toContainText('Your game ends here');
  await button(page, 'Leave').click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await page.goto(`${onLan(url)}play/trio`);
  await startMode(page, '3 players');
  const invite = await inviteLink(page);
  const [bob, cy] = [await visit(invite), await visit(invite)];
  await acceptInvite(bob, 'Bob');
  await acceptInvite(cy, 'Cy');
  await expect(cell(bob, 1)).toBeVisible();
  await button(bob, 'Close').click();
  await expect(bob.getByRole('dialog')).toContainText('The match ends here for everybody');
  await button(bob, 'Leave').click();
  await expect(page.getByText('Bob left. The match is over.')).toBeVisible();
});

test('a double tap in Sea Battle fires once', async ({ visit, startArcade }) => {
  const { url } = await startArcade(...AS_HOST);
  await call(url, 'PUT admin/games/sea-battle');
  const page = await visit(`${onLan(url)}play/sea-battle`);
  await page.getByLabel('Your name').fill('Ann');
  await page.getByLabel('Your name').press('Enter');
  const frame = page.frameLocator('iframe');
  await frame.getByRole('button', { name: 'Ready' }).click();
  const target = frame
    .getByRole('grid', { name: /^Sea of/ })
    .getByRole('button', { disabled: false })
    .first();
  const sent = await target.evaluate((each) => {
    const spy = [];
    MessagePort.prototype.postMessage = (message) => void spy.push(message?.type);
    each.click();
    each.click();
    return spy;
  });
  expect(sent.filter((type) => type === 'act')).toHaveLength(1);
});

test('long names stay whole in the hall and on the TV, and the setup words its refusal plainly', async ({
  visit,
  startArcade,
}) => {
  const { url } = await startArcade(...AS_HOST);
  const home = onLan(url);
  const title = 'Höga kort – the extraordinarily long one';
  await upload(url, (await pack(await newGame(parent, 'kort', 'turns', ["'Kort'", `'${title}'`]))).bytes);
  const page = await visit(`${home}admin`, PHONE);
  await enterAdminPage(page);
  await page.getByLabel('The arcade’s name').fill('x'.repeat(41));
  await button(page, 'Next').click();
  await expect(page.getByText(/^A name can be up to/)).toBeVisible();
  await call(url, 'PATCH admin/settings', { name: 'Östra Realgymnasiets Programmeringsklubb' });

  const brokenWords = (heading) =>
    heading.evaluate(async (element) => {
      await document.fonts.ready;
      const text = document.createTreeWalker(element, NodeFilter.SHOW_TEXT).nextNode();
      return [...text.data.matchAll(/\S+/g)].flatMap(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const [first, second] = range.getClientRects();
        return second || first.right > element.parentElement.getBoundingClientRect().right ? word : [];
      });
    });
  await page.goto(home);
  expect(await brokenWords(page.getByRole('heading', { name: 'Östra', level: 1 }))).toEqual([]);
  await page.goto(`${home}play/kort`);
  await startMode(page, 'Play the house', 'Ann');
  const tv = await visit(`${home}tv`);
  expect(await brokenWords(tv.getByRole('heading', { name: title }))).toEqual([]);
});

test('game dev shows every seat, follows each save, steps back, and names the line of a mistake', async ({
  browser,
}) => {
  const folder = await newGame(parent, 'draft');
  const command = spawn(process.execPath, [FAIRGROUND, 'game', 'dev', folder, '--port', '0']);
  const page = await browser.newPage();
  try {
    const address = /is at (\S+)/.exec(String(await once(command.stdout, 'data')))[1];
    expect((await fetch(address, { headers: { origin: 'http://example.org' } })).status).toBe(403);
    await page.goto(address);
    const at = (pane, number) => cell(page, number, `iframe[title="${pane}"]`);
    await at('Seat 0', 1).click();
    await at('Seat 1', 2).click();
    await expect(at('Spectator', 2)).toHaveText(/O/);
    await expect(page.getByRole('region', { name: 'Log, the newest first' })).toContainText(
      'seat 1 {"type":"mark","cell":1}',
    );
    await button(page, 'Step back').click();
    await expect(page.getByRole('region', { name: 'State' })).toContainText('[0, null,');

    edit(folder, ["['X', 'O']", "['A', 'B']", 'view.tsx']);
    await expect(at('Spectator', 1)).toHaveText(/A/);
    edit(folder, [
      'state.turn = 1 - seat;',
      "state.turn = 1 - seat; console.log('moved', seat); if (seat) oops();",
    ]);
    await expect(page.getByRole('region', { name: 'console.log' })).toHaveText('moved 0');
    await at('Seat 1', 2).click();
    await expect(page.getByRole('alert')).toHaveText(/^game\.ts:31: .*oops/);
    edit(folder, ['if (seat) oops();', ''], ['view.cells.map', 'view.cels.map', 'view.tsx']);
    await expect(page.getByRole('alert')).toHaveText(/^view\.tsx:\d+: .*map/);
  } finally {
    command.kill();
    await page.close();
  }
});
