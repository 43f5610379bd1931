import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { call } from '../../support/admin.ts';
import { arcadeForTest, getJson } from '../../support/arcades.ts';
import { always, recordsIn, startBot } from '../../support/bots.ts';
import { folderForFile } from '../../support/folder.ts';
import { AS_HOST, coded, connectAs, newMember, signIn } from '../../support/school.ts';
import { signUp, WireClient } from '../../support/wire-client.ts';

const [home, school] = [folderForFile(), folderForFile()];

function sayOnLine({ linePort }, lines: string) {
  const socket = connect(linePort, '127.0.0.1');
  socket.write(lines);
  return text(socket);
}

test('settings are in force at once, outlast a restart, and give way to a flag', async () => {
  const arcade = await arcadeForTest(...AS_HOST);
  const { url } = arcade;
  const change = (settings) => call(url, 'PATCH admin/settings', settings);
  const ann = await WireClient.player(url, 'Ann');
  for (const wrong of [{ disabledGames: ['chess'] }, { colour: 'red' }, { name: ' ' }])
    expect(await change(wrong)).toMatchObject(coded('invalid_request'));
  await change({ name: 'Hill School', welcome: 'Be kind.', disabledGames: ['vending', 'rps'] });
  expect(await getJson(`${url}api/v1/server`)).toMatchObject({
    name: 'Hill School',
    welcome: 'Be kind.',
    games: ['disks', 'asteroids', 'dragon'],
  });
  for (const event of ['room:create', 'room:quick'])
    expect(await ann.ask(event, { game: 'vending' })).toMatchObject(coded('game_disabled'));
  expect(await call(url, 'POST tournaments', { game: 'rps', format: 'knockout' }, ann.token)).toMatchObject(
    coded('game_disabled'),
  );
  expect(await sayOnLine(arcade, 'Bo\nrock\n\n')).toContain('switched off');

  await change({ joinCode: 'blue otter' });
  await expect.poll(() => ann.socket.connected).toBe(false);
  expect(await getJson(`${url}api/v1/rooms`)).toMatchObject(coded('join_code_required'));
  await WireClient.connect(url, { token: ann.token, joinCode: 'Blue Otter' });
  expect(JSON.stringify(await call(url, 'GET admin/audit')) + arcade.output).not.toContain('otter');

  await arcade.kill();
  await arcade.restart({ FAIRGROUND_JOIN_CODE: 'red fox' });
  const settings = await call(url, 'GET admin/settings');
  expect(settings).toMatchObject({ name: 'Hill School', joinCode: 'red fox', setByFlag: ['joinCode'] });
  expect(await change({ joinCode: null })).toMatchObject(coded('set_by_flag'));
});

test('members only puts guests out by every way in, and there a ban holds', async () => {
  const arcade = await arcadeForTest(...AS_HOST);
  const { url } = arcade;
  const card = await newMember(url, 'Member');
  const member = await connectAs(url, card);
  const { key } = await call(url, 'POST players/me/bot-key', undefined, card.token);
  const [guest, watcher] = [await WireClient.player(url, 'Guest'), await WireClient.connect(url)];
  const guestKey = (await call(url, 'POST players/me/bot-key', undefined, guest.token)).key;
  const { code } = await call(url, 'POST players/me/transfers', undefined, guest.token);
  const line = connect(arcade.linePort, '127.0.0.1');
  line.write('Lena\nrock\n');
  await expect.poll(async () => (await getJson(`${url}api/v1/rooms`)).rooms.length).toBe(1);

  await call(url, 'PATCH admin/settings', { membersOnly: true });
  await text(line);
  await expect
    .poll(() => [guest, watcher, member].map(({ socket }) => socket.connected))
    .toEqual([false, false, true]);
  expect(await call(url, 'POST players', { name: 'New' }, card.token)).toMatchObject(coded('login_required'));
  expect(await call(url, 'POST bots', { name: 'Bot' }, guestKey)).toMatchObject(coded('login_required'));
  const moved = await call(url, 'POST transfers/claim', { code }, '');
  expect(await call(url, 'GET rooms', undefined, moved.token)).not.toMatchObject({ status: 200 });
  for (const first of ['Lena', `Lena#${guestKey}`])
    expect(await sayOnLine(arcade, `${first}\n\n`)).toContain('for its members');
  expect(await sayOnLine(arcade, `Lena#${key}\n\n`)).toBe('Hello, Lena\nBye Lena\n');

  const bot = await WireClient.connect(url, {
    token: (await call(url, 'POST bots', { name: 'Bot' }, key)).token,
  });
  await call(url, `PUT admin/players/${card.playerId}/ban`);
  await expect.poll(() => [member.socket.connected, bot.socket.connected]).toEqual([false, false]);
  expect(await signIn(url, card)).toMatchObject(coded('banned'));
  expect(await call(url, 'POST bots', { name: 'Another' }, key)).toMatchObject(coded('banned'));
  expect(await sayOnLine(arcade, `Lena#${key}\n\n`)).not.toContain('Hello');
  expect(arcade.output).not.toContain(key);
});

test("a projector's key watches without the join code, until it is replaced", async () => {
  const { url } = await arcadeForTest(...AS_HOST, '--members-only', '--join-code', 'blue otter');
  const { screenKey } = await call(url, 'POST admin/screen-key');
  const screen = await WireClient.connect(url, { token: screenKey });
  expect(await screen.ask('hall:watch')).toEqual({ ok: true });
  await call(url, 'POST admin/screen-key');
  await expect.poll(() => screen.socket.connected).toBe(false);
  expect(await call(url, 'GET rooms', undefined, screenKey)).toMatchObject(coded('invalid_token'));
});

test('with a key, a bot is one player at home and at school, until the key is revoked', async () => {
  const { url } = await arcadeForTest(...AS_HOST);
  const { token } = await signUp(url, 'Author');
  const newKey = async () => (await call(url, 'POST players/me/bot-key', undefined, token)).key;
  const run = (folder, ...flags) =>
    startBot(url, folder, ['--name', 'Rocky', '--throws', '1', ...flags], always('rock')).exit();
  const keyless = await run(home);
  const key = await newKey();
  const runs = [keyless, await run(home, '--key', key), await run(school, '--key', key)];
  const { bots } = await call(url, 'GET players/me/bots', undefined, token);
  expect(bots).toMatchObject([{ name: 'Rocky', bot: true }]);
  const played = await recordsIn(url, runs.map(({ stdout }) => stdout).join(''));
  expect((await call(url, `GET players/${bots[0].id}/matches`)).matches).toHaveLength(played.length);
  expect(played).toHaveLength(3);

  const running = await WireClient.connect(url, {
    token: (await call(url, 'POST bots', { name: 'rocky' }, key)).token,
  });
  await call(url, 'DELETE players/me/bot-key', undefined, token);
  await expect.poll(() => running.socket.connected).toBe(false);
  expect(await run(school, '--key', key)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('revoked'),
  });
  expect((await call(url, 'POST bots', { name: 'Rocky' }, await newKey())).player.id).toBe(bots[0].id);
});
