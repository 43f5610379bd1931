import { GAME_SPECS } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { CABINETS } from './index.ts';

test('every game has a cabinet, in the same order and with the same title', () => {
  const named = (games) => games.map(({ id, title }) => [id, title]);
  expect(named(CABINETS)).toEqual(named(GAME_SPECS));
});
