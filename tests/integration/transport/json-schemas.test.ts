import { GAME_SPECS, SERVER_EVENTS } from '@fairground/sdk';
import { REQUESTS } from '@fairground/protocol';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { arcadeForFile, getJson } from '../../support/arcades.ts';
import { signUp, WireClient } from '../../support/wire-client.ts';

const arcade = await arcadeForFile('--base-path', '/arcade');
const schemas = await getJson(`${arcade.url}api/events.json`);
const ajv = new Ajv2020({ allowUnionTypes: true, validateFormats: false, code: { optimize: false } });

/** What Ajv has against a value. */
function faults(schema, value) {
  return ajv.validate(schema, value) ? [] : ajv.errors;
}

test('every event and game has schemas that a strict validator compiles', () => {
  const { handshake, clientEvents, serverEvents, games } = schemas;
  expect(Object.keys(clientEvents)).toEqual([...Object.keys(REQUESTS), 'room:input']);
  expect(Object.keys(serverEvents)).toEqual(Object.keys(SERVER_EVENTS));
  expect(Object.keys(games)).toEqual(GAME_SPECS.map(({ id }) => id));
  const groups = [handshake, serverEvents, ...Object.values(clientEvents), ...Object.values(games)];
  for (const schema of groups.flatMap(Object.values)) expect(() => ajv.compile(schema)).not.toThrow();
});

test('no event is emitted by a name that has no schema', () => {
  const folder = new URL('../../../apps/server/src/transport/socket/', import.meta.url);
  const sources = readdirSync(folder).filter((name) => !name.includes('.test.'));
  const text = sources.map((name) => readFileSync(new URL(name, folder), 'utf8')).join();
  const emitted = [...text.matchAll(/\.emit\(\s*'([^']+)'/g)].map(([, event]) => event);
  expect(emitted).toContain('hall');
  expect(emitted.filter((event) => !(event in schemas.serverEvents))).toEqual([]);
});

test('real traffic of every game validates, in both directions', async () => {
  const auth = { protocol: 1, token: (await signUp(arcade.url, 'Ann')).token };
  expect(faults(schemas.handshake.auth, auth)).toEqual([]);
  const refused = await WireClient.connect(arcade.url, { token: 'wrong' }).catch((error) => error);
  expect(faults(schemas.handshake.refusal, refused)).toEqual([]);
  const ann = await WireClient.connect(arcade.url, auth);
  const preview = await WireClient.connect(arcade.url, { format: 'compact', preview: true });

  async function ask(event, payload, client = ann) {
    const ack = await client.ask(event, payload);
    expect(faults(schemas.clientEvents[event].payload, payload)).toEqual([]);
    expect(faults(schemas.clientEvents[event].ack, ack)).toEqual([]);
    return ack;
  }

  await ask('hall:watch', {});
  const tournament = await getJson(`${arcade.url}api/v1/tournaments`, {
    method: 'POST',
    headers: { authorization: `Bearer ${auth.token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ game: 'rps', format: 'knockout' }),
  });
  await ask('tournament:watch', { tournamentId: tournament.id });
  const rooms = {};
  for (const { id: game } of GAME_SPECS) {
    expect(faults(schemas.games[game].options, {})).toEqual([]);
    rooms[game] = (await ask('room:create', { game })).roomId;
  }
  await ask('room:watch', { roomId: rooms.disks }, preview);
  const actions = { rps: { type: 'throw', move: 'rock' }, vending: { type: 'guess', number: 3 } };
  for (const [game, action] of Object.entries(actions)) {
    expect(faults(schemas.games[game].action, action)).toEqual([]);
    expect(await ask('room:act', { roomId: rooms[game], id: game, action })).toMatchObject({ ok: true });
  }
  expect(await ask('room:join', { roomId: 'nowhere' })).toMatchObject({ ok: false });
  await ask('room:react', { roomId: rooms.rps, reaction: 'cheer' });
  ann.socket.emit('room:input', { roomId: 'nowhere', keys: ['up'] });
  await expect.poll(() => preview.all('frames')).not.toEqual([]);
  await ask('room:join', { roomId: rooms.rps }, await WireClient.connect(arcade.url, auth));
  for (const roomId of Object.values(rooms)) await ask('room:leave', { roomId });

  const events = [...ann.received, ...preview.received].filter(([name]) => name !== 'ack');
  for (const [name, payload] of events) expect(faults(schemas.serverEvents[name], payload)).toEqual([]);
  expect(events.map(([name]) => name)).toEqual(
    expect.arrayContaining([
      'snapshot',
      'frame',
      'frames',
      'reaction',
      'room:notice',
      'hall',
      'tournament',
      'refused',
    ]),
  );
  for (const snapshot of ann.all('snapshot')) {
    const game = schemas.games[snapshot.game];
    expect(faults(game.snapshot, snapshot)).toEqual([]);
    expect(faults(game.view, snapshot.view)).toEqual([]);
    if (snapshot.stage) expect(faults(game.stage, snapshot.stage)).toEqual([]);
    expect(faults(schemas.serverEvents.snapshot, { ...snapshot, addedLater: 1 })).toEqual([]);
    expect(faults(schemas.serverEvents.snapshot, { ...snapshot, view: {} })).not.toEqual([]);
  }
});

test('what the server would refuse fails the schemas too', () => {
  const { clientEvents, games } = schemas;
  expect(faults(games.rps.action, { type: 'throw', move: 'lizard' })).not.toEqual([]);
  expect(faults(games.disks.options, { seats: 99 })).not.toEqual([]);
  expect(faults(clientEvents['room:create'].payload, { game: 'chess' })).not.toEqual([]);
  expect(faults(clientEvents['room:input'].payload, { roomId: 'a', keys: ['jump'] })).not.toEqual([]);
  expect(faults(clientEvents['room:act'].ack, { ok: true })).not.toEqual([]);
});
