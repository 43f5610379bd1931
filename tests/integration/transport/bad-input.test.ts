import { LIMITS, REQUESTS } from '@fairground/protocol';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { arcadeForFile } from '../../support/arcades.ts';
import { refusal, WireClient } from '../../support/wire-client.ts';

const arcade = await arcadeForFile();
const { url } = arcade;

let bystander;
let theirRoom;
let ann;

beforeEach(async () => {
  [bystander, ann] = await Promise.all([WireClient.player(url, 'Bystander'), WireClient.player(url, 'Ann')]);
  theirRoom = (await bystander.ask('room:create', { game: 'rps' })).roomId;
});

// Whatever the test did, the other room has not noticed, and the server has logged no fault.
afterEach(async () => {
  expect(await bystander.throw(theirRoom, 'rock')).toMatchObject({ ok: true, entry: 2 });
  expect(arcade.output).not.toContain('"level":50');
});

test.each([
  [{ protocol: 2 }, 'unsupported_protocol'],
  [{ protocol: undefined }, 'unsupported_protocol'],
  [{ token: 'nope' }, 'invalid_token'],
  [{ token: {} }, 'invalid_request'],
  [{ format: 'xml' }, 'invalid_request'],
])('connecting with %j is refused as %s', async (auth, code) => {
  await expect(WireClient.connect(url, auth)).rejects.toMatchObject({ code });
});

test.each([
  ['room:create', null, 'invalid_request', 'game'],
  ['room:create', { game: 'chess' }, 'invalid_request', 'must be one of: rps'],
  ['room:create', { game: 'rps', options: { opponnent: 'player' } }, 'invalid_options', 'opponnent'],
  ['room:create', { game: 'rps', options: { wins: 0 } }, 'invalid_options', 'wins'],
  ['room:join', { roomId: 7 }, 'invalid_request', 'roomId'],
  ['room:join', { roomId: '__proto__' }, 'room_not_found', 'no such room'],
  ['room:act', { roomId: 'a', id: 'x'.repeat(65), action: {} }, 'invalid_request', 'id'],
  ['constructor', {}, 'unknown_event', 'no such event'],
  ['error', {}, 'unknown_event', 'no such event'],
])('%s with %j is refused as %s', async (event, payload, code, cause) => {
  expect(await ann.ask(event, payload)).toEqual({
    ok: false,
    error: { code, message: expect.stringContaining(cause) },
  });
});

test('an action that the game does not have is refused, and does not use up its id', async () => {
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  expect(await ann.throw(roomId, 'lizard', 'one')).toMatchObject(refusal('invalid_action'));
  expect(await ann.throw(roomId, 'rock', 'one')).toMatchObject({ ok: true });
});

test('any JSON as any event gets a coded refusal', async () => {
  const events = Object.keys(REQUESTS).filter((event) => event.startsWith('room:'));
  const field = fc.jsonValue({ maxDepth: 2 });
  const payloads = fc.oneof(
    field,
    fc.record({ roomId: fc.constant(theirRoom), id: field, action: field, paused: field }),
  );
  const harmless = ['room:watch', 'room:leave', 'room:detach'];
  for (const [event, payload] of fc.sample(fc.tuple(fc.constantFrom(...events), payloads), {
    seed: 1,
    numRuns: 300,
  })) {
    if (harmless.includes(event) && payload?.roomId === theirRoom) continue;
    expect((await ann.ask(event, payload)).error.code).toMatch(/^(invalid_request|not_seated|room_full)$/);
  }
});

test('a missing or odd ack is refused in an event, and does nothing', async () => {
  ann.socket.emit('room:create', { game: 'rps' });
  ann.socket.emit('room:create', { game: 'rps' }, 'not a function');
  ann.socket.emit('room:create');
  ann.socket.emit(42);
  expect(await ann.socket.emitWithAck('room:create')).toMatchObject(refusal('invalid_request'));
  expect(ann.all('refused').map(({ error }) => error.code)).toEqual([
    ...Array(3).fill('ack_required'),
    'unknown_event',
  ]);
  expect(ann.snapshot).toBeUndefined();
});

test("a spectator cannot play, and a player cannot play in somebody else's room", async () => {
  const guest = await WireClient.connect(url);
  for (const client of [guest, ann]) await client.ask('room:watch', { roomId: theirRoom });
  expect(await guest.throw(theirRoom, 'rock')).toMatchObject(refusal('token_required'));
  expect(await guest.ask('room:create', { game: 'rps' })).toMatchObject(refusal('token_required'));
  expect(await ann.throw(theirRoom, 'rock')).toMatchObject(refusal('not_seated'));
  expect(await ann.ask('room:input', { roomId: theirRoom, keys: ['up'] })).toMatchObject(
    refusal('not_seated'),
  );
  await ann.ask('room:leave', { roomId: theirRoom });
});

test.each([
  ['an oversized message', () => ({ roomId: 'x'.repeat(LIMITS.messageBytes) })],
  ['a binary attachment', () => ({ roomId: Buffer.alloc(8) })],
])('%s closes the connection', async (_name, payload) => {
  ann.socket.emit('room:watch', payload(), () => {});
  await expect.poll(() => ann.socket.connected).toBe(false);
});

test('a burst over the limit is refused with a code, and a flood closes the connection', async () => {
  const flood = (count) => Array.from({ length: count }, () => ann.ask('latency'));
  const codes = (await Promise.all(flood(LIMITS.floodBurst - 100))).map((reply) => reply.error?.code);
  expect(new Set(codes)).toEqual(new Set([undefined, 'rate_limited']));
  flood(10 * LIMITS.floodBurst);
  await expect.poll(() => ann.socket.connected).toBe(false);
});

test('asking for many sockets on one connection closes it', async () => {
  const { engine } = ann.socket.io;
  for (const packet of ['1', '0{"protocol":1}', '0{"protocol":1}']) engine.write(packet);
  await expect.poll(() => engine.readyState).toBe('closed');
});
