import { expect, test } from 'vitest';
import { SPECS } from './catalog.ts';
import { GAME_VIEWS } from './views.ts';

test('every game has a view, in the same order and with the same title', () => {
  const named = (games) => games.map(({ id, title }) => [id, title]);
  expect(named(GAME_VIEWS)).toEqual(named(SPECS));
});
