import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { button, expect, startMode, test } from './support/fixtures.ts';
import { onLan } from './support/lan.ts';
import { field, playRound, scores, startDuel, throwMove } from './support/rps.ts';

test('three browsers and a TCP client play at once, and a spectator agrees on every score', async ({
  visit,
  startArcade,
}) => {
  const arcade = await startArcade();
  const base = onLan(arcade.url);
  const watcher = await visit(base);
  await expect(watcher.getByText('Start a game, and it shows here')).toBeVisible();
  const { ada, bo } = await startDuel(visit, base, { 'Seconds a turn': '60' });
  const cy = await visit(`${base}play/rps`);
  await startMode(cy, 'Play the house', 'Cy');
  const socket = connect(arcade.linePort, '127.0.0.1');
  const lines = createInterface(socket)[Symbol.asyncIterator]();
  const say = async (line) => (socket.write(`${line}\r\n`), (await lines.next()).value);
  expect(await say('Di')).toBe('Hello, Di');

  const cyScores = [0, 0];
  const diScores = [0, 0];
  const tallyRock = (tally, house) => house !== 'ROCK' && tally[house === 'SCISSORS' ? 0 : 1]++;
  for (const [index, name] of ['Ada', 'Cy', 'Di'].entries()) {
    await watcher
      .getByRole('listitem')
      .filter({ has: watcher.getByText(name, { exact: true }) })
      .getByRole('link', { name: 'Watch' })
      .click();
    await expect(field(watcher, 'left', 'name')).toHaveText(name);
    if (name === 'Ada') await expect(bo.getByText('1 watching')).toBeVisible();

    const [reply] = await Promise.all([
      say('rock'),
      throwMove(ada, index === 1 ? 's' : 'p'),
      throwMove(bo, 'r'),
      playRound(cy, index + 1),
    ]);
    tallyRock(diScores, reply);
    tallyRock(cyScores, await field(cy, 'right', 'move').textContent());
    const duelScores = [
      [1, 0],
      [1, 1],
      [2, 1],
    ][index];
    await expect(scores(ada)).toHaveText(duelScores.map(String));
    await expect(scores(bo)).toHaveText(duelScores.toReversed().map(String));
    await expect(scores(cy)).toHaveText(cyScores.map(String));
    await expect(scores(watcher)).toHaveText([duelScores, cyScores, diScores][index].map(String));
    await watcher.getByRole('link', { name: 'Fairground' }).click();
  }
  await expect(bo.getByText('0 watching')).toBeVisible();
  await expect(watcher.getByRole('listitem').filter({ hasText: 'Duel, first' }).locator('dd')).toHaveText([
    '2',
    '1',
  ]);
  socket.destroy();
});

test('a refresh keeps the seat and score, and after kill -9 open pages carry on and the seal opens', async ({
  visit,
  startArcade,
}) => {
  const arcade = await startArcade();
  const page = await visit(`${arcade.url}play/rps`);
  const watcher = await visit(await startMode(page, 'Play the expert', 'Ada'));
  for (const round of [1, 2, 3]) await playRound(page, round);
  const before = await scores(page).allTextContents();

  await page.reload();
  await expect(scores(page)).toHaveText(before);
  await expect(page.getByText('Not checked.')).toBeVisible();
  const commitment = await page.locator('[data-status=sealed] code').innerText();

  await arcade.kill();
  await expect(page.getByText('Reconnecting')).toBeVisible();
  // A press made offline must not count later.
  await page.keyboard.press('r');
  await arcade.restart();
  for (const each of [page, watcher]) await expect(each.getByText('Reconnecting')).toBeHidden();
  await expect(page.getByText('1 watching')).toBeVisible();
  await expect(scores(page)).toHaveText(before);

  await playRound(page, 4, 'p');
  await expect(field(page, 'left', 'move')).toHaveText('PAPER');
  await expect(field(page, 'left', 'result')).toHaveText(/WIN|LOSE|DRAW/);
  for (const each of [page, watcher])
    await expect(each.locator('[data-status=verified]')).toContainText(commitment);
  await expect(scores(watcher)).toHaveText(await scores(page).allTextContents());
  await expect(button(watcher, 'Close')).toBeHidden();
});
