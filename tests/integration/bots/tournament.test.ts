import { Api, Tournaments } from '@fairground/sdk';
import { expect, test } from 'vitest';
import { arcadeForFile, getJson } from '../../support/arcades.ts';
import { folderForFile } from '../../support/folder.ts';
import { signUp } from '../../support/wire-client.ts';
import { parseTournamentLink } from '../../../apps/cli/src/common/address.ts';
import { always, movesOf, onEachLine, startBot } from '../../support/bots.ts';

const { url } = await arcadeForFile();
const home = folderForFile();
const organiser = new Tournaments(new Api(url, (await signUp(url, 'Teacher')).token));

test('three runners play a round robin, and one whose bot crashes in a match is started again and carries on', async () => {
  const settings = { options: { throws: 20, turnSeconds: 60 }, breakSeconds: 0, showUpSeconds: 60 };
  const { id } = (
    await organiser.create({ game: 'rps', format: 'round-robin', players: 'bots', ...settings })
  ).value;
  const enter = (name: string, command: string[], link = id) =>
    startBot(url, home, ['--name', name, '--tournament', link], command);

  const rocky = enter('Rocky', always('rock'), `${url}tournaments/${id}`);
  const stone = enter('Stone', always('rock'));
  const buggy = enter('Sheet', onEachLine(`if (n > 5) process.exit(9); console.log('paper')`));
  for (const runner of [rocky, stone, buggy]) await runner.sees(/has entered\.\nWaiting for the organiser/);
  expect(await enter('Rocky', always('paper')).exit()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Rocky is running already'),
  });
  await organiser.command(id, 'start');

  expect(await buggy.exit()).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Sheet is still entered'),
    stderr: expect.stringContaining('exit code 9 after 5 answers'),
  });
  const ends = await Promise.all(
    [enter('Sheet', always('paper')), rocky, stone].map((runner) => runner.exit()),
  );
  for (const end of ends)
    expect(end).toMatchObject({
      code: 0,
      stderr: '',
      stdout: expect.stringContaining('over. Won by Sheet.'),
    });
  expect(ends[0].stdout).toMatch(
    /Sheet is back in\.\nRound \d, against \w+\. Watch at [^]*Sheet has place 1 of 3/,
  );

  const { entrants, rounds } = (await organiser.get(id)).value;
  expect(entrants).toHaveLength(3);
  expect(entrants[0]).toMatchObject({ name: 'Sheet', wins: 2, forfeits: 0, scoreFor: 40 });
  for (const { matchId } of rounds.flatMap(({ pairings }) => pairings).filter(({ matchId }) => matchId)) {
    const record = await getJson(`${url}api/v1/matches/${matchId}`);
    expect([movesOf(record, 0).length, movesOf(record, 1).length]).toEqual([20, 20]);
  }
});

test('Ctrl-C keeps the entry, and the opponent is told of the forfeit', async () => {
  const { id } = (
    await organiser.create({ game: 'rps', format: 'knockout', players: 'bots', showUpSeconds: 60 })
  ).value;
  const [here, gone] = ['Here', 'Gone'].map((name) =>
    startBot(url, home, ['--name', name, '--tournament', id], always('rock')),
  );
  for (const runner of [here, gone]) await runner.sees(/Waiting for the organiser/);
  gone.child.kill('SIGINT');
  expect(await gone.exit()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Gone is still entered'),
  });
  await organiser.command(id, 'start');
  await here.sees(/Round 1, against Gone/);
  await organiser.command(id, 'hurry');
  expect((await here.exit()).stdout).toMatch(
    /rooms\/\w+\nGone forfeits.*\nThe tournament is over\. Won by Here/,
  );
});

test.each([
  'http://host/arcade/tournaments/AB12/#code=x',
  ' <http://host/arcade/bots?tournament=ab12#code=x>. ',
])('%s names a tournament, its server and its join code', (link) => {
  expect(parseTournamentLink(link)).toEqual({
    id: 'ab12',
    server: new URL('http://host/arcade/'),
    joinCode: 'x',
  });
});
