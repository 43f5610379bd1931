import { Api, Replay } from '@fairground/sdk';
import { expect, test } from 'vitest';
import { call } from '../../support/admin.ts';
import { arcadeForFile } from '../../support/arcades.ts';
import { connectBot, inMinutes, playAttempt, readCsv, setChallenge } from '../../support/challenges.ts';
import { must } from '../../support/must.ts';
import { AS_HOST, coded, fetchText, newGroup, newOrganiser, signIn } from '../../support/school.ts';
import { WireClient } from '../../support/wire-client.ts';

const { url } = await arcadeForFile(...AS_HOST, '--no-rate-limit');
const teacher = await newOrganiser(url, 'Teacher');
const get = (path, token = '') => call(url, `GET ${path}`, undefined, token);
const command = (id, name, token = teacher.token) =>
  call(url, `POST challenges/${id}/${name}`, undefined, token);
const throwing = (move) => () => ({ action: { type: 'throw', move } });
const ANSWERS = {
  rps: throwing('rock'),
  vending: () => ({ action: { type: 'guess', number: 5 } }),
  dragon: () => ({}),
};

test.each(Object.entries(ANSWERS))(
  "until the deadline, nothing reveals a seed or another's replay of %s",
  async (game, answer) => {
    const { id } = await setChallenge(url, teacher.token, { game, matches: 1 });
    const [ada, bob] = [await connectBot(url, 'Ada'), await connectBot(url, 'Bob')];
    const shown = [];
    const { marks } = await playAttempt(ada, id, (next) => shown.push(next) && answer());
    const [{ matchId }] = marks;
    const match = ['', '/replay', '/replay/0', '/ratings'].map((part) => `matches/${matchId}${part}`);
    for (const path of [...match, `challenges/${id}/entrants/${ada.playerId}`])
      for (const token of ['', bob.token])
        expect(await get(path, token)).toMatchObject(coded('before_deadline'));
    for (const token of [ada.token, teacher.token]) {
      expect(await get(match[0], token)).toMatchObject(coded('before_deadline'));
      const { replay } = must(await Replay.open(new Api(url, token), matchId));
      const segments = await Promise.all(replay.index.segments.map((_, at) => replay.segment(at)));
      expect(segments.flatMap((segment) => must(segment).moments).at(-1).snapshot.phase).toBe('over');
      const own = ['', '/marks', '/standings.csv', `/entrants/${ada.playerId}`].map(
        (part) => `challenges/${id}${part}`,
      );
      shown.push(
        segments,
        await Promise.all([...own, 'contests', 'players/me/data'].map((path) => fetchText(url, path, token))),
      );
    }
    const lists = [
      'highlights',
      'rooms',
      `leaderboards/${game}?players=bots`,
      `players/${ada.playerId}/matches`,
    ];
    const listed = async () => (await Promise.all(lists.map((path) => fetchText(url, path)))).join();
    expect(await listed()).not.toContain(matchId);

    const { seeds, entrants } = await command(id, 'close');
    const record = await get(match[0]);
    expect([[record.seed], entrants[0].bestMatchId]).toEqual([seeds, matchId]);
    for (const secret of [record.seed, record.layoutSeed])
      expect(JSON.stringify(shown)).not.toContain(secret);
    expect(await listed()).not.toContain(matchId);
  },
);

test('the best attempt counts, and one too many is refused before it starts', async () => {
  const { id } = await setChallenge(url, teacher.token, { game: 'rps', matches: 1, attempts: 3 });
  const ada = await connectBot(url, 'Ada');
  const scores = [];
  for (const move of ['rock', 'paper', 'scissors'])
    scores.push((await playAttempt(ada, id, throwing(move))).marks[0].score);
  expect(new Set(scores).size).toBeGreaterThan(1);
  expect(await ada.ask('attempt:start', { challengeId: id })).toMatchObject(coded('no_attempts_left'));
  expect((await get(`challenges/${id}`)).entrants).toMatchObject([
    { name: 'Ada', score: Math.max(...scores), attempts: 3 },
  ]);
});

test('a move cannot be taken back by starting again, and an attempt has one runner', async () => {
  const { id } = await setChallenge(url, teacher.token, { game: 'rps', matches: 1 });
  const first = await connectBot(url, 'Ada');
  await playAttempt(first, id, throwing('rock'), 60);
  const second = await WireClient.connect(url, { token: first.token });
  const { attempt, marks } = await playAttempt(second, id, throwing('paper'));
  expect(await first.ask('attempt:step', { match: 0, step: 60, ...throwing('rock')() })).toMatchObject(
    coded('wrong_phase'),
  );
  await command(id, 'close');
  const { log } = await get(`matches/${marks[0].matchId}`);
  const moves = log.filter(({ seat, action }) => action && seat === 0).map(({ action }) => action.move);
  expect([attempt, moves]).toEqual([1, [...Array(60).fill('rock'), ...Array(40).fill('paper')]]);
});

test('an attempt that began in time is finished, a later one is refused, and one pupil can have longer', async () => {
  const [ada, bob, cy] = await Promise.all(['Ada', 'Bob', 'Cy'].map((name) => connectBot(url, name)));
  const { id } = await setChallenge(url, teacher.token);
  const move = (path, closesAt, token = teacher.token) =>
    call(url, `PUT challenges/${id}/${path}deadline`, { closesAt }, token);
  await playAttempt(ada, id, undefined, 5);
  expect(await move(`entrants/${cy.playerId}/`, inMinutes(90), cy.token)).toMatchObject(
    coded('not_organiser'),
  );
  await move(`entrants/${cy.playerId}/`, inMinutes(90));
  const { closesAt } = await move('', inMinutes(0.04));
  await expect.poll(() => Date.now()).toBeGreaterThan(Date.parse(closesAt));

  expect(await bob.ask('attempt:start', { challengeId: id })).toMatchObject(coded('deadline_passed'));
  const own = await Promise.all(
    [ada, bob, cy].map(({ token }) => get(`challenges/${id}/entrants/me`, token)),
  );
  expect(own.map(({ isInTime }) => isInTime)).toEqual([true, false, true]);
  expect((await playAttempt(ada, id)).marks).toHaveLength(2);
  expect((await playAttempt(cy, id)).marks).toHaveLength(2);
  expect(await get(`challenges/${id}`)).toMatchObject({ endedAt: null, seeds: null });
  await move(`entrants/${cy.playerId}/`, inMinutes(0.04));
  await expect
    .poll(() => get(`challenges/${id}`))
    .toMatchObject({ seeds: expect.any(Array), entrantCount: 2 });
  expect(await move('', inMinutes(5))).toMatchObject(coded('wrong_phase'));
});

test("a group's CSV has a row for every member, under real names that only its organisers get", async () => {
  const group = await newGroup(url, '9B', ['Zoë Adams', 'Cy Young', '=Bob Brown'], teacher.token);
  const zoe = await signIn(url, group.cards[0]);
  expect(
    await call(url, 'POST challenges', { game: 'rps', closesAt: inMinutes(5), group: group.id }, zoe.token),
  ).toMatchObject(coded('not_organiser'));
  const { id } = await setChallenge(url, teacher.token, {
    game: 'rps',
    matches: 2,
    attempts: 2,
    group: group.id,
  });
  const outsider = await connectBot(url, 'Outsider');
  expect(await outsider.ask('attempt:start', { challengeId: id })).toMatchObject(coded('not_in_group'));
  // Attempts belong to the person, whatever their bots are called.
  const { marks } = await playAttempt(await connectBot(url, 'One', zoe.token), id, throwing('rock'));
  await playAttempt(await connectBot(url, 'Two', zoe.token), id, () => ({ failure: 'It crashed.' }));
  const third = await connectBot(url, 'Three', zoe.token);
  expect(await third.ask('attempt:start', { challengeId: id })).toMatchObject(coded('no_attempts_left'));

  const csv = (token) => fetchText(url, `challenges/${id}/standings.csv`, token);
  expect(readCsv(await csv(teacher.token))).toMatchObject([
    { real_name: "'=Bob Brown", score: '', attempts: '0' },
    { real_name: 'Cy Young', score: '', attempts: '0' },
    {
      real_name: 'Zoë Adams',
      score: String((marks[0].score + marks[1].score) / 2),
      attempts: '2',
      matches_played: '2',
    },
  ]);
  expect((await get(`groups/${group.id}`, teacher.token)).members).toMatchObject([
    { lastPlayedAt: null },
    { lastPlayedAt: null },
    { realName: 'Zoë Adams', lastPlayedAt: expect.any(String) },
  ]);
  const other = await newOrganiser(url, 'Other');
  for (const token of [zoe.token, other.token, outsider.token]) {
    expect(await csv(token)).not.toMatch(/Adams|Young|real_name/);
    expect(await get(`challenges/${id}/marks`, token)).toMatchObject(coded('not_organiser'));
  }
  expect((await get(`matches/${marks[0].matchId}/replay`, zoe.token)).status).toBe(200);

  // A pupil who moves to the teacher's other class keeps her name on her mark.
  const next = await newGroup(url, '9C', ['Di Old'], teacher.token);
  await call(
    url,
    `POST groups/${group.id}/members/${zoe.player.id}/move`,
    { groupId: next.id },
    teacher.token,
  );
  expect(readCsv(await csv(teacher.token)).map((row) => row.real_name)).toEqual([
    "'=Bob Brown",
    'Cy Young',
    'Zoë Adams',
  ]);
});

test("a member is shown their group's unlisted challenge, and a new card ends the old one's bot key", async () => {
  const group = await newGroup(url, '8A', ['Ed First'], teacher.token);
  const ed = await signIn(url, group.cards[0]);
  const { id } = await setChallenge(url, teacher.token, { group: group.id, visibility: 'unlisted' });
  expect((await get('contests?whose=mine', ed.token)).contests).toMatchObject([{ id }]);
  const { key } = await call(url, 'POST players/me/bot-key', undefined, ed.token);
  await call(url, `POST admin/players/${ed.player.id}/password`);
  expect(await call(url, 'POST bots', { name: 'Late' }, key)).toMatchObject(coded('invalid_bot_key'));
});

test('a ban hides a mark until it is lifted, and erasing takes the attempts', async () => {
  const { id } = await setChallenge(url, teacher.token);
  const [ada, bob] = [await connectBot(url, 'Ada'), await connectBot(url, 'Bob')];
  const { marks } = await playAttempt(bob, id, () => ({ failure: 'C:/Users/bob/bot.py' }));
  await playAttempt(ada, id);
  const names = async () => (await get(`challenges/${id}`)).entrants.map(({ name }) => name);
  await call(url, `PUT admin/players/${ada.playerId}/ban`);
  await call(url, `DELETE admin/players/${bob.playerId}`);
  expect(await names()).toEqual([]);
  expect(await get(`matches/${marks[0].matchId}`)).toMatchObject(coded('before_deadline'));
  expect((await get(`challenges/${id}/entrants/${bob.playerId}`, teacher.token)).attempts).toEqual([]);
  await command(id, 'close');
  await call(url, `DELETE admin/players/${ada.playerId}/ban`);
  await call(url, `PATCH admin/players/${ada.playerId}`, { name: 'Adele' });
  expect(await names()).toEqual(['Adele']);
});

test.each([
  [{ closesAt: '2001-01-01T00:00:00Z' }, 'invalid_request', /future/],
  [{ closesAt: inMinutes(60 * 24 * 300) }, 'invalid_request', /200 days/],
  [{ closesAt: 'Friday' }, 'invalid_request', /closesAt.*zone/],
  [{ matches: 101 }, 'invalid_request', /matches/],
  [{ game: 'chess' }, 'invalid_request', /game: must be one of/],
  [{ game: 'rps', options: { opponent: 'player' } }, 'invalid_options', /needs 2 players/],
])('a challenge with %j is refused, with the cause', async (fields, code, cause) => {
  const made = await call(
    url,
    'POST challenges',
    { game: 'disks', closesAt: inMinutes(5), ...fields },
    teacher.token,
  );
  expect(made.error).toEqual({ code, message: expect.stringMatching(cause) });
});

test('a cancelled challenge stops its attempts, and keeps its seeds', async () => {
  const { id } = await setChallenge(url, teacher.token, { game: 'rps' });
  const ada = await connectBot(url, 'Ada');
  await playAttempt(ada, id, throwing('rock'), 3);
  expect(await command(id, 'cancel')).toMatchObject({ endedAt: expect.any(String), seeds: null });
  expect((await ada.ask('attempt:step', { match: 0, step: 3, ...throwing('rock')() })).ok).toBe(false);
  expect(await ada.ask('attempt:start', { challengeId: id })).toMatchObject(coded('entries_closed'));
});
