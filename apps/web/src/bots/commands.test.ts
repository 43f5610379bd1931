import { execFileSync } from 'node:child_process';
import { cleanText } from '@fairground/protocol';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fetchCommand, runCommand } from './commands.ts';

const SIGNS = [...'\'"`$\\!%^&|;<>(){}*?~#= \n\t“”-aé'];
const names = fc
  .sample(fc.string({ unit: fc.constantFrom(...SIGNS), minLength: 1 }), { seed: 1, numRuns: 300 })
  .concat("O'Brien", '$(echo x)', '--help')
  .filter(cleanText);

test.skipIf(process.platform === 'win32')('a real shell passes any name on as it was typed', () => {
  const commands = names.map((name) =>
    runCommand({ system: 'macOS or Linux', flags: { name }, program: 'bot' }),
  );
  const input = ['node() { printf "%s %s\\n" "$#" "$3"; }', ...commands].join('\n');
  const passed = execFileSync('sh', { input, encoding: 'utf8' }).trimEnd().split('\n');
  expect(passed).toEqual(names.map((name) => `5 ${cleanText(name)}`));
});

test('on Windows a name is left with nothing that either shell reads inside double quotes', () => {
  for (const name of names) {
    expect(runCommand({ system: 'Windows', flags: { name }, program: 'bot' })).toMatch(
      /^node fairground-bot\.mjs( --name ([a-z][\w-]*|"[^"“”$`%!\\\n]+"))? -- bot$/,
    );
  }
  expect(
    runCommand({
      system: 'Windows',
      flags: { name: 'Åsa & "Bo"', 'quick-match': true },
      program: 'py bot.py',
    }),
  ).toBe('node fairground-bot.mjs --name "Åsa & Bo" --quick-match -- py bot.py');
  expect(fetchCommand('Windows', 'http://[::1]/', ['a'])).toBe('curl.exe -f -O "http://[::1]/downloads/a"');
});

test('a number is not quoted, and a list repeats its flag', () => {
  const flags = { matches: 10, option: ['mode=classic', 'seats=1'], seconds: undefined };
  expect(runCommand({ system: 'macOS or Linux', flags, program: 'bot' })).toBe(
    "node fairground-bot.mjs --matches 10 --option 'mode=classic' --option 'seats=1' -- bot",
  );
});
