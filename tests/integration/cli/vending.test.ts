import { Api } from '@fairground/sdk';
import { expectedDraw } from '@fairground/games/vending/draw.ts';
import { hashText } from '@fairground/protocol';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ArcadeProcess } from '../../support/arcade-process.ts';
import { runCommand, RunningCommand } from '../../support/command.ts';

let arcade: ArcadeProcess;
beforeAll(async () => void (arcade = await ArcadeProcess.start()));
afterAll(() => arcade.dispose());

const MENU = `(1) Set Up New Player
(2) Guess A Prize
(3) What Have I Won So Far?
(4) Display Game Help
(5) Exit Game
Choose an option:`;
const NAMES = ['Pen', 'Book', 'DVD', 'Mouse', 'Keyboard'];

const play = (input: string, ...flags: string[]) =>
  runCommand(['vending', '--server', arcade.url, ...flags], input);
/** What each choice printed, up to the next menu. */
const answersIn = (output: string) => output.split(MENU).slice(1);
const drawsIn = (output: string) =>
  [...output.matchAll(/You guessed (\d)\. The machine drew (\d)\./g)].map((match) =>
    match.slice(1).map(Number),
  );

test('it opens with the welcome and the menu, and options 2 and 3 need a player', async () => {
  const { code, stdout, stderr } = await play('2\n3\n4\n5\n4\n');
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout.startsWith(`Welcome to the Lucky Vending Machine\n\n${MENU}`)).toBe(true);
  expect(answersIn(stdout)).toEqual([
    expect.stringContaining('no player yet'),
    expect.stringContaining('no player yet'),
    expect.stringMatching(/1 +Pen +\$10 +\$1\n.*5 +Keyboard +\$50 +\$5\n/s),
    expect.stringContaining('Goodbye'),
  ]);
});

test('the hash comes before play, the winnings add up, and the draws are checked at the end', async () => {
  const guesses = Array.from({ length: 60 }, (_, index) => (index % 5) + 1);
  const input = `1\nAnn\n${guesses.map((guess) => `2\n${guess}\n`).join('')}3\n5\n`;
  const { code, stdout } = await play(input, '--client-seed', 'my luck');
  const answers = answersIn(stdout);
  const [winnings, farewell] = answers.slice(-2);
  const seed = /Seed: (\w+)/.exec(farewell)[1];
  expect(answers[0]).toContain(`Seed hash: ${hashText(seed)}`);
  expect(drawsIn(stdout)).toEqual(
    guesses.map((guess, nonce) => [guess, expectedDraw(seed, 'my luck', nonce)]),
  );

  const won = drawsIn(stdout).flatMap(([guess, drawn]) => (guess === drawn ? [guess] : []));
  const listed = [...winnings.matchAll(/^ {2}(\w+) +\$(\d+)$/gm)].map(([, name, worth]) => [
    name,
    Number(worth),
  ]);
  expect(listed).toEqual(won.map((number) => [NAMES[number - 1], 10 * number]));
  expect(winnings).toContain('Player: Ann');
  expect(winnings).toContain(`Total worth: $${10 * won.reduce((sum, n) => sum + n, 0)}\nTotal spent: $180\n`);
  expect(farewell).toMatch(/Checked: .* all 60 draws/);
  const verified = await runCommand(['verify', /fairground verify (\S+)/.exec(farewell)[1]]);
  expect([code, verified.code]).toEqual([0, 0]);
});

test('junk, blank lines, spaces and CRLF lose nothing, and a refused guess is free', async () => {
  const badOptions = ['', 'junk', '0', '6', '-1', '1.5', '0x1', '1 2', '\x1b[2J'];
  const badGuesses = ['', 'two', '0', '6', '-3', '2.5', '1e0', '9'.repeat(400)];
  const lines = [...badOptions, ' 1 ', '', '  ', ' Åsa ', ...badGuesses.flatMap((bad) => ['2', bad])];
  const { code, stdout, stderr } = await play(`\ufeff${[...lines, ' 2 ', '\t4 ', '3'].join('\r\n')}`);
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout.match(/is not an option/g)).toHaveLength(badOptions.length);
  expect(stdout.match(/must not be blank/g)).toHaveLength(2);
  expect(stdout.match(/whole number from 1 to 5\. Nothing was charged/g)).toHaveLength(badGuesses.length);
  expect(stdout).toMatch(/Player: Åsa\n.*Total spent: \$4\n.*Checked: .* the one draw/s);
  expect(stdout).not.toContain('\x1b');
});

test('a new player starts from nothing, once the old one has been checked', async () => {
  const [first, , second, winnings] = answersIn((await play('1\nAnn\n2\n5\n1\nBen\n3\n5\n')).stdout);
  expect(second).toMatch(/Checked: .* the one draw.*Hello, Ben.*Seed hash/s);
  expect(second).not.toContain(/Seed hash: (\w+)/.exec(first)[1]);
  expect(winnings).toContain('Player: Ben\nNo prizes.\nTotal worth: $0\nTotal spent: $0\n');
});

test('each person is listed under their own name, and one who comes back is the same player', async () => {
  const game = (name: string) => `1\n${name}\n${'2\n1\n'.repeat(20)}3\n`;
  const { stdout } = await play(game('Cy') + game('Di') + game('Cy'));
  expect(stdout.match(/goes on the high scores when you exit/g)).toHaveLength(3);
  const [first, second, third] = [...stdout.matchAll(/Score: (-?)\$(\d+)/g)].map(([, sign, digits]) =>
    Number(sign + digits),
  );
  const { entries } = (await new Api(arcade.url).leaderboard('vending')).value;
  const listed = entries.filter(({ name }) => name !== 'Ann').map(({ name, score }) => [name, score]);
  expect(listed.sort()).toEqual([
    ['Cy', Math.max(first, third)],
    ['Di', second],
  ]);
});

test.each([
  ['at the menu', '', false],
  ['at the name', '1\n', false],
  ['at a guess', '1\nAnn\n2\n', true],
])('the end of input %s is a clean end', async (_, input, checked) => {
  const { code, stdout, stderr } = await play(input);
  expect([code, stderr, stdout.includes('Checked: ')]).toEqual([0, '', checked]);
  expect(stdout).toMatch(/Goodbye!\n$/);
});

test('a spectator reads the same draws, from one of a player’s games to the next', async () => {
  const ann = new RunningCommand(['vending', '--server', arcade.url]);
  ann.type('1', 'Ann');
  const watcher = new RunningCommand(['watch', await ann.sees(/watch at (\S+)\n/)]);
  await watcher.sees(/Seed hash/);
  ann.type('2', '3', '1', 'Ann', '2', '1', '5');
  const [[, first], [, second]] = drawsIn((await ann.exit()).stdout);
  expect((await watcher.exit()).stdout).toMatch(
    new RegExp(
      `Ann pays \\$3 for 3, .* draws ${first}.*Seed: .*Ann pays \\$1 for 1, .* draws ${second}`,
      's',
    ),
  );
});
