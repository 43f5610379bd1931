import { Api, Connection, Replay, type AnyGame } from '@fairground/sdk';
import Database from 'libsql';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ADMIN_TOKEN, call } from '../../support/admin.ts';
import { arcadeForTest, getJson } from '../../support/arcades.ts';
import { runCommand } from '../../support/command.ts';
import { ON_POSTGRES } from '../../support/engine.ts';
import { folderForFile } from '../../support/folder.ts';
import { altered, newGame, pack, upload } from '../../support/games.ts';
import { must } from '../../support/must.ts';
import { openTournament, players, reconnect, shows, startDuel } from '../../support/play.ts';
import { AS_HOST, coded } from '../../support/school.ts';
import { signUp } from '../../support/wire-client.ts';

const parent = folderForFile();
const [first, second, stars] = await Promise.all([
  newGame(parent, 'noughts').then(pack),
  // Seat 1 begins, and the view has another field.
  newGame(
    parent,
    'noughts',
    'turns',
    ['turn: 0', 'turn: 1'],
    ['view: z.object({ cells })', 'view: z.object({ cells, turn: z.int() })'],
    ['({ cells: state.cells })', 'state'],
  ).then(pack),
  newGame(parent, 'stars', 'realtime', ['SECONDS = 45', 'SECONDS = 4'], ['radius: 36', 'radius: 399']).then(
    pack,
  ),
]);
const DUEL = { game: 'noughts', options: { seats: 2 } };
const mark = (cell) => ({ type: 'mark', cell });

async function arcadeWith(...files) {
  const arcade = await arcadeForTest(...AS_HOST);
  for (const { bytes } of files) expect(await upload(arcade.url, bytes)).toMatchObject({ status: 201 });
  return arcade;
}

async function markInTurn(roomId, clients, cells) {
  for (const [turn, cell] of cells.entries())
    expect(await clients[turn % 2].act(roomId, mark(cell))).toMatchObject({ ok: true });
}

function verify(url, matchId, ...flags) {
  return runCommand(['verify', `${url}api/v1/matches/${matchId}`, ...flags]);
}

test('an update in the middle of a match leaves that match whole, through a crash, and its replay after a removal', async () => {
  const arcade = await arcadeWith(first);
  const { url } = arcade;
  let [ann, bob] = await players(url, 'Ann', 'Bob');
  const { roomId, matchId } = await startDuel(ann, bob, DUEL);
  expect(await bob.act(roomId, mark(0))).toMatchObject(coded('not_your_turn'));
  await markInTurn(roomId, [ann, bob], [0, 3]);
  expect((await ann.act(roomId, mark(3))).error).toEqual({
    code: 'invalid_action',
    message: 'That cell is taken.',
  });
  const before = ann.snapshot;

  const { game, outcome } = await upload(url, second.bytes);
  expect(outcome).toBe('updated');
  await arcade.kill();
  await arcade.restart();
  [ann, bob] = [await reconnect(url, ann), await reconnect(url, bob)];
  for (const client of [ann, bob]) await client.ask('room:join', { roomId });
  expect([bob.snapshot.package, bob.snapshot.view]).toEqual([before.package, before.view]);
  await markInTurn(roomId, [ann, bob], [1, 4, 2]);
  await shows(bob, { result: { winner: 0, reason: 'finished' } });
  expect((await call(url, 'GET leaderboards/noughts')).entries).toMatchObject([
    { name: 'Ann' },
    { name: 'Bob' },
  ]);

  for (const client of [ann, bob]) await client.ask('room:rematch', { roomId });
  await shows(ann, { package: game.package, toMove: [1], view: { turn: 1 } });

  expect(await call(url, 'DELETE admin/games/noughts')).toEqual({ status: 200 });
  await expect.poll(() => ann.all('room:notice')).toMatchObject([{ code: 'closed_by_admin' }]);
  expect(await ann.ask('room:create', DUEL)).toMatchObject(coded('invalid_request'));
  const { replay } = must(await Replay.open(new Api(url), matchId));
  expect(must(await replay.at(Infinity)).moment.snapshot.view).toMatchObject({
    cells: [0, 0, 0, 1, 1, null, null, null, null],
  });

  expect(await verify(url, matchId, '--game', first.path)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Noughts'),
  });
  const unverified = await verify(url, matchId);
  expect(unverified).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/installed game.*--game/),
  });
  expect(await verify(url, matchId, '--game', second.path)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(before.package),
  });
  const [, advised] = /curl .* ARCADE_ADDRESS\/(\S+)/.exec(unverified.stderr);
  const download = await fetch(`${url}${advised}`, {
    headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
  });
  expect(Buffer.from(await download.arrayBuffer())).toEqual(first.bytes);
});

test('a tournament keeps the package that it was made with, and a player who leaves a duel loses it', async () => {
  const { url } = await arcadeWith(first);
  const [host, ann, bob] = await players(url, 'Host', 'Ann', 'Bob');
  const cup = await openTournament(url, host, [ann, bob], { game: 'noughts', format: 'knockout' });
  await upload(url, second.bytes);
  await cup.order('start');
  const [roomId] = await Promise.all([cup.sit(ann), cup.sit(bob)]);
  await shows(ann, { phase: 'playing', toMove: [0], timer: { kind: 'turn' } });
  const inOrder = ann.snapshot.seats[0].playerId === ann.playerId ? [ann, bob] : [bob, ann];
  await markInTurn(roomId, inOrder, [0, 3, 1, 4, 2]);
  await cup.becomes({ status: 'finished', winners: [inOrder[0].playerId] });

  const casual = await startDuel(ann, bob, DUEL);
  await ann.ask('room:leave', casual);
  await shows(bob, { matchId: casual.matchId, result: { winner: 1, reason: 'left' } });
});

test('a game night plays an installed game, and skips its round once it is removed', async () => {
  const { url } = await arcadeWith(first);
  const [host, ann, bob] = await players(url, 'Host', 'Ann', 'Bob');
  const { id } = await call(
    url,
    'POST nights',
    { rounds: [DUEL, DUEL], introSeconds: 1, breakSeconds: 0 },
    host.token,
  );
  for (const { token } of [ann, bob]) await call(url, `POST nights/${id}/entrants`, {}, token);
  await call(url, `POST nights/${id}/start`, {}, host.token);
  for (const client of [ann, bob]) {
    await client.ask('calls:watch', {});
    await expect.poll(() => client.all('calls').flat()).not.toEqual([]);
    await client.ask('room:join', { roomId: client.all('calls').flat()[0].roomId });
  }
  await shows(ann, { phase: 'playing' });
  await call(url, 'DELETE admin/games/noughts');
  await markInTurn(ann.snapshot.roomId, [ann, bob], [0, 3, 1, 4, 2]);
  await expect
    .poll(() => call(url, `GET nights/${id}`))
    .toMatchObject({ endedAt: expect.any(String), winners: [ann.playerId] });
});

test("in a night's duel, one who never moves is placed below one whose turn never came", async () => {
  const { url } = await arcadeWith(first);
  const [host, ann, bob] = await players(url, 'Host', 'Ann', 'Bob');
  const { id } = await call(url, 'POST nights', { rounds: [DUEL], introSeconds: 1 }, host.token);
  for (const { token } of [ann, bob]) await call(url, `POST nights/${id}/entrants`, {}, token);
  await call(url, `POST nights/${id}/start`, {}, host.token);
  for (const client of [ann, bob]) {
    await client.ask('calls:watch', {});
    await expect.poll(() => client.all('calls').flat()).not.toEqual([]);
    await client.ask('room:join', { roomId: client.all('calls').flat()[0].roomId });
  }
  await shows(ann, { phase: 'playing' });
  const [silent, waiting] = ann.snapshot.seats.map(({ playerId }) => playerId);
  await call(url, `POST nights/${id}/hurry`, {}, host.token);
  await expect
    .poll(async () => (await call(url, `GET nights/${id}`)).rounds[0].results)
    .toMatchObject([
      { playerId: waiting, place: 1 },
      { playerId: silent, place: 2 },
    ]);
});

test('the SDK plays a real-time game that it has never heard of, whose score is verified, and which a backup carries', async () => {
  const arcade = await arcadeWith(stars);
  const { url } = arcade;
  const connection = new Connection<AnyGame>({ url, token: (await signUp(url, 'Ann')).token });
  onTestFinished(() => connection.close());
  const errors = [];
  connection.errors.add((error) => errors.push(error));
  const { room } = must(await connection.create('stars'));
  room.input(['left']);
  const { result, matchId } = await room.until(({ phase }) => phase === 'over');
  expect([result.reason, errors]).toEqual(['finished', []]);
  const board = async (at) => (await call(at, 'GET leaderboards/stars')).entries;
  await expect
    .poll(() => board(url))
    .toMatchObject([{ name: 'Ann', score: result.scores[0], verified: true }]);
  expect((await getJson(`${url}api/events.json`)).games.stars.view.properties).toHaveProperty('secondsLeft');

  const source = ON_POSTGRES ? arcade.flags.slice(0, 2) : ['--data-dir', arcade.dataDir];
  const [file, restored] = [join(parent, 'arcade.backup'), join(parent, 'restored')];
  expect(await runCommand(['backup', file, ...source])).toMatchObject({ code: 0 });
  expect(await runCommand(['restore', file, '--data-dir', restored])).toMatchObject({ code: 0 });
  const copy = await arcadeForTest('--data-dir', restored, '--database-url', '');
  const [bob] = await players(copy.url, 'Bob');
  expect(await bob.ask('room:create', { game: 'stars' })).toMatchObject({ ok: true });
  expect(await verify(copy.url, matchId, '--game', stars.path)).toMatchObject({ code: 0 });
});

test('the runner plays an installed game, and asks its bot only on its turn', async () => {
  const { url } = await arcadeWith(first);
  const bot = join(parent, 'bot.py');
  writeFileSync(
    bot,
    `import json, sys
for line in sys.stdin:
    snapshot = json.loads(line)
    assert snapshot["toMove"] == [snapshot["seat"]]
    print(json.dumps({"type": "mark", "cell": snapshot["view"]["cells"].index(None)}))`,
  );
  const run = (name, ...flags) =>
    runCommand(['bot', '--server', url, '--name', name, ...flags, '--', 'python3', bot], '', {
      XDG_CONFIG_HOME: parent,
    });
  for (const { code, stdout } of await Promise.all(
    ['One', 'Two'].map((name) => run(name, '--game', 'noughts', '--quick-match')),
  ))
    expect([code, stdout]).toEqual([0, expect.stringMatching(/Match over\. .* wins/)]);
  expect((await run('One', '--game', 'chess')).stderr).toMatch(/no game "chess"\. It has: rps, .*noughts/);
});

test('a pupil hands a game in, and only the host can play it before it is approved', async () => {
  const { url } = await arcadeWith();
  const [pupil, teacher] = await players(url, 'Pupil', 'Teacher');
  const handIn = (bytes) => upload(url, bytes, 'players/me/games', pupil.token);
  const own = async () => (await call(url, 'GET players/me/games', undefined, pupil.token)).submissions;
  const waiting = async () => (await call(url, 'GET admin/games')).waiting;
  expect(await handIn(first.bytes.subarray(0, 99))).toMatchObject(coded('invalid_file'));
  const handedIn = await handIn(first.bytes);
  const [seen] = await waiting();
  expect(seen).toMatchObject({ id: 'noughts', author: { name: 'Pupil' } });
  expect(
    JSON.stringify([handedIn, await call(url, 'GET players/me/data', undefined, pupil.token)]),
  ).not.toContain(seen.submission);
  expect(await pupil.ask('room:create', { game: 'noughts' })).toMatchObject(coded('invalid_request'));
  expect(await pupil.ask('game:try', { submission: seen.package })).toMatchObject(coded('game_not_found'));
  const { roomId } = await teacher.ask('game:try', { submission: seen.submission });
  await teacher.act(roomId, mark(4));
  await shows(teacher, {
    visibility: 'unlisted',
    counts: false,
    view: { cells: expect.arrayContaining([0, 1]) },
  });

  // What the host approves must be what the host has tried.
  await handIn(second.bytes);
  expect(await call(url, `POST admin/submissions/${seen.submission}/approve`)).toMatchObject(
    coded('game_not_found'),
  );
  await call(url, `POST admin/submissions/${(await waiting())[0].submission}/decline`, {
    note: 'Seat 0 must begin.',
  });
  expect(await own()).toMatchObject([{ status: 'declined', note: 'Seat 0 must begin.' }]);
  await handIn(first.bytes);
  await call(url, `POST admin/submissions/${(await waiting())[0].submission}/approve`);
  expect(await own()).toMatchObject([{ status: 'approved' }]);
  expect(await pupil.ask('room:create', { game: 'noughts' })).toMatchObject({ ok: true });

  await handIn(altered(first.bytes, (file) => (file.manifest.id = 'other')));
  await call(url, `PUT admin/players/${pupil.playerId}/ban`);
  expect(await waiting()).toEqual([]);
});

test.skipIf(ON_POSTGRES)('a runner that is too old for a game says so before it takes a seat', async () => {
  const arcade = await arcadeWith(first);
  const [ann] = await players(arcade.url, 'Ann');
  const { roomId } = await ann.ask('room:create', DUEL);
  const database = new Database(join(arcade.dataDir, 'fairground.db'), { timeout: 5000 });
  database.exec('update packages set api = 2');
  database.close();
  for (const flags of [
    ['--room', roomId],
    ['--game', 'noughts'],
  ]) {
    const ran = await runCommand(['bot', '--server', arcade.url, ...flags, '--', 'cat'], '', {
      XDG_CONFIG_HOME: parent,
    });
    expect([ran.code, ran.stderr]).toEqual([1, expect.stringMatching(/too old|newer Fairground/)]);
  }
  expect(ann.all('snapshot').map(({ seats }) => seats.length)).not.toContain(2);
  expect((await call(arcade.url, 'GET rooms')).total).toBe(1);
});
