import { Connection } from '@fairground/sdk';
import { HIDDEN_NAME } from '@fairground/protocol';
import { randomScene } from '@fairground/games/asteroids/scene/index.ts';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { ADMIN_TOKEN, call } from '../../support/admin.ts';
import { arcadeForFile, getJson } from '../../support/arcades.ts';
import { refusal, signUp, WireClient } from '../../support/wire-client.ts';

const arcade = await arcadeForFile('--admin-token', ADMIN_TOKEN, '--log-level', 'debug');
const ask = (route, body?, token?) => call(arcade.url, route, body, token);
const list = async (path) => (await ask(`GET admin/${path}`)).items;
const player = (name) => WireClient.player(arcade.url, name);
const failure = (code) => ({ error: { code } });
const notices = (client) => client.all('room:notice').map(({ code }) => code);

async function duel(first, second) {
  const { roomId } = await first.ask('room:create', { game: 'rps', options: { opponent: 'player' } });
  await second.ask('room:join', { roomId });
  return roomId;
}

function dial(name) {
  const socket = connect(arcade.linePort, '127.0.0.1').on('error', () => {});
  onTestFinished(() => void socket.destroy());
  socket.write(`${name}\n`);
  return new Promise((resolve) => socket.once('data', () => resolve(socket)));
}

test("every admin route refuses a player's token, and no token", async () => {
  const { token } = await signUp(arcade.url, 'Pupil');
  const { paths } = await getJson(`${arcade.url}api/openapi.json`);
  const routes = Object.entries(paths)
    .filter(([path]) => path.includes('/admin/'))
    .flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.slice(8)}`),
    );
  expect(routes.length).toBeGreaterThan(15);
  for (const route of routes) {
    expect(await ask(route, undefined, token)).toMatchObject({
      status: 401,
      ...failure('invalid_admin_token'),
    });
    expect(await ask(route, undefined, '')).toMatchObject({ status: 401, ...failure('token_required') });
  }
});

test('an unlisted room is listed, counted and closed, and all in it are told why', async () => {
  const [ann, fan] = [await player('Ann'), await WireClient.connect(arcade.url)];
  const { roomId } = await ann.ask('room:create', { game: 'disks', visibility: 'unlisted' });
  await fan.ask('room:watch', { roomId });
  expect(await list('rooms?search=ANN')).toMatchObject([
    { id: roomId, visibility: 'unlisted', members: [{ playerId: ann.playerId }] },
  ]);
  const health = await ask('GET admin/health');
  expect(health).toMatchObject({
    counts: { rooms: 1, players: 2, matches: 1 },
    nodes: [{ rooms: 1, self: true }],
  });
  expect(health.storage.bytes).toBeGreaterThan(10_000);

  expect((await ask(`DELETE admin/rooms/${roomId}`)).status).toBe(200);
  await expect.poll(() => [notices(ann), notices(fan)]).toEqual([['closed_by_admin'], ['closed_by_admin']]);
  expect(await list('rooms')).toEqual([]);
  expect(await ask(`DELETE admin/rooms/${roomId}`)).toMatchObject(failure('room_not_found'));
  expect(await list('audit')).toMatchObject([{ action: 'closeRoom', subject: roomId }]);
});

test('players are searched as people type, a page at a time', async () => {
  const made = await Promise.all(
    ['Åsa Öberg', 'ÅSA', 'asa_2', '100%'].map((name) => signUp(arcade.url, name)),
  );
  const first = await ask('GET admin/players?search=%20asa&limit=2');
  const rest = await ask(`GET admin/players?search=asa&limit=2&cursor=${first.nextCursor}`);
  expect([...first.items, ...rest.items].map(({ name }) => name).sort()).toEqual([
    'asa_2',
    'ÅSA',
    'Åsa Öberg',
  ]);
  expect(rest.nextCursor).toBeNull();
  expect(await list(`players?search=%23${made[3].player.id.slice(-4)}`)).toMatchObject([{ name: '100%' }]);
  for (const path of ['players', 'names'])
    expect(await ask(`GET admin/${path}?cursor=x`)).toMatchObject(failure('invalid_request'));
});

test('a renamed player shows at once, and cannot take the name back, though others may have it', async () => {
  const [rude, bo] = [await player('Rude One'), await player('Bo')];
  await duel(rude, bo);
  await ask(`PATCH admin/players/${rude.playerId}`, { name: ' Cy ' });
  await expect.poll(() => bo.snapshot.seats[0].name).toBe('Cy');
  await expect.poll(() => rude.all('renamed')).toMatchObject([{ name: 'Cy' }]);
  expect(await ask('PATCH players/me', { name: 'rude-one' }, rude.token)).toMatchObject(
    failure('name_not_allowed'),
  );
  expect((await ask('PATCH players/me', { name: 'Rude One' }, bo.token)).status).toBe(200);
});

test('a ban takes the seat and the sockets, says why, and can be lifted', async () => {
  const [cheat, di] = [await player('Cheat'), await player('Di')];
  await duel(cheat, di);
  const tab = new Connection({ url: arcade.url, token: cheat.token });
  onTestFinished(() => tab.close());
  await expect.poll(() => tab.status.state).toBe('online');

  await ask(`PUT admin/players/${cheat.playerId}/ban`);
  await expect
    .poll(() => di.snapshot)
    .toMatchObject({ phase: 'over', seats: [{ left: true }, { left: false }] });
  await expect.poll(() => [notices(cheat), cheat.socket.connected]).toEqual([['banned'], false]);
  await expect.poll(() => tab.status).toMatchObject({ state: 'refused', ...failure('banned') });
  expect(await ask('GET players/me', undefined, cheat.token)).toMatchObject({
    status: 403,
    ...failure('banned'),
  });
  expect(await list('players?banned=true')).toMatchObject([{ name: 'Cheat', banned: true }]);
  const rated = async () => (await ask('GET leaderboards/rps?mode=duel')).entries.map(({ name }) => name);
  expect(await rated()).not.toContain('Cheat');

  await ask(`DELETE admin/players/${cheat.playerId}/ban`);
  const back = await WireClient.connect(arcade.url, { token: cheat.token });
  expect((await back.ask('room:create', { game: 'rps' })).ok).toBe(true);
});

test('a name of any kind is found and hidden, in live rooms and old matches, and stays barred until allowed', async () => {
  const [bad, eve] = [await player('Bäd Word'), await player('Eve')];
  const { roomId } = await eve.ask('room:create', { game: 'vending' });
  const newPlayer = (id, name) => eve.ask('room:act', { roomId, id, action: { type: 'newPlayer', name } });
  await newPlayer('1', 'B.A.D. word');
  const { matchId } = eve.snapshot;
  await newPlayer('2', 'badword');
  await dial('BAD WORD');
  const scene = await ask('POST scenes', randomScene('bad word!'), eve.token);
  expect((await list('names?search=bad')).map(({ name, kinds }) => `${kinds} ${name}`).sort()).toEqual([
    'author bad word!',
    'line BAD WORD',
    'player Bäd Word',
    'seat B.A.D. word',
    'seat badword',
  ]);

  await ask('POST admin/names/hide', { name: 'BAD WORD' });
  await dial('Bad Word');
  await bad.ask('room:create', { game: 'rps' });
  expect(await list('names?search=bad')).toEqual([]);
  // A search also looks at the rooms' random ids.
  expect(await list('rooms?search=badword')).toEqual([]);
  expect(await list('rooms?search=hidden')).toHaveLength(4);
  await expect.poll(() => eve.snapshot.seats[0].name).toBe(HIDDEN_NAME);
  expect((await ask(`GET matches/${matchId}/replay`)).seats).toMatchObject([{ name: HIDDEN_NAME }]);
  expect((await ask(`GET scenes/${scene.id}`)).scene.author).toBe(HIDDEN_NAME);

  expect(await newPlayer('3', 'Bad Word')).toMatchObject(refusal('name_not_allowed'));
  expect(await ask('POST players', { name: 'badword' })).toMatchObject(failure('name_not_allowed'));
  expect(await ask('PATCH players/me', { name: 'Bäd Word' }, bad.token)).toMatchObject(
    failure('name_not_allowed'),
  );
  expect(await ask('POST scenes', randomScene('BadWord'), eve.token)).toMatchObject(
    failure('name_not_allowed'),
  );
  for (const name of [HIDDEN_NAME, ' '])
    expect((await ask('POST admin/names/hide', { name })).status).toBe(400);
  await ask('POST admin/names/allow', { name: 'badword' });
  expect((await ask('POST players', { name: 'Bad Word' })).status).toBe(201);
});

test('a hidden scene leaves its link, its copies, its rooms and its replays', async () => {
  const [flo, gus] = [await player('Flo'), await player('Gus')];
  const scene = randomScene('Flo');
  const { id } = await ask('POST scenes', scene, flo.token);
  const copy = await ask('POST scenes', { ...scene, author: 'Gus' }, gus.token);
  await gus.ask('room:create', { game: 'asteroids', options: { sceneId: copy.id } });

  await ask(`PUT admin/scenes/${id}/hidden`);
  await expect.poll(() => notices(gus)).toEqual(['closed_by_admin']);
  expect(await ask(`GET scenes/${id}/image.svg`)).toMatchObject(failure('scene_not_found'));
  expect(await getJson(`${arcade.url}api/v1/matches/${gus.snapshot.matchId}/replay`)).toMatchObject(
    failure('spectating_off'),
  );
  expect((await ask(`GET players/${gus.playerId}/matches`)).matches).toEqual([]);
  expect(await ask('POST scenes', { ...scene, author: 'New' }, flo.token)).toMatchObject(
    failure('scene_not_allowed'),
  );
  expect(await list(`scenes?search=${arcade.url}scenes/${id}`)).toMatchObject([{ id, hidden: true }]);

  await ask(`DELETE admin/scenes/${id}/hidden`);
  expect((await ask(`GET scenes/${copy.id}`)).status).toBe(200);
  expect(arcade.output).not.toContain(ADMIN_TOKEN);
});

test('a tournament loses a banned entrant and a hidden title, replays a closed room, and is cancelled', async () => {
  const [host, ...entrants] = await Promise.all(['Host', 'Hal', 'Ida', 'Jo'].map(player));
  const cup = {
    title: 'Nasty Cup',
    game: 'rps',
    format: 'round-robin',
    visibility: 'unlisted',
    breakSeconds: 0,
  };
  const { id } = await ask('POST tournaments', cup, host.token);
  for (const { token } of entrants) await ask(`POST tournaments/${id}/entrants`, undefined, token);
  await host.ask('tournament:watch', { tournamentId: id });
  const shown = () => host.all('tournament').at(-1);

  expect(await list('names?search=nasty')).toMatchObject([{ name: 'Nasty Cup', kinds: ['tournament'] }]);
  await ask('POST admin/names/hide', { name: 'Nasty Cup' });
  await ask(`PUT admin/players/${entrants[0].playerId}/ban`);
  await expect.poll(shown).toMatchObject({ title: HIDDEN_NAME, entrantCount: 2 });
  expect(await ask('POST tournaments', cup, host.token)).toMatchObject(failure('name_not_allowed'));

  await ask(`POST tournaments/${id}/start`, undefined, host.token);
  const rooms = async () =>
    (await list('rooms')).filter(({ tournamentId }) => tournamentId === id).map((room) => room.id);
  await expect.poll(rooms).toHaveLength(1);
  const [closed] = await rooms();
  await ask(`DELETE admin/rooms/${closed}`);
  await expect.poll(rooms).toEqual([expect.not.stringMatching(closed)]);

  await entrants[1].ask('room:join', { roomId: (await rooms())[0] });
  expect(await list('tournaments')).toMatchObject([{ id, status: 'running' }]);
  await ask(`POST admin/tournaments/${id}/cancel`);
  await expect
    .poll(() => [shown().status, entrants[1].snapshot.result?.reason])
    .toEqual(['cancelled', 'cancelled']);
  expect(await ask(`POST admin/tournaments/${id}/cancel`)).toMatchObject(failure('wrong_phase'));
});
