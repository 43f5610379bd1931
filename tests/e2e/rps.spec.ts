import { readFile } from 'node:fs/promises';
import { button, expect, expectAccessible, leaveMatch, PHONE, startMode, test } from './support/fixtures.ts';
import { field, playRound, scores, startDuel, tamper, throwMove } from './support/rps.ts';

test('two clicks and a name start a match, and a round is three presses that a spectator sees', async ({
  visit,
}) => {
  const page = await visit();
  await page.getByRole('link', { name: 'Play Rock' }).click();
  await expect(page.getByRole('region', { name: 'How to play' })).toBeVisible();
  const watcher = await visit(await startMode(page, 'Play the house', 'Ada'));
  for (const each of [page, watcher]) {
    await expect(each.getByText('Sealed.')).toBeVisible();
    await expect(button(each, 'Wow')).toBeInViewport({ ratio: 1 });
  }
  const order = await page
    .locator('section[data-place] > *')
    .evaluateAll((all) => all.map((one) => one.dataset.field));
  const seven = ['name', 'move', 'rock', 'paper', 'scissors', 'result', 'score'];
  expect(order).toEqual([...seven, ...seven]);

  await field(page, 'right', 'rock').click({ force: true });
  for (const [move, call] of [
    ['rock', 'ONE ...'],
    ['scissors', 'TWO ...'],
  ]) {
    await field(page, 'left', move).click();
    for (const each of [page, watcher])
      await expect(each.locator('[data-field=result]')).toHaveText([call, call]);
  }
  await field(page, 'left', 'paper').click();
  await expect(field(page, 'left', 'move')).toHaveText('PAPER');
  const house = await field(page, 'right', 'move').innerText();
  const results = { ROCK: ['WIN', 'LOSE'], PAPER: ['DRAW', 'DRAW'], SCISSORS: ['LOSE', 'WIN'] }[house];
  await expect(page.locator('[data-field=result]')).toHaveText(results);
  await expect(scores(page)).toHaveText(results.map((result) => (result === 'WIN' ? '1' : '0')));
  await expect(page.getByRole('button', { pressed: true })).toHaveText(['PAPER', house]);
  expect(await page.evaluate(() => 'subtle' in crypto)).toBe(false);
  await expect(page.getByText('Checked.', { exact: true })).toBeVisible();

  await page.keyboard.press('S');
  await expect(field(page, 'left', 'result')).toHaveText('ONE ...');
  await expect(page.getByRole('button', { pressed: true })).toHaveCount(0);
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'How to play' })).toBeVisible();
});

test('on a phone, Close after the expert shows the habits it found, and a record to download', async ({
  visit,
}) => {
  const page = await visit('play/rps', PHONE);
  await expect(page.getByLabel('Your name')).toBeFocused();
  await expectAccessible(page);
  const watcher = await visit(
    await startMode(page, 'Play the expert', 'Wilhelmina <b>Featherstonehaugh</b>'),
  );
  await page.getByRole('switch', { name: 'Quick throw' }).check();
  await expect(watcher.getByText('Sealed.')).toBeVisible();
  for (let round = 0; round < 12; round++) await page.keyboard.press('r');
  await expect(page.getByText('has checked 12 rounds')).toBeVisible();
  await expect(field(page, 'left', 'name')).toHaveText('Wilhelmina <b>Featherstonehaugh</b>');
  await expectAccessible(page);

  await leaveMatch(page);
  await expect(page.getByText('12 rounds:')).toBeVisible();
  await expect(page.getByRole('figure').first()).toContainText('played rock 12 times out of 12');
  await expectAccessible(page);
  await expect(watcher.getByText('The room has closed')).toBeVisible();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Match record' }).click(),
  ]);
  expect(JSON.parse(await readFile(await download.path(), 'utf8'))).toMatchObject({
    game: 'rps',
    result: { reason: 'left' },
  });
});

test('a reveal that does not open its commitment fails loudly', async ({ visit, arcade }) => {
  const page = await visit(arcade.url);
  await tamper(page, (message) => message.replace(/"salt":"/, '"salt":"0'));
  await page.goto(`${arcade.url}play/rps`);
  await startMode(page, 'Play the house', 'Ada');
  await throwMove(page, 'r');
  await expect(page.getByRole('alert')).toContainText('Check failed. In round 1');
  await expect(page.getByRole('alert')).toBeInViewport();
});

test('a duel hides a throw until both are in, ends at the chosen score and can be replayed', async ({
  visit,
}) => {
  const { ada, bo, room } = await startDuel(visit, '', { 'First to': '2' });
  await expect(bo).toHaveURL(room);
  await button(bo, 'Got it').click();
  await throwMove(ada, 'p');
  await expect(field(bo, 'right', 'result')).toHaveText('READY');
  await expect(field(bo, 'right', 'move')).toBeEmpty();
  await expect(bo.getByRole('timer')).toBeVisible();
  await throwMove(bo, 'r');
  await expect(scores(ada)).toHaveText(['1', '0']);
  await Promise.all([throwMove(ada, 'p'), throwMove(bo, 'r')]);
  await expect(ada.getByText('You win the match!')).toBeVisible();
  await expect(bo.getByText('Ada wins the match.')).toBeVisible();
  await expect(bo.getByText('Ratings: Ada 1,662? +162 · Bo 1,338? −162')).toBeVisible();
  await expectAccessible(bo);

  await button(ada, 'Rematch').click();
  await button(bo, 'Rematch (1 of 2 ready)').click();
  await expect(scores(ada)).toHaveText(['0', '0']);
  await leaveMatch(bo);
  await expect(bo.getByRole('region', { name: 'Summary' })).toContainText('Ada wins the match by forfeit.');
  await expect(ada.getByText('Your opponent has forfeited')).toBeVisible();
  await ada.goto(new URL('../leaderboards?game=rps&mode=duel', room).href);
  await expect(ada.locator('tr[data-marked=true]')).toContainText(/Ada.* You1 won, 0 lost1,662\?/);
});

test('a duellist who lets the timer run out loses the round', async ({ visit }) => {
  const { ada, bo } = await startDuel(visit, '', { 'First to': '1', 'Seconds a turn': '5' });
  await throwMove(ada, 's');
  await expect(bo.getByText('Ada wins the match.')).toBeVisible();
  await expect(field(bo, 'left', 'move')).toHaveText('NO THROW');
});

test('a cold link makes no sound before a gesture, results sound different, and muting is remembered', async ({
  visit,
}) => {
  const { ada, bo, room } = await startDuel(visit);
  const watcher = await visit();
  await watcher.addInitScript(() => {
    window.notes = [];
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      if (this.type !== 'sine') window.notes.push(this.type);
      start.call(this, when);
    };
  });
  const warnings = [];
  watcher.on('console', (message) => /audio/i.test(message.text()) && warnings.push(message.text()));
  await watcher.goto(room);
  await expect(ada.getByText('1 watching')).toBeVisible();
  const hear = async (key, result) => {
    await throwMove(ada, key);
    await expect(field(watcher, 'left', 'result')).toHaveText('READY');
    await throwMove(bo, 'r');
    await expect(field(watcher, 'left', 'result')).toHaveText(result);
    return watcher.evaluate(() => window.notes.splice(0).join());
  };

  expect(await hear('r', 'DRAW')).toBe('');
  await watcher.getByRole('heading', { level: 1 }).click();
  const tunes = [await hear('p', 'WIN'), await hear('s', 'LOSE'), await hear('r', 'DRAW')];
  expect(new Set(tunes.filter(Boolean)).size).toBe(3);
  await watcher.getByRole('switch', { name: 'Sound' }).click();
  expect(await hear('p', 'WIN')).toBe('');
  await watcher.reload();
  await expect(watcher.getByRole('switch', { name: 'Sound' })).not.toBeChecked();
  expect(warnings).toEqual([]);
});

test('a match can be started and played by keyboard alone, and typing in a dialog throws nothing', async ({
  visit,
}) => {
  const page = await visit();
  await page.getByRole('link', { name: 'Play Rock' }).press('Enter');
  await expect(page.getByLabel('Your name')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('A name must not be blank.');
  await page.keyboard.type('  Ada ');
  await page.keyboard.press('Enter');
  await playRound(page, 1);
  await button(page, 'Server').press('Enter');
  await expect(page.getByLabel('Host')).toBeFocused();
  await page.keyboard.type('rps');
  await page.keyboard.press('Escape');
  await expect(button(page, 'Server')).toBeFocused();
  await page.keyboard.press('r');
  await expect(field(page, 'left', 'result')).toHaveText('ONE ...');
  await expect(page.getByText('has checked 1 round.')).toBeVisible();
});
