import { Api, Tournaments } from '@fairground/sdk';
import type { Page } from '@playwright/test';
import { must } from '../support/must.ts';
import {
  acceptInvite,
  button,
  expect,
  expectAccessible,
  inviteLink,
  leaveMatch,
  newTab,
  PHONE,
  startMode,
  test,
} from './support/fixtures.ts';
import { playRound, scores, throwMove } from './support/rps.ts';

const call = (page: Page) => page.getByRole('link', { name: 'Go to my match' });

async function openTournament(url: string) {
  const { token } = must(await new Api(url).createPlayer('Teacher')).value;
  const organiser = new Tournaments(new Api(url, token));
  const { id } = must(await organiser.create({ game: 'rps', format: 'knockout' })).value;
  must(await organiser.enter(id));
  return { id, organiser, start: async () => must(await organiser.command(id, 'start')) };
}

async function enter(page: Page, name: string) {
  await page.getByLabel('Your name').fill(name);
  await button(page, 'Enter').click();
  await expect(page.getByText('You are in!')).toBeVisible();
}

test('a duel waits for a creator who has wandered off, and calls them back', async ({ visit }) => {
  const ada = await visit('play/rps', PHONE);
  await startMode(ada, 'Duel a friend', 'Ada');
  const invite = await inviteLink(ada);
  await ada.getByRole('link', { name: 'How the proofs work' }).click();
  const bo = await visit(invite);
  await acceptInvite(bo, 'Bo');
  await expect(bo.getByText('Waiting for everybody to be here')).toBeVisible();
  await expect(ada.getByText('the others are waiting for you')).toBeInViewport();
  await expectAccessible(ada);
  await call(ada).click();
  await Promise.all([throwMove(ada, 'p'), throwMove(bo, 'r')]);
  await expect(scores(ada)).toHaveText(['1', '0']);
  await expect(call(ada)).toBeHidden();
});

test('of two new tabs one goes to the match, the TV stays put, and a player may walk out', async ({
  visit,
  arcade,
}) => {
  const { id, start } = await openTournament(arcade.url);
  const first = await visit(`tournaments/${id}`);
  await enter(first, 'Ada');
  const tv = await newTab(first, `/tv?tournament=${id}`);
  const tabs = [await newTab(first, '/proofs'), await newTab(first, '/leaderboards')];
  for (const tab of tabs) await expect(button(tab, 'Player: Ada')).toBeVisible();
  await first.close();
  await start();

  const inRoom = () => tabs.filter((tab) => tab.url().includes('/rooms/'));
  await expect.poll(inRoom).not.toEqual([]);
  const [seated] = inRoom();
  await expect(seated.getByRole('listitem').filter({ hasText: 'Ada' })).toContainText('Ready');
  const other = tabs.find((tab) => tab !== seated);
  await expect(call(other)).toBeHidden();
  expect(inRoom()).toHaveLength(1);

  await other.close();
  await seated.getByRole('link', { name: 'Scores' }).click();
  await expect(call(seated)).toBeVisible();
  await expect(call(tv)).toBeVisible();
  await expect(tv).toHaveURL(/\/tv/);
  await expect(seated).toHaveURL(/leaderboards/);
});

test('a call leaves a match in play alone, and is answered once that is closed', async ({
  visit,
  arcade,
}) => {
  const [knockout, unstarted] = [await openTournament(arcade.url), await openTournament(arcade.url)];
  const page = await visit(`tournaments/${knockout.id}`);
  await enter(page, 'Ada');
  await page.goto(new URL(unstarted.id, page.url()).href);
  await button(page, 'Enter as Ada').click();
  await expect(page.getByText('You are in!')).toBeVisible();
  await page.goto(new URL('/play/rps', page.url()).href);
  await startMode(page, 'Play the expert');
  await knockout.start();
  await expect(page.getByText('your tournament match is on')).toBeVisible();
  await playRound(page, 1);
  await leaveMatch(page);
  await expect(page.getByText('Waiting for the players')).toBeVisible();
});

test('a removed entrant is told so, and is not offered Enter', async ({ visit, arcade }) => {
  const { id, organiser } = await openTournament(arcade.url);
  const page = await visit(`tournaments/${id}`);
  await enter(page, 'Ada');
  const { entrants } = must(await organiser.get(id)).value;
  must(await organiser.remove(id, entrants.find(({ name }) => name === 'Ada').playerId));
  await expect(page.getByText('The organiser has removed you.')).toBeVisible();
  await expect(button(page, /Enter/)).toHaveCount(0);
});
