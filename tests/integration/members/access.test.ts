// Who may call each route and send each event. One that is missing from these tables fails the first test.
import { randomScene } from '@fairground/games/asteroids/scene/index.ts';
import { REQUESTS } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { ADMIN_TOKEN, call } from '../../support/admin.ts';
import { arcadeForFile, getJson } from '../../support/arcades.ts';
import { AS_HOST, newMember, newOrganiser } from '../../support/school.ts';
import { signUp, WireClient } from '../../support/wire-client.ts';

const { url } = await arcadeForFile(...AS_HOST, '--no-rate-limit');

/** In this order, so that nobody's call ends the token of a later caller. */
const CALLERS = [
  'nobody',
  'screen',
  'bot key',
  'bot',
  'guest',
  'member',
  'other organiser',
  'organiser',
  'admin',
];
const MEMBERS = ['member', 'other organiser', 'organiser'];
const but = (...names) => CALLERS.filter((name) => !names.includes(name));

/** For each rule, who gets in at an open arcade, and who at one for members only. */
const RULES = {
  anybody: [CALLERS, CALLERS],
  signsIn: [but('screen'), but('screen')],
  watches: [CALLERS, ['screen', 'bot', ...MEMBERS]],
  readsScores: [CALLERS, ['screen', 'bot', ...MEMBERS, 'admin']],
  visits: [but('screen'), ['bot', ...MEMBERS]],
  signsUp: [but('screen'), []],
  signsOut: [
    ['bot', 'guest', ...MEMBERS],
    ['bot', 'guest', ...MEMBERS],
  ],
  player: [
    ['bot', 'guest', ...MEMBERS],
    ['bot', ...MEMBERS],
  ],
  person: [['guest', ...MEMBERS], MEMBERS],
  botKey: [['bot key'], ['bot key']],
  organises: Array(2).fill(['other organiser', 'organiser', 'admin']),
  runsTheGroup: Array(2).fill(['organiser', 'admin']),
  // The group has no members.
  inTheGroup: Array(2).fill(['organiser']),
  admin: [['admin'], ['admin']],
  // These ask for a secret that no caller here has.
  none: [[], []],
};

const NAME = { name: 'Name' };
const ABSENT = 'a'.repeat(16);

/** Each route's rule, a body that it takes, and whether a call uses up the callers or their groups. */
const ROUTES = {
  'GET /healthz': ['anybody'],
  'GET /readyz': ['anybody'],
  'GET /metrics': ['anybody'],
  'GET server': ['anybody'],
  'POST sessions': ['signsIn', { username: 'nobody', password: 'wrong' }],
  'POST sessions/end': ['signsIn', { tokenHash: 'a'.repeat(64) }],
  'POST sessions/oidc/start': ['signsIn', {}],
  'POST sessions/oidc': ['signsIn', { attempt: '', query: '' }],
  'POST sessions/renew': ['none'],
  'POST transfers/claim': ['signsIn', { code: 'AAAAAAAA' }],
  'POST players': ['signsUp', NAME],
  'POST bots': ['botKey', NAME],
  'GET players/me': ['player'],
  'PATCH players/me': ['player', NAME],
  'DELETE players/me': ['person', undefined, 'spends'],
  'GET players/me/data': ['player'],
  'GET players/me/groups': ['player'],
  'GET players/me/login': ['player'],
  'PUT players/me/login': ['person', { username: 'somebody', password: 'long enough' }, 'spends'],
  'PUT players/me/cookie': ['player'],
  'GET players/me/sessions': ['player'],
  'DELETE players/me/sessions': ['player'],
  'DELETE players/me/sessions/{id}': ['player'],
  'DELETE players/me/token': ['signsOut', undefined, 'spends'],
  'POST players/me/transfers': ['player'],
  'GET players/me/bots': ['person'],
  'DELETE players/me/bots/{id}': ['person'],
  'POST players/me/bot-key': ['person', undefined, 'spends'],
  'DELETE players/me/bot-key': ['person', undefined, 'spends'],
  'GET players/{id}': ['watches'],
  'GET players/{id}/matches': ['watches'],
  'GET players/me/games': ['player'],
  'POST players/me/games': ['player'],
  'GET games': ['watches'],
  'GET packages/{hash}': ['watches'],
  'GET packages/{hash}/view': ['watches'],
  'GET rooms': ['watches'],
  'GET highlights': ['watches'],
  'GET leaderboards/{game}': ['readsScores'],
  'GET matches/{id}': ['watches'],
  'GET matches/{id}/ratings': ['watches'],
  'GET matches/{id}/replay': ['watches'],
  'GET matches/{id}/replay/{segment}': ['watches'],
  'POST scenes': ['player', randomScene('Author')],
  'POST scenes/random': ['visits', {}],
  'POST scenes/animation': ['visits', {}],
  'GET scenes/{id}': ['watches'],
  'GET scenes/{id}/image.svg': ['watches'],
  'GET tournaments': ['watches'],
  'POST tournaments': ['player', { game: 'rps', format: 'knockout' }],
  'GET tournaments/{id}': ['watches'],
  'GET tournaments/{id}/standings.csv': ['watches'],
  'GET tournaments/{id}/matches.csv': ['watches'],
  'POST tournaments/{id}/entrants': ['player'],
  'DELETE tournaments/{id}/entrants/{playerId}': ['player'],
  'POST tournaments/{id}/{command}': ['player'],
  'GET contests': ['watches'],
  'GET contests/{id}': ['watches'],
  'POST nights': ['player', {}],
  'GET nights/{id}': ['watches'],
  'GET nights/{id}/standings.csv': ['watches'],
  'POST nights/{id}/entrants': ['player'],
  'DELETE nights/{id}/entrants/{playerId}': ['player'],
  'POST nights/{id}/{command}': ['player'],
  'POST challenges': ['player', { game: 'rps', closesAt: '2000-01-01T00:00:00Z' }],
  'GET challenges/{id}': ['watches'],
  'GET challenges/{id}/standings.csv': ['watches'],
  'GET challenges/{id}/entrants/{playerId}': ['watches'],
  'GET challenges/{id}/marks': ['player'],
  'PUT challenges/{id}/deadline': ['player', { closesAt: '2000-01-01T00:00:00Z' }],
  'PUT challenges/{id}/entrants/{playerId}/deadline': ['player', { closesAt: '2000-01-01T00:00:00Z' }],
  'POST challenges/{id}/{command}': ['player'],
  'GET groups/{id}/night-table': ['inTheGroup'],
  'GET groups': ['organises'],
  'POST groups': ['organises', NAME],
  'GET groups/{id}': ['runsTheGroup'],
  'PATCH groups/{id}': ['runsTheGroup', NAME],
  'DELETE groups/{id}': ['runsTheGroup', undefined, 'spends'],
  'GET groups/{id}/results.csv': ['runsTheGroup'],
  'GET groups/{id}/guests': ['runsTheGroup'],
  'POST groups/{id}/roster': ['runsTheGroup'],
  'POST groups/{id}/roster/preview': ['runsTheGroup'],
  'POST groups/{id}/cards': ['runsTheGroup', {}],
  'PATCH groups/{id}/members/{playerId}': ['runsTheGroup', { realName: 'Name' }],
  'DELETE groups/{id}/members/{playerId}': ['runsTheGroup'],
  'POST groups/{id}/members/{playerId}/move': ['runsTheGroup', { groupId: ABSENT }],
  'POST groups/{id}/members/{playerId}/attach': ['runsTheGroup', { guestId: ABSENT }],
  'GET admin/audit': ['admin'],
  'GET admin/health': ['admin'],
  'GET admin/backups': ['admin'],
  'POST admin/backups': ['admin'],
  'GET admin/backups/{name}': ['admin'],
  'GET admin/settings': ['admin'],
  'PATCH admin/settings': ['admin', {}],
  'POST admin/screen-key': ['admin', undefined, 'spends'],
  'DELETE admin/screen-key': ['admin', undefined, 'spends'],
  'GET admin/rooms': ['admin'],
  'DELETE admin/rooms/{id}': ['admin'],
  'GET admin/players': ['admin'],
  'POST admin/players': ['admin', NAME],
  'PATCH admin/players/{id}': ['admin', NAME],
  'DELETE admin/players/{id}': ['admin'],
  'PUT admin/players/{id}/ban': ['admin'],
  'DELETE admin/players/{id}/ban': ['admin'],
  'POST admin/players/{id}/password': ['admin'],
  'PUT admin/players/{id}/organiser': ['admin'],
  'DELETE admin/players/{id}/organiser': ['admin'],
  'PUT admin/groups/{id}/organisers/{playerId}': ['admin'],
  'DELETE admin/groups/{id}/organisers/{playerId}': ['admin'],
  'GET admin/games': ['admin'],
  'POST admin/games': ['admin'],
  'PUT admin/games/{id}': ['admin'],
  'DELETE admin/games/{id}': ['admin'],
  'GET admin/packages/{hash}': ['admin'],
  'POST admin/submissions/{id}/approve': ['admin'],
  'POST admin/submissions/{id}/decline': ['admin', {}],
  'GET admin/names': ['admin'],
  'POST admin/names/hide': ['admin', { name: 'Rude' }],
  'POST admin/names/allow': ['admin', { name: 'Rude' }],
  'GET admin/scenes': ['admin'],
  'PUT admin/scenes/{id}/hidden': ['admin'],
  'DELETE admin/scenes/{id}/hidden': ['admin'],
  'GET admin/tournaments': ['admin'],
  'POST admin/tournaments/{id}/cancel': ['admin'],
  'DELETE admin/scores': ['admin'],
  'DELETE admin/scores/{matchId}/{playerId}': ['admin'],
};

/** Who gets a socket, and then who may send each event on it. */
const CONNECTS = [
  ['nobody', 'screen', 'bot', 'guest', ...MEMBERS],
  ['screen', 'bot', ...MEMBERS],
];
const PLAYERS = ['bot', 'guest', ...MEMBERS];
const EVENTS = {
  'room:create': PLAYERS,
  'room:quick': PLAYERS,
  'game:try': PLAYERS,
  'room:join': PLAYERS,
  'room:start': PLAYERS,
  'room:remove': PLAYERS,
  'room:rematch': PLAYERS,
  'room:pause': PLAYERS,
  'room:spectating': PLAYERS,
  'room:act': PLAYERS,
  'calls:watch': PLAYERS,
  'attempt:start': PLAYERS,
  'attempt:step': CALLERS,
  'room:watch': CALLERS,
  'room:react': but('screen'),
  'room:detach': CALLERS,
  'room:leave': CALLERS,
  'hall:watch': CALLERS,
  'hall:leave': CALLERS,
  'calls:leave': CALLERS,
  'tournament:watch': CALLERS,
  'tournament:leave': CALLERS,
  'night:watch': CALLERS,
  'night:leave': CALLERS,
  latency: CALLERS,
};

const DENIALS = [
  'token_required',
  'invalid_token',
  'invalid_admin_token',
  'invalid_bot_key',
  'login_required',
  'not_organiser',
  'group_not_found',
  'people_only',
  'watch_only',
];

async function newCallers(membersOnly: boolean) {
  await call(url, 'PATCH admin/settings', { membersOnly: false });
  const [guest, member, other, organiser] = await Promise.all([
    signUp(url, 'Guest'),
    newMember(url, 'Member'),
    newOrganiser(url, 'Other'),
    newOrganiser(url, 'Organiser'),
  ]);
  const { key } = await call(url, 'POST players/me/bot-key', undefined, member.token);
  const tokens = {
    nobody: '',
    screen: (await call(url, 'POST admin/screen-key')).screenKey,
    'bot key': key,
    bot: (await call(url, 'POST bots', { name: 'Bot' }, key)).token,
    guest: guest.token,
    member: member.token,
    'other organiser': other.token,
    organiser: organiser.token,
    admin: ADMIN_TOKEN,
  };
  const groups = [];
  for (const { token } of [organiser, organiser, other])
    groups.push(await call(url, 'POST groups', NAME, token));
  await call(url, 'PATCH admin/settings', { membersOnly });
  return { tokens, groupFor: (caller) => groups[Number(caller === 'admin')].id };
}

async function whoGetsIn(route: string, body, { tokens, groupFor }) {
  const [method, template] = route.split(' ');
  const admitted = [];
  for (const caller of CALLERS) {
    const path = template
      .replace('challenges/{id}/{command}', 'challenges/{id}/close')
      .replace('groups/{id}', `groups/${groupFor(caller)}`)
      .replace(/{(\w+)}/g, (_all, name) => ({ game: 'rps', segment: '0', command: 'start' })[name] ?? ABSENT);
    const response = await fetch(new URL(path, `${url}api/v1/`), {
      method,
      headers: {
        ...(tokens[caller] && { authorization: `Bearer ${tokens[caller]}` }),
        ...(body && { 'content-type': 'application/json' }),
      },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    expect(response.status, `${route} as ${caller}: ${text}`).toBeLessThan(500);
    if (response.ok || !DENIALS.includes(JSON.parse(text).error.code)) admitted.push(caller);
  }
  return admitted;
}

test('the tables hold every route and every event', async () => {
  const { paths } = await getJson(`${url}api/openapi.json`);
  const served = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace('/api/v1/', '')}`),
  );
  expect(Object.keys(ROUTES).sort()).toEqual(served.sort());
  expect(Object.keys(EVENTS).sort()).toEqual(Object.keys(REQUESTS).sort());
});

const ARCADES = [
  ['an open arcade', false],
  ['one for members only', true],
];

test.each(ARCADES)(
  'each route of %s lets in just those whom the table names',
  async (_title, membersOnly) => {
    const [found, wanted] = [{}, {}];
    let callers = await newCallers(membersOnly);
    for (const [route, [rule, body, spends]] of Object.entries(ROUTES)) {
      found[route] = (await whoGetsIn(route, body, callers)).join();
      wanted[route] = RULES[rule][Number(membersOnly)].join();
      if (spends) callers = await newCallers(membersOnly);
    }
    expect(found).toEqual(wanted);
  },
);

test.each(ARCADES)(
  'each event of %s is taken from just those whom the table names',
  async (_title, membersOnly) => {
    const { tokens } = await newCallers(membersOnly);
    const sockets = new Map();
    for (const caller of CALLERS) {
      const client = await WireClient.connect(url, { token: tokens[caller] }).catch(() => undefined);
      if (client) sockets.set(caller, client);
    }
    expect([...sockets.keys()]).toEqual(CONNECTS[Number(membersOnly)]);

    const host = await WireClient.connect(url, { token: (await newMember(url, 'Host')).token });
    const { roomId } = await host.ask('room:create', { game: 'disks', options: { seats: 2 } });
    const payload = {
      ...{ roomId, game: 'rps', playerId: ABSENT, tournamentId: ABSENT, nightId: ABSENT, reaction: 'cheer' },
      ...{ id: 'action', action: {}, paused: true, on: true, submission: ABSENT },
      ...{ challengeId: ABSENT, match: 0, step: 0 },
    };
    const [found, wanted] = [{}, {}];
    for (const [event, senders] of Object.entries(EVENTS)) {
      found[event] = [];
      wanted[event] = senders.filter((caller) => sockets.has(caller));
      for (const [caller, client] of sockets) {
        const code = (await client.ask(event, payload)).error?.code;
        expect(code, `${event} as ${caller}`).not.toBe('invalid_request');
        if (!DENIALS.includes(code)) found[event].push(caller);
      }
    }
    expect(found).toEqual(wanted);
  },
);
