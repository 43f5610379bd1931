import { CATALOG } from '@fairground/games/catalog.ts';
import { expect, test } from 'vitest';
import { setBuiltInGames } from '../api/catalog.ts';
import { pathOf, readChoice } from './board-choice.ts';

setBuiltInGames(CATALOG, []);

const read = (query: string) => readChoice(new URLSearchParams(query), ['rps', 'disks'])?.choice;

test('a choice comes back from its address', () => {
  const choice = {
    game: 'disks',
    mode: 'classic',
    team: 'coop',
    players: 'bots',
    period: 'week',
    around: 'Ab&c',
  } as const;
  expect(read(new URL(pathOf(choice), 'http://arcade.test').search)).toEqual(choice);
});

test('an address leaves out the defaults', () => {
  expect(pathOf({ game: 'rps', team: 'solo', period: 'all', around: undefined })).toBe(
    '/leaderboards?game=rps',
  );
});

test('letter case and spaces do not matter', () => {
  expect(read('game=+Disks&period=DAY')).toMatchObject({ game: 'disks', mode: 'arcade', period: 'day' });
});

test('what is unknown, or not offered by the game, falls back to the default', () => {
  expect(read('game=chess&mode=blitz&team=coop&period=year&players=cats')).toEqual(read(''));
});
