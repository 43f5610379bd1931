// One class's term, under a base path: a group, a game night with an arena, an installed game and a challenge. Then
// each thing that a host can do, against all of them. The tests run in order, on one arcade.
import { Api, Connection, followNight, nightRoomOf, Nights } from '@fairground/sdk';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ADMIN_TOKEN, call } from '../../support/admin.ts';
import { arcadeForFile, arcadeForTest } from '../../support/arcades.ts';
import { connectBot, inMinutes, playAttempt, setChallenge } from '../../support/challenges.ts';
import { runCommand } from '../../support/command.ts';
import { ON_POSTGRES } from '../../support/engine.ts';
import { folderForFile } from '../../support/folder.ts';
import { newGame, pack, upload } from '../../support/games.ts';
import { must } from '../../support/must.ts';
import { AS_HOST, coded, fetchText, newGroup, newOrganiser, signIn } from '../../support/school.ts';
import { WireClient } from '../../support/wire-client.ts';

const folder = folderForFile();
const arcade = await arcadeForFile(
  ...AS_HOST,
  '--base-path',
  '/arcade/',
  '--record-budget',
  '1',
  '--no-rate-limit',
);
const { url } = arcade;
const teacher = await newOrganiser(url, 'Teacher');
const group = await newGroup(url, '9B', ['Ann Realname', 'Bob Realname', 'Cy Realname'], teacher.token);
const pupils = [];
const made = { nightId: '', challengeId: '', matchIds: [], hash: '' };

const firstFreeCell = ({ snapshot }) => ({
  action: { type: 'mark', cell: snapshot.view.cells.indexOf(null) },
});

async function playNight() {
  const host = new Nights(new Api(url, teacher.token));
  const rounds = [
    { game: 'disks', options: { mode: 'arena' }, seconds: 1 },
    { game: 'stars', seconds: 1 },
  ];
  const request = { rounds, group: group.id, visibility: 'unlisted', introSeconds: 1, breakSeconds: 0 };
  const { id } = must(await host.create(request)).value;
  const playing = [];
  for (const { token, playerId } of pupils) {
    must(await new Nights(new Api(url, token)).enter(id));
    const connection = new Connection({ url, token });
    const { live } = must(await followNight(connection, id));
    live.updates.add((night) => {
      const roomId = nightRoomOf(night, playerId);
      if (roomId) void connection.join(roomId, { rejoin: true });
    });
    playing.push(live.until(({ status }) => status === 'finished').finally(() => connection.close()));
  }
  must(await host.command(id, 'start'));
  return (await Promise.all(playing))[0];
}

test('the term is played', async () => {
  const packages = await Promise.all(
    [newGame(folder, 'stars', 'realtime'), newGame(folder, 'noughts')].map(async (game) => pack(await game)),
  );
  for (const { bytes } of packages) expect((await upload(url, bytes)).status).toBe(201);
  for (const [at, name] of ['Annie Nick', 'Bobby Nick', 'Cyril Nick'].entries()) {
    const { token, player } = await signIn(url, group.cards[at]);
    await call(url, `PATCH admin/players/${player.id}`, { name });
    pupils.push({ token, playerId: player.id });
  }
  const night = await playNight();
  const challenge = await setChallenge(url, teacher.token, {
    game: 'noughts',
    matches: 1,
    group: group.id,
    visibility: 'unlisted',
  });
  Object.assign(made, { nightId: night.id, challengeId: challenge.id, hash: challenge.package });
  made.matchIds = night.rounds.flatMap(({ matches }) => matches.map(({ matchId }) => matchId));
  for (const [at, { token }] of pupils.entries()) {
    const { marks } = await playAttempt(
      await connectBot(url, `Robot ${at}`, token),
      challenge.id,
      firstFreeCell,
    );
    made.matchIds.push(marks[0].matchId);
  }
  await call(url, `POST challenges/${challenge.id}/close`, undefined, teacher.token);
  await expect.poll(() => read(`challenges/${challenge.id}/marks`)).not.toMatch(/"verified":false/);
  await expect.poll(() => read(`challenges/${challenge.id}`)).toMatch(/Random/);
}, 120_000);

function read(path: string, token = teacher.token, at = url) {
  return fetchText(at, path, token);
}

/** What anybody with the links may read. */
function linkedPaths() {
  const { nightId, challengeId, matchIds, hash } = made;
  return [
    ...[`nights/${nightId}`, `challenges/${challengeId}`].flatMap((path) => [path, `${path}/standings.csv`]),
    ...[nightId, challengeId].map((id) => `contests/${id}`),
    ...matchIds.flatMap((id) => [`matches/${id}`, `matches/${id}/replay`, `matches/${id}/replay/0`]),
    `packages/${hash}/view`,
  ];
}

const groupPaths = () => [`groups/${group.id}/night-table`, `contests?group=${group.id}`];
const organiserPaths = () => [
  `groups/${group.id}`,
  `groups/${group.id}/results.csv`,
  `challenges/${made.challengeId}/marks`,
];
const readAll = (paths, token?, at?) => Promise.all(paths.map((path) => read(path, token, at)));
const asPupil = async () => (await readAll([...linkedPaths(), ...groupPaths()], pupils[0].token)).join('\n');
const asTeacher = (at?) =>
  readAll([...linkedPaths(), ...groupPaths(), ...organiserPaths()], teacher.token, at);

test('all of it can be read, and real names only by the organiser', async () => {
  const [shown, own] = [await asPupil(), (await asTeacher()).join()];
  expect(made.matchIds).toHaveLength(7);
  expect(shown + own).not.toContain('"error":');
  expect([shown.includes('Bobby Nick'), shown.includes('Realname'), own.includes('Bob Realname')]).toEqual([
    true,
    false,
    true,
  ]);
});

test('what is unlisted is in no public list', async () => {
  const lists = [
    'contests',
    'tournaments',
    'rooms',
    'highlights',
    'leaderboards/stars',
    'leaderboards/noughts?players=bots',
  ];
  const pages = pupils.flatMap(({ playerId }) => [`players/${playerId}`, `players/${playerId}/matches`]);
  const shown = (await readAll([...lists, ...pages], '')).join();
  for (const id of [made.nightId, made.challengeId, ...made.matchIds]) expect(shown).not.toContain(id);
});

test('a backup restores all of it, with an attempt that is under way', async () => {
  const { id } = await setChallenge(url, teacher.token, { game: 'noughts', matches: 1 });
  const bot = await connectBot(url, 'Halfway');
  await playAttempt(bot, id, firstFreeCell, 1);
  const source = ON_POSTGRES ? arcade.flags.slice(0, 2) : ['--data-dir', arcade.dataDir];
  const [file, restored] = [join(folder, 'term.backup'), join(folder, 'restored')];
  expect(await runCommand(['backup', file, ...source])).toMatchObject({ code: 0 });
  expect(await runCommand(['restore', file, '--data-dir', restored])).toMatchObject({ code: 0 });
  const copy = await arcadeForTest('--data-dir', restored, '--database-url', '', '--base-path', '/arcade/');
  expect(await asTeacher(copy.url)).toEqual(await asTeacher());
  const resume = { attempt: 1, match: 0, step: 1 };
  const moved = await WireClient.connect(copy.url, { token: bot.token });
  expect(await moved.ask('attempt:start', { challengeId: id, resume })).toMatchObject({
    attempt: 1,
    next: { step: 1 },
  });
});

test('a new name replaces the old one everywhere', async () => {
  await call(url, `PATCH admin/players/${pupils[1].playerId}`, { name: 'Robert Nick' });
  const shown = await asPupil();
  expect([shown.includes('Bobby'), shown.includes('Robert Nick')]).toEqual([false, true]);
});

test('a ban hides a pupil and their bot everywhere, and lifting it brings all back', async () => {
  const before = await asPupil();
  await call(url, `PUT admin/players/${pupils[1].playerId}/ban`);
  expect(await asPupil()).not.toMatch(/Robert|Robot 1/);
  await call(url, `DELETE admin/players/${pupils[1].playerId}/ban`);
  expect(await asPupil()).toEqual(before);
});

test('at a members-only arcade, none of it reaches a stranger', async () => {
  const before = await asPupil();
  await call(url, 'PATCH admin/settings', { membersOnly: true });
  for (const text of await readAll(linkedPaths(), ''))
    expect(JSON.parse(text)).toMatchObject(coded('login_required'));
  expect(await asPupil()).toEqual(before);
  await call(url, 'PATCH admin/settings', { membersOnly: false });
});

test('a game that is switched off, or removed, gets no new contests, and keeps its results and replays', async () => {
  const before = await asPupil();
  const newContests = async (game) => [
    await call(url, 'POST challenges', { game, closesAt: inMinutes(5) }, teacher.token),
    await call(url, 'POST nights', { rounds: [{ game }] }, teacher.token),
  ];
  await call(url, 'PATCH admin/settings', { disabledGames: ['disks', 'stars'] });
  await call(url, 'DELETE admin/games/noughts');
  for (const game of ['disks', 'stars'])
    expect(await newContests(game)).toMatchObject(Array(2).fill(coded('game_disabled')));
  expect(await newContests('noughts')).toMatchObject(Array(2).fill(coded('invalid_request')));
  expect(await asPupil()).toEqual(before);
  await call(url, 'PATCH admin/settings', { disabledGames: [] });
});

test("erasing a pupil leaves no name of theirs, and the others' results stand", async () => {
  await call(url, `DELETE admin/players/${pupils[2].playerId}`);
  const shown = [...(await asTeacher()), await read('admin/audit', ADMIN_TOKEN)].join();
  expect(shown).not.toMatch(/Cyril|Cy Realname|Robot 2/);
  expect(JSON.parse(await read(`challenges/${made.challengeId}`)).entrants).toHaveLength(2);
  expect(JSON.parse(await read(`groups/${group.id}/night-table`)).players).toHaveLength(2);
});

test('a bot that fills the storage loses its own replays and keeps its mark, and the class loses nothing', async () => {
  const before = await asPupil();
  const { id } = await setChallenge(url, teacher.token, { game: 'rps', matches: 100, attempts: 5 });
  const flooder = await connectBot(url, 'Flooder');
  for (let attempt = 0; attempt < 5; attempt++)
    await playAttempt(flooder, id, () => ({ failure: 'It crashed.' }));
  await arcade.kill('SIGTERM');
  await arcade.restart();
  const first = async () =>
    JSON.parse(await read(`challenges/${id}/entrants/me`, flooder.token)).attempts[0].matches[0];
  await expect.poll(first).toMatchObject({ score: -100, hasReplay: false });
  expect(await asPupil()).toEqual(before);
});
