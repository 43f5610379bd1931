import { button, expect, expectAccessible, leaveMatch, PHONE, startMode, test } from './support/fixtures.ts';
import { field, playRound, scores, startDuel, throwMove } from './support/rps.ts';

test('Close in a duel asks first, and its summary outlasts a reload and Back', async ({ visit }) => {
  const { ada, bo } = await startDuel(visit);
  await expect(bo.getByText('Listed in the hall · Rated')).toBeVisible();
  await button(bo, 'Close').click();
  await expect(bo.getByRole('dialog')).toContainText('You forfeit the duel');
  await button(bo, 'Go back').click();
  await Promise.all([throwMove(ada, 'p'), throwMove(bo, 'r')]);
  await expect(scores(ada)).toHaveText(['1', '0']);

  await leaveMatch(bo);
  await expect(ada.getByText('Your opponent has forfeited, so you win the match.')).toBeVisible();
  await expect(ada.getByText('Forfeit', { exact: true })).toBeVisible();
  await expect(ada.getByText('You win!')).toBeHidden();
  const summary = bo.getByRole('region', { name: 'Summary' });
  await expect(summary).toContainText('0 won, 1 lost');
  await bo.reload();
  await expect(summary).toContainText('0 won, 1 lost');
  await bo.getByRole('link', { name: 'Watch the replay' }).click();
  await expect(bo.getByText('Replay of')).toBeVisible();
  await bo.goBack();
  await expect(summary).toContainText('0 won, 1 lost');

  await button(ada, 'Play again').click();
  await expect(ada.getByRole('region', { name: 'Lobby' })).toContainText('Bo has left the room');
});

test('Q asks first and pauses the game, and so does Close before a score is complete', async ({ visit }) => {
  const page = await visit('play/asteroids', PHONE);
  await startMode(page, 'Solo', 'Ada');
  const game = page.getByRole('region', { name: 'Game', exact: true });
  await expect(game).toHaveAttribute('data-phase', 'playing');
  await page.keyboard.press('q');
  await expect(page.getByRole('dialog')).toContainText('Your game ends here');
  await expect(page.locator('[data-phase]')).toHaveAttribute('data-phase', 'paused');
  await expectAccessible(page);
  await button(page, 'Leave').click();
  await expect(page.getByRole('region', { name: 'Summary' })).toBeVisible();

  await page.goto(new URL('/play/rps', page.url()).href);
  await startMode(page, 'Play the expert');
  await playRound(page, 1);
  await button(page, 'Close').click();
  await expect(page.getByRole('dialog')).toContainText('A score needs 50 throws, and you have made 1');
  await page.keyboard.press('Escape');
  await playRound(page, 2);
  await expect(field(page, 'left', 'move')).toHaveText('ROCK');
});

test('closing a lobby asks nothing, and offers nobody a replay', async ({ visit }) => {
  const page = await visit('play/rps');
  const watcher = await visit(await startMode(page, 'Duel a friend', 'Ada'));
  await expect(watcher.getByText('Waiting for 1 more player')).toBeVisible();
  await button(page, 'Close').click();
  await expect(page.getByRole('heading', { name: 'You left the lobby.' })).toBeVisible();
  await expect(watcher.getByText('The lobby was closed before a match began')).toBeVisible();
  for (const each of [page, watcher])
    await expect(each.getByRole('link', { name: /replay|record/ })).toHaveCount(0);
});
