import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { arcadeForFile } from '../../support/arcades.ts';
import { folderForFile } from '../../support/folder.ts';
import { lacksJava, lacksPython } from '../../support/languages.ts';
import { WireClient } from '../../support/wire-client.ts';
import { RunningCommand } from '../../support/command.ts';

const CODE = 'Blå katt';
const { url } = await arcadeForFile('--base-path', '/arcade', '--join-code', CODE);
/** A pupil's folder, with only the downloads in it and no packages above it. */
const cwd = folderForFile();
for (const file of ['fairground-bot.mjs', 'bot.py', 'Bot.java', 'bot.ts', 'pilot.py'])
  writeFileSync(join(cwd, file), await (await fetch(`${url}downloads/${file}`)).text());

function runner(...args: string[]) {
  return new RunningCommand(
    ['--server', url, ...args],
    { XDG_CONFIG_HOME: cwd },
    { script: 'fairground-bot.mjs', cwd },
  );
}

async function expectToBeatRock(...command: string[]) {
  const host = runner('--join-code', CODE, '--opponent', 'player', '--throws', '20', '--', ...command);
  const [roomId, invite] = (await host.sees(/rooms\/(\w+#invite=\w+)/)).split('#invite=');
  const signUp = await fetch(`${url}api/v1/players`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'x-join-code': 'blakatt' },
    body: '{"name": "Rocky"}',
  });
  const rocky = await WireClient.connect(url, { token: (await signUp.json()).token, joinCode: CODE });
  rocky.socket.on('snapshot', ({ phase, view }) => {
    if (phase === 'playing' && !view.thrown[1]) void rocky.throw(roomId, 'rock', `round-${view.rounds}`);
  });
  await rocky.ask('room:join', { roomId, invite });
  const { code, stdout, stderr } = await host.exit();
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toMatch(new RegExp(`Final score: ${command.at(-1)} .bot. (19|20), Rocky [01]\\.`));
}

test.skipIf(lacksPython)('the Python bot beats rock (needs python3)', () =>
  expectToBeatRock('python3', 'bot.py'),
);

test.skipIf(lacksJava)('the Java bot beats rock (needs a JDK)', () => expectToBeatRock('java', 'Bot.java'));

test('the TypeScript bot beats rock, with nothing installed', () => expectToBeatRock('node', 'bot.ts'));

test.skipIf(lacksPython)('the Disk Game pilot takes goals (needs python3)', async () => {
  const pilot = runner('--join-code', CODE, '--game', 'disks', '--', 'python3', 'pilot.py');
  const watcher = await WireClient.connect(url, { joinCode: CODE });
  await watcher.ask('room:watch', { roomId: await pilot.sees(/rooms\/(\w+)/) });
  await expect.poll(() => watcher.snapshot.view.scores[0], { timeout: 50_000 }).toBeGreaterThanOrEqual(2);
  pilot.child.kill('SIGINT');
  expect(await pilot.exit()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Final score: pilot\.py .bot. [2-9]/),
  });
});

test('a mistake in TypeScript is reported at its own line, also from an import saved on Windows', async () => {
  writeFileSync(
    join(cwd, 'moves.ts'),
    '\ufeffenum Move {\r\n  Rock,\r\n}\r\nthrow new Error(`no ${Move[0]}`);\r\n',
  );
  writeFileSync(join(cwd, 'my bot.ts'), "import './moves.ts';\n");
  writeFileSync(join(cwd, 'typo.ts'), '\nconst a: = 1;\n');
  const run = (file: string) => runner('--join-code', CODE, '--', file).exit();
  const [thrown, typo] = await Promise.all([run('my bot.ts'), run('typo.ts')]);
  expect(thrown.stderr).toMatch(/Error: no Rock\n.*moves\.ts:4:[^]*crashed/);
  expect(typo.stderr).toMatch(/^file:.*typo\.ts: SyntaxError.*\(2:\d+\)\nYour bot crashed/);
});

test('the runner asks for the join code, and the server offers no other file', async () => {
  expect(await runner('--', 'bot.ts').exit()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--join-code'),
  });
  for (const path of ['', 'missing', '..%2Fclient.js'])
    expect((await fetch(`${url}downloads/${path}`)).ok).toBe(false);
});
