import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { call } from '../../support/admin.ts';
import { arcadeForFile } from '../../support/arcades.ts';
import { players, winDuel } from '../../support/play.ts';
import {
  AS_HOST,
  coded,
  connectAs,
  fetchText,
  newGroup,
  newOrganiser,
  sendRoster,
  signIn,
} from '../../support/school.ts';

const arcade = await arcadeForFile(...AS_HOST, '--log-level', 'debug');
const { url } = arcade;
const teacher = await newOrganiser(url, 'Teacher');
const teach = (route, body?) => call(url, route, body, teacher.token);
const classOf = (...names) => newGroup(url, '7B', names, teacher.token);
const realNamesIn = async (id) => (await teach(`GET groups/${id}`)).members.map(({ realName }) => realName);

test('a pupil signs in from a card, plays, signs out, and finds the same rating and history on a phone', async () => {
  const { id, cards } = await classOf('Quentin Xanthopoulos', '=Wilhelmina Zabrowski');
  const [first, second] = cards;
  const [lab, rival] = [await connectAs(url, first), await connectAs(url, second)];
  const matchId = await winDuel(lab, rival);
  const seen = async (token) => {
    const { player } = await call(url, 'GET players/me', undefined, token);
    return Promise.all(['', '/matches'].map((page) => fetchText(url, `players/${player.id}${page}`, token)));
  };
  const atSchool = await seen(lab.token);
  expect(atSchool).toEqual([expect.stringContaining('"rating"'), expect.stringContaining(matchId)]);
  await call(url, 'DELETE players/me/token', undefined, lab.token);
  expect(await call(url, 'GET players/me', undefined, lab.token)).toMatchObject(coded('invalid_token'));
  const phone = await signIn(url, first);
  expect(await seen(phone.token)).toEqual(atSchool);

  const sheet = parse(await fetchText(url, `groups/${id}/results.csv`, teacher.token), {
    columns: true,
    bom: true,
  });
  expect(sheet).toMatchObject([
    { real_name: "'=Wilhelmina Zabrowski", rps_matches: '1' },
    { real_name: 'Quentin Xanthopoulos', username: first.username, rps_matches: '1' },
  ]);

  const paths = ['', '/replay', '/replay/0', '/ratings'].map((page) => `matches/${matchId}${page}`);
  const open = await Promise.all(
    [...paths, 'rooms', 'leaderboards/rps', 'highlights'].map((path) => fetchText(url, path)),
  );
  const log = JSON.stringify(await call(url, 'GET admin/audit'));
  const everything = [...open, ...atSchool, JSON.stringify(rival.received), log, arcade.output].join();
  for (const secret of ['Xanthopoulos', 'Zabrowski', first.password, first.username, phone.token])
    expect(everything).not.toContain(secret);
});

test('a roster that is sent again, even twice at once, adds only its newcomers, and keeps namesakes apart', async () => {
  const { id } = await teach('POST groups', { name: '8A' });
  const send = (roster, path = 'roster') => sendRoster(url, `groups/${id}/${path}`, roster, teacher.token);
  const roster = 'Name\nSam Lee\nSam Lee\nÅsa Öst';
  expect((await send(roster, 'roster/preview')).members.map(({ hasNamesake }) => hasNamesake)).toEqual([
    true,
    true,
    false,
  ]);
  expect(await realNamesIn(id)).toEqual([]);
  const cards = (await Promise.all([send(roster), send(roster)])).flatMap(({ members }) => members);
  expect(new Set(cards.map(({ username }) => username)).size).toBe(3);
  const again = await send('Surname;Forename\r\nÖST;ÅSA\r\nLee;Sam\r\nLee;Sam\r\nNew;Nia\r\n');
  expect(again).toMatchObject({ status: 201, members: [{ realName: 'Nia New' }], existing: [{}, {}, {}] });
  expect(await send('Name,Class\nGood One,8A\n,8A')).toMatchObject({
    error: { code: 'invalid_file', message: expect.stringContaining('Row 3') },
  });
  expect(await realNamesIn(id)).toEqual(['Åsa Öst', 'Nia New', 'Sam Lee', 'Sam Lee']);
});

test('an organiser resets, corrects, moves and removes members, and the log says who did', async () => {
  const { id, cards } = await classOf('Ann A', 'Bo B', 'Cy C');
  const [ann, bo, cy] = cards;
  const signedIn = await connectAs(url, ann);
  const { members } = await teach(`POST groups/${id}/cards`, { playerIds: [ann.playerId] });
  await expect.poll(() => signedIn.socket.connected).toBe(false);
  expect([(await signIn(url, ann)).status, (await signIn(url, members[0])).status]).toEqual([401, 201]);
  const unused = (await teach(`POST groups/${id}/cards`, {})).members;
  expect(unused.map(({ realName }) => realName)).toEqual(['Bo B', 'Cy C']);

  const [own, foreign] = [
    await teach('POST groups', { name: 'Club' }),
    await call(url, 'POST groups', { name: 'Staff' }),
  ];
  const move = (groupId) => teach(`POST groups/${id}/members/${bo.playerId}/move`, { groupId });
  expect(await move(foreign.id)).toMatchObject(coded('group_not_found'));
  await move(own.id);
  await teach(`PATCH groups/${id}/members/${ann.playerId}`, { realName: 'Anne A' });
  await teach(`DELETE groups/${id}/members/${cy.playerId}`);
  expect([await realNamesIn(id), await realNamesIn(own.id)]).toEqual([['Anne A'], ['Bo B']]);
  expect((await signIn(url, unused[1])).status).toBe(201);
  expect((await teach('GET groups')).groups.map(({ name }) => name)).not.toContain('Staff');
  expect((await call(url, 'GET admin/audit')).items[0]).toMatchObject({
    action: 'removeMember',
    subject: cy.name,
    actor: { id: teacher.playerId, name: 'Teacher' },
  });
  expect((await sendRoster(url, `groups/${id}/roster`, 'Ann A', teacher.token)).members).toEqual([]);
});

test("a member gets an earlier guest's matches and rating, and the guest's token ends", async () => {
  const [guest, rival] = await players(url, 'Dragonfly', 'Rival');
  const matchId = await winDuel(guest, rival);
  const before = await call(url, `GET players/${guest.playerId}`);
  const { id, cards } = await classOf('Dee D');
  const [{ playerId }] = cards;
  const { guests } = await teach(`GET groups/${id}/guests?search=dragon`);
  expect(guests).toMatchObject([{ id: guest.playerId, matches: 1 }]);
  const attach = (guestId) => teach(`POST groups/${id}/members/${playerId}/attach`, { guestId });
  expect(await attach(teacher.playerId)).toMatchObject(coded('cannot_attach'));
  await expect.poll(() => attach(guest.playerId)).toEqual({ status: 200 });
  expect(await fetchText(url, `players/${playerId}/matches`)).toContain(matchId);
  expect((await call(url, `GET players/${playerId}`)).ratings).toMatchObject(
    before.ratings.map(({ game, mode, score }) => ({ game, mode, score })),
  );
  expect(before.ratings).not.toEqual([]);
  expect(await call(url, 'GET players/me', undefined, guest.token)).toMatchObject(coded('invalid_token'));
  expect(await attach(rival.playerId)).toMatchObject(coded('cannot_attach'));
});

test('a leaderboard and a tournament can be narrowed to a group, for its members alone', async () => {
  const { id, cards } = await classOf('Eve E', 'Fay F');
  const [eve, fay] = [await connectAs(url, cards[0]), await connectAs(url, cards[1])];
  const [outsider] = await players(url, 'Outsider');
  await winDuel(outsider, eve);
  await winDuel(eve, fay);
  const mode = (await call(url, `GET players/${eve.playerId}`)).ratings[0].mode;
  const board = (token) => call(url, `GET leaderboards/rps?mode=${mode}&group=${id}`, undefined, token);
  expect((await board(fay.token)).entries.map(({ playerId }) => playerId)).toEqual([
    eve.playerId,
    fay.playerId,
  ]);
  expect(await board(outsider.token)).toMatchObject(coded('group_not_found'));

  const request = { game: 'rps', format: 'knockout', group: id, visibility: 'unlisted' };
  expect(await call(url, 'POST tournaments', request, outsider.token)).toMatchObject(
    coded('group_not_found'),
  );
  const cup = await teach('POST tournaments', request);
  const enter = ({ token }) => call(url, `POST tournaments/${cup.id}/entrants`, {}, token);
  expect(await enter(outsider)).toMatchObject(coded('not_in_group'));
  expect(await enter(eve)).toMatchObject({ entrantCount: 1, group: { id } });
  expect((await call(url, `GET tournaments?group=${id}`, undefined, fay.token)).tournaments).toMatchObject([
    { id: cup.id },
  ]);
});

test('an organiser who loses the role loses every group', async () => {
  const { token, playerId } = await newOrganiser(url, 'Supply');
  const { id } = await call(url, 'POST groups', { name: 'Cover' }, token);
  await call(url, `DELETE admin/players/${playerId}/organiser`);
  expect(await call(url, `GET groups/${id}`, undefined, token)).toMatchObject(coded('not_organiser'));
  await call(url, `PUT admin/groups/${id}/organisers/${teacher.playerId}`);
  expect(await teach(`GET groups/${id}`)).toMatchObject({ organisers: [{ name: 'Teacher' }] });
});

test('the log tells of a member who erases their own player, without their name', async () => {
  const { cards } = await newGroup(url, 'Leavers', ['Priya Gone'], teacher.token);
  const { token } = await signIn(url, cards[0]);
  await call(url, 'DELETE players/me', { password: cards[0].password }, token);
  const [entry] = (await call(url, 'GET admin/audit')).items;
  expect(entry).toMatchObject({
    action: 'eraseOwnMember',
    subject: 'Leavers',
    actor: { name: 'Erased player', username: null },
  });
});
