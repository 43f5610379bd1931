import { findBotExample } from '@fairground/games/bot-examples.ts';
import { expect, test } from 'vitest';
import { runCommand } from './commands.ts';
import { matchesOf } from './matches.tsx';

const challenge = {
  id: 'abc',
  status: 'open',
  options: { mode: 'classic' },
  matches: 5,
  attempts: 3,
  playSeconds: 60,
};

function commandsOf(game: string, more = {}) {
  return matchesOf({ game, example: findBotExample(game), ...more }).map(({ flags }) =>
    runCommand({ system: 'Windows', flags, program: 'bot' }).replace(/^node \S+ | -- bot$/g, ''),
  );
}

test('a challenge is practised with its own settings, and handed in only until it ends', () => {
  const practice = '--local --game disks --option "mode=classic" --matches 5 --seconds 60';
  expect(commandsOf('disks', { challenge })).toEqual([practice, '--challenge abc']);
  expect(commandsOf('disks', { challenge: { ...challenge, status: 'finished' } })).toEqual([practice]);
});

test('a game with no starter is practised from its file', () => {
  expect(commandsOf('noughts', { tournament: 'cup' })).toEqual([
    '--local --game noughts.fgame',
    '--tournament cup',
    '--game noughts',
  ]);
});
