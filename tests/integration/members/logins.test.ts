import { hashText, LIMITS } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { call } from '../../support/admin.ts';
import { arcadeForFile } from '../../support/arcades.ts';
import { runCommand } from '../../support/command.ts';
import { players, winDuel } from '../../support/play.ts';
import { AS_HOST, coded, connectAs, fetchText, newMember, signIn } from '../../support/school.ts';
import { signUp } from '../../support/wire-client.ts';

const arcade = await arcadeForFile(...AS_HOST);
const { url } = arcade;
const me = (token) => call(url, 'GET players/me', undefined, token);

async function withLogin(username: string, password = 'a long password') {
  const { token, player } = await signUp(url, 'Somebody');
  expect(await call(url, 'PUT players/me/login', { username, password }, token)).toMatchObject({
    status: 200,
  });
  return { token, player, username, password };
}

test('a guest who adds a login keeps their history, and signs in however the username is typed', async () => {
  const [ann, bo] = await players(url, 'Ann', 'Bo');
  const matchId = await winDuel(ann, bo);
  const login = { username: ' Ånn.L ', password: 'Correct Horse' };
  expect(await call(url, 'PUT players/me/login', login, ann.token)).toMatchObject({
    login: { username: 'ånn.l' },
  });
  for (const username of ['ÅNN.L', 'a\u030Ann. l\t'])
    expect(await signIn(url, { ...login, username })).toMatchObject({
      status: 201,
      player: { id: ann.playerId },
    });
  expect(await signIn(url, { ...login, password: 'correct horse' })).toMatchObject(coded('invalid_login'));
  expect(await fetchText(url, `players/${ann.playerId}/matches`)).toContain(matchId);
  expect(await call(url, 'PUT players/me/login', login, bo.token)).toMatchObject(coded('username_taken'));
  expect((await call(url, 'GET players/me/login', undefined, bo.token)).login).toBeNull();
});

test.each([
  [{ username: 'a', password: 'long enough' }, /at least 2/],
  [{ username: '<b>', password: 'long enough' }, /letters, digits/],
  [{ username: 'short', password: 'short' }, /at least 8/],
  [{ username: 'repeated', password: 'REPEATED' }, /not be the username/],
  [{ username: 'long', password: 'x'.repeat(LIMITS.passwordLength + 1) }, /up to 200/],
])('the login %j is refused with its cause', async (login, message) => {
  const { token } = await signUp(url, 'Guest');
  expect(await call(url, 'PUT players/me/login', login, token)).toMatchObject({
    error: { code: 'invalid_request', message: expect.stringMatching(message) },
  });
});

test('a wrong password and an unknown username get the same answer', async () => {
  const { username } = await withLogin('known');
  const wrong = await signIn(url, { username, password: 'not the password' });
  expect(wrong).toMatchObject({ status: 401, ...coded('invalid_login') });
  expect(await signIn(url, { username: 'unknown', password: 'not the password' })).toEqual(wrong);
});

test('a pupil signs in while a neighbour at the same address guesses at their password', async () => {
  const card = await call(url, 'POST admin/players', { name: 'Victim' });
  for (let guess = 0; guess <= LIMITS.wrongPasswords; guess++)
    expect(await signIn(url, { ...card, password: `guess ${guess}` })).toMatchObject(coded('invalid_login'));
  const typed = card.password.replaceAll('-', ' ').toUpperCase();
  expect(await signIn(url, { ...card, password: typed })).toMatchObject({ status: 201 });
});

test('a password is changed only with the old one, and that ends the other sessions and their sockets', async () => {
  const own = await withLogin('changer');
  const phone = await connectAs(url, own);
  const next = { username: 'changer', password: 'another password' };
  for (const currentPassword of [undefined, 'wrong'])
    expect(await call(url, 'PUT players/me/login', { ...next, currentPassword }, own.token)).toMatchObject(
      coded('wrong_password'),
    );
  await call(url, 'PUT players/me/login', { ...next, currentPassword: own.password }, own.token);
  await expect.poll(() => phone.socket.connected).toBe(false);
  expect([(await me(own.token)).status, (await me(phone.token)).status]).toEqual([200, 401]);
  expect([(await signIn(url, own)).status, (await signIn(url, next)).status]).toEqual([401, 201]);
});

test("a player sees and ends their own sessions, and nobody else's", async () => {
  const own = await withLogin('traveller');
  const lab = await signIn(url, own, { temporary: true });
  const home = await signIn(url, own);
  const { sessions } = await call(url, 'GET players/me/sessions', undefined, own.token);
  expect(sessions.map(({ current }) => current).sort()).toEqual([false, false, true]);
  const temporary = sessions.find(({ expiresAt }) => expiresAt);
  expect(Date.parse(temporary.expiresAt) - Date.parse(temporary.createdAt)).toBe(LIMITS.temporarySessionMs);

  const path = `DELETE players/me/sessions/${temporary.id}`;
  expect(await call(url, path, undefined, (await signUp(url, 'Other')).token)).toMatchObject(
    coded('not_found'),
  );
  await call(url, path, undefined, own.token);
  await call(url, 'POST sessions/end', { tokenHash: hashText(own.token) }, '');
  expect(await Promise.all([lab, own, home].map(async ({ token }) => (await me(token)).status))).toEqual([
    401, 401, 200,
  ]);
});

test('the cookie renews a session only with its marker, and opens no other route', async () => {
  const { token } = await signUp(url, 'Kept');
  const put = await fetch(`${url}api/v1/players/me/cookie`, {
    method: 'PUT',
    headers: { authorization: `Bearer ${token}` },
  });
  const [session, marker] = put.headers.getSetCookie().filter((line) => /-(session|stay)-/.test(line));
  expect(session).toMatch(/HttpOnly/);
  const send = async (method, path, ...lines) => {
    const cookie = lines.map((line) => line.split(';')[0]).join('; ');
    return (await fetch(`${url}api/v1/${path}`, { method, headers: { cookie } })).json();
  };
  expect(await send('POST', 'sessions/renew', session, marker)).toMatchObject({ token });
  expect(await send('POST', 'sessions/renew', session)).toMatchObject(coded('token_required'));
  expect(await send('GET', 'players/me', session, marker)).toMatchObject(coded('token_required'));
});

test('a player downloads their data, which holds no secret, and erases it with their password', async () => {
  const card = await newMember(url, 'Leaver');
  const [bo] = await players(url, 'Bo');
  const matchId = await winDuel(await connectAs(url, card), bo);
  const data = await fetchText(url, 'players/me/data', card.token);
  expect(JSON.parse(data)).toMatchObject({ player: { name: 'Leaver' } });
  for (const text of [matchId, card.username]) expect(data).toContain(text);
  for (const secret of ['scrypt', card.token, hashText(card.token)]) expect(data).not.toContain(secret);

  expect(await call(url, 'DELETE players/me', {}, card.token)).toMatchObject(coded('wrong_password'));
  expect(await call(url, 'DELETE players/me', { password: card.password }, card.token)).toEqual({
    status: 200,
  });
  expect(await signIn(url, card)).toMatchObject(coded('invalid_login'));
  expect(await fetchText(url, `matches/${matchId}`)).not.toContain('Leaver');
  await withLogin(card.username);
});

test('a text client signs in, plays as that player, and leaves no session behind', async () => {
  const card = await newMember(url, 'Typist');
  const play = (password) =>
    runCommand(['rps', '--server', url, '--username', card.username], 'rock\nq\n', {
      FAIRGROUND_PASSWORD: password,
    });
  expect(await play('wrong')).toMatchObject({ code: 1, stderr: expect.stringContaining('do not match') });
  expect(await play(card.password)).toMatchObject({ code: 0, stdout: expect.stringContaining('Typist') });
  expect((await call(url, `GET players/${card.playerId}/matches`)).matches).toHaveLength(1);
  expect((await call(url, 'GET players/me/sessions', undefined, card.token)).sessions).toHaveLength(1);
  expect(arcade.output).not.toContain(card.password);
});
