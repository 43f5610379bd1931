import { disksSpec } from '@fairground/games/disks/spec.ts';
import { KEYS } from '@fairground/protocol';
import { vendingSpec } from '@fairground/games/vending/spec.ts';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseMove } from '../../../../packages/games/rps/text/bot.ts';
import { onEachLine } from '../../../../tests/support/bots.ts';
import { cannotStart, ended } from './program/advice.ts';
import { parseJsonAnswer } from '@fairground/engine';
import { Program } from './program/program.ts';

const node = (code: string) => [process.execPath, '-e', code];
const FOREVER = 'setInterval(() => {}, 1000)';

/** A real process, and a terminal that keeps what it is told. */
function start(command: string[]) {
  const stopper = new AbortController();
  const said = [];
  const failure = new Promise((resolve) =>
    stopper.signal.addEventListener('abort', () => resolve(stopper.signal.reason)),
  );
  const terminal = {
    stopped: stopper.signal,
    say: (...lines) => said.push(...lines),
    fail: (why) => stopper.abort(why),
  };
  const program = new Program(terminal, {
    command,
    runner: new URL(import.meta.url),
    timeoutMs: 10_000,
    parse: parseMove,
  });
  onTestFinished(() => program.stop());
  return { program, said, failure };
}

function holdTime() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
}

test.each([
  ['does not exist', ['no-such-command'], /no command called "no-such-command"/],
  ['is quoted as a whole', ['python3 bot.py'], /no quotes around the whole/],
  ['is only a source file', ['Bot.java'], /Name what runs it: -- java Bot\.java/],
  ['names a file that is not here', ['sh', '-c', 'exit 2', 'missing.py'], /no file "missing\.py" in \//],
  ['crashes at once', node('process.exit(3)'), /exit code 3 before its first answer/],
  ['is killed', node('process.kill(process.pid, "SIGKILL")'), /killed by SIGKILL/],
  ['has no loop', node('console.log("rock")'), /ended after 1 answer,.*must loop/],
  [
    'never reads',
    node('for (;;) require("fs").writeSync(1, "rock\\n".repeat(9))'),
    /"rock" without being asked/,
  ],
  ['floods', ['yes', 'hello'], /flooding.*1000 lines.*"hello"/],
  ['floods with blank lines', ['yes', ''], /flooding/],
  ['prints an endless line', ['sh', '-c', 'yes | tr -d "\\n"'], /more than 65536 bytes with no line end/],
])('a bot that %s is told so', async (_, command, message) => {
  const { program, said, failure } = start(command);
  void program.ask('start');
  expect(await failure).toMatch(message);
  expect(said.length).toBeLessThan(25);
  expect(await program.ask('rock')).toBeUndefined();
});

test.each([
  ['holds its output back', 'rock\\n', /no answer to "paper" within 10 s.*flush/],
  ['ends no line', 'rock\\nscissors', /printed "scissors" with no line end.*println/],
])('a bot that %s stalls, and is told the fix', async (_, printed, message) => {
  holdTime();
  const { program, failure } = start(onEachLine(`if (n === 1) process.stdout.write('${printed}')`));
  expect(await program.ask('start')).toMatchObject({ action: { move: 'rock' } });
  const asked = program.ask('paper');
  vi.advanceTimersByTime(10_000);
  expect(await asked).toBeUndefined();
  expect(await failure).toMatch(message);
});

test('a slow start is waited for three times as long, and a misspelt move is named at once and at the end', async () => {
  holdTime();
  const { program, said, failure } = start(node(`console.log('\\x1b[2Jscisors'); ${FOREVER}`));
  const asked = vi.fn();
  void program.ask('start').then(asked);
  while (said.length === 0) await new Promise(setImmediate);
  await vi.advanceTimersByTimeAsync(29_000);
  expect(said).toEqual([
    expect.stringContaining('printed "[2Jscisors", which is not a move'),
    expect.stringContaining('standard error'),
    "Waiting for your bot's first answer, for up to 30 s ...",
  ]);
  expect(asked).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1000);
  expect(await failure).toMatch(/within 30 s\. It printed .*scisors.*rock, paper, scissors/);
});

test('a prompt in front of a move is named as the cause', () => {
  expect(parseMove('Their move: Rock').error.message).toContain('no prompt');
});

test('a missing Python or Java is explained, also when Windows reports it by an exit code', () => {
  expect(cannotStart('java', 'ENOENT')).toContain('JDK');
  expect(cannotStart('./bot', 'EACCES')).toContain('chmod +x ./bot');
  expect(ended({ command: ['python3', 'bot.py'], code: 9009, signal: null, answers: 0 })).toContain(
    'py or python on Windows',
  );
});

test.each([
  ['[" Up", "fire"]', disksSpec, { keys: ['up', 'fire'] }],
  ['{"keys": []}', disksSpec, { keys: [] }],
  ['null', disksSpec, {}],
  ['{"type": "exit"}', vendingSpec, { action: { type: 'exit' } }],
  ["['up']", disksSpec, /double quotes/],
  ['["jump"]', disksSpec, /The keys are: up/],
  ['{"up": true}', disksSpec, /list of keys/],
  ['["up"]', vendingSpec, /only actions/],
  ['{"type": "guess", "number": 9}', vendingSpec, /not an action of this game \(number/],
  ['7', vendingSpec, /not a list of keys, an action or null/],
])('the JSON answer %s', (line, spec, expected) => {
  const parsed = parseJsonAnswer(line, spec);
  if (expected instanceof RegExp) expect(parsed.error.message).toMatch(expected);
  else expect(parsed.answer).toEqual(expected);
});

test('whatever a pilot prints, only real keys come of it', () => {
  const lines = fc.oneof(fc.json(), fc.string(), fc.array(fc.constantFrom(...KEYS, 'x')).map(JSON.stringify));
  const property = fc.property(lines, (line) => {
    const { answer } = parseJsonAnswer(line, disksSpec);
    expect(answer?.action).toBeUndefined();
    expect(KEYS).toEqual(expect.arrayContaining(answer?.keys ?? []));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
