import { LIMITS } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { refusal } from '../../support/wire-client.ts';
import { openRooms, requestsOf, Visitor } from '../../support/rooms.ts';
import { quickMatch } from '../../../apps/server/src/rooms/matchmaking.ts';

const ROCK = { type: 'throw', move: 'rock' };
const PAPER = { type: 'throw', move: 'paper' };

async function duel(options = {}) {
  const rooms = await openRooms();
  const [ann, bob] = [new Visitor('Ann'), new Visitor('Bob')];
  const room = await rooms.create(ann, 'rps', { opponent: 'player', ...options });
  await room.join(bob, {});
  return { rooms, room, ann, bob };
}

test('of two players who take the last seat at once, one gets it and the other is told', async () => {
  const rooms = await openRooms();
  const [ann, bob, cy] = ['Ann', 'Bob', 'Cy'].map((name) => new Visitor(name));
  const room = await rooms.create(ann, 'rps', { opponent: 'player' });
  expect(ann.snapshot).toMatchObject({ phase: 'waiting', lobby: true });
  expect(await room.act(ann, 'early', ROCK)).toMatchObject(refusal('not_playing'));
  expect(await Promise.all([room.join(bob, {}), room.join(cy, {})])).toMatchObject([
    { ok: true },
    refusal('room_full'),
  ]);
  expect(ann.snapshot).toMatchObject({ phase: 'playing', seats: [{ name: 'Ann' }, { name: 'Bob' }] });
});

test('two throws at the same instant make one round', async () => {
  const { room, ann, bob } = await duel();
  const acks = await Promise.all([room.act(ann, 'a', ROCK), room.act(bob, 'a', PAPER)]);
  expect(acks.map((ack) => ack.entry)).toEqual([1, 2]);
  expect(ann.snapshot.view).toMatchObject({ rounds: 1, scores: [0, 1] });
});

test('an invite-only seat needs the invite, which no spectator is sent', async () => {
  const rooms = await openRooms();
  const [ann, bob] = [new Visitor('Ann'), new Visitor('Bob')];
  const room = await rooms.create(ann, 'rps', { opponent: 'player' }, { inviteOnly: true });
  const { invite } = await room.join(ann, {});
  await room.watch(bob);
  expect(await room.join(bob, {})).toMatchObject(refusal('invite_required'));
  expect(await room.join(bob, { invite: 'guess' })).toMatchObject(refusal('invite_required'));
  expect(JSON.stringify([bob.messages, room.summary])).not.toContain(invite);
  expect(room.summary.open).toBe(false);
  expect(await room.join(bob, { invite })).toMatchObject({ ok: true });
  expect(bob.snapshot.spectators).toBe(0);
});

test('the newest connection takes a seat over, and the end of the older one changes nothing', async () => {
  const { rooms, room, ann } = await duel({ turnSeconds: 600 });
  const newer = new Visitor('Ann');
  await room.join(newer, { rejoin: true });
  expect(ann.notices).toEqual(['seat_taken_over']);
  expect(await room.act(ann, 'old', ROCK)).toMatchObject(refusal('seat_taken_over'));
  await room.leave(ann);
  room.drop(ann);
  await rooms.pass(2 * LIMITS.sharedGraceMs, LIMITS.sharedGraceMs);
  expect(await room.act(newer, 'new', ROCK)).toMatchObject({ ok: true });
  expect(newer.snapshot.seats[0]).toMatchObject({ connected: true, left: false });
});

test('a dropped duellist keeps the seat for a minute while the other plays on, and then forfeits', async () => {
  const { rooms, room, ann, bob } = await duel({ turnSeconds: 600 });
  room.drop(ann);
  await rooms.pass(LIMITS.sharedGraceMs - 1, Infinity);
  expect(bob.snapshot).toMatchObject({ phase: 'playing', seats: [{ connected: false, left: false }, {}] });
  await rooms.pass(1);
  expect(bob.snapshot).toMatchObject({ phase: 'over', result: { winner: 1, reason: 'left' } });
  expect(await room.join(new Visitor('Ann'), { rejoin: true })).toMatchObject(refusal('not_seated'));
});

test('a solo game pauses for half an hour when its player drops, and then closes', async () => {
  const rooms = await openRooms();
  const [ann, watcher] = [new Visitor('Ann'), new Visitor()];
  const room = await rooms.create(ann, 'rps');
  await room.watch(watcher);
  await room.detach(ann);
  await rooms.pass(LIMITS.soloGraceMs - 1, Infinity);
  expect(watcher.snapshot).toMatchObject({ phase: 'paused', pausedBy: 'absence', spectators: 1 });
  await rooms.pass(1);
  expect([watcher.snapshot.phase, ...watcher.notices]).toEqual(['over', 'room_closed']);
  expect(rooms.directory.all).toEqual([]);
  await rooms.crash();
  expect(rooms.directory.all).toEqual([]);
});

test('a room in which nobody plays for an hour is closed', async () => {
  const rooms = await openRooms();
  const ann = new Visitor('Ann');
  const room = await rooms.create(ann, 'rps');
  await rooms.pass(LIMITS.idleRoomMs - 1, Infinity);
  await room.act(ann, 'a', ROCK);
  await rooms.pass(LIMITS.idleRoomMs - 1, Infinity);
  expect(ann.snapshot.phase).toBe('playing');
  await rooms.pass(1);
  expect(ann.snapshot.result.reason).toBe('idle');
  expect(ann.notices).toEqual(['room_closed']);
});

test('a match ends after two hours, and the room starts the next', async () => {
  const rooms = await openRooms();
  const ann = new Visitor('Ann');
  const room = await rooms.create(ann, 'rps');
  const { matchId } = ann.snapshot;
  for (const id of ['a', 'b', 'c']) {
    await room.act(ann, id, ROCK);
    await rooms.pass(LIMITS.matchMs / 3, Infinity);
  }
  expect((await rooms.record(matchId)).result.reason).toBe('limit');
  expect(ann.snapshot).toMatchObject({ phase: 'playing', view: { rounds: 0 } });
});

test('the turn timer gives the round to whoever threw, and starts afresh', async () => {
  const { rooms, room, ann, bob } = await duel({ turnSeconds: 10 });
  await rooms.pass(4000, Infinity);
  await room.act(ann, 'a', ROCK);
  expect(bob.snapshot.timer).toEqual({ kind: 'turn', remainingMs: 6000, totalMs: 10_000 });
  await rooms.pass(6000, Infinity);
  expect(bob.snapshot.view).toMatchObject({ scores: [1, 0], last: { moves: ['rock', null] } });
  expect(bob.snapshot.timer.remainingMs).toBe(10_000);
});

test('a rematch starts in the same room once both have asked, and an old action id still counts once', async () => {
  const { room, ann, bob } = await duel({ wins: 1 });
  expect(await room.rematch(ann)).toMatchObject(refusal('wrong_phase'));
  const ack = await room.act(ann, 'first', PAPER);
  await room.act(bob, 'first', ROCK);
  const finished = ann.snapshot;
  expect(finished.result).toEqual({ scores: [1, 0], winner: 0, reason: 'finished' });
  expect(await room.act(ann, 'late', ROCK)).toMatchObject(refusal('match_over'));
  await room.rematch(ann);
  expect(bob.snapshot).toMatchObject({ phase: 'over', seats: [{ ready: true }, { ready: false }] });
  await room.rematch(bob);
  expect(bob.snapshot.seedHash).not.toBe(finished.seedHash);
  expect(await room.act(ann, 'first', PAPER)).toEqual(ack);
  expect(ann.snapshot).toMatchObject({ phase: 'playing', view: { scores: [0, 0], thrown: [false, false] } });
});

test('a rematch whose opponent has left opens the lobby again', async () => {
  const { room, ann, bob } = await duel();
  await room.leave(ann);
  await room.rematch(bob);
  expect(bob.snapshot).toMatchObject({ lobby: true, creatorId: 'bob', seats: [{ name: 'Bob' }] });
  expect(await room.start(bob)).toMatchObject(refusal('not_enough_players'));
});

test('the creator can remove a player and start without the missing ones, and a latecomer plays the next match', async () => {
  const rooms = await openRooms();
  const [ann, bob, cy] = ['Ann', 'Bob', 'Cy'].map((name) => new Visitor(name));
  const room = await rooms.create(ann, 'walker', { seats: 3 });
  await room.join(bob, {});
  expect(await room.start(bob)).toMatchObject(refusal('not_creator'));
  expect(await room.remove(bob, 'ann')).toMatchObject(refusal('not_creator'));
  await room.remove(ann, 'bob');
  expect(bob.notices).toEqual(['removed']);
  expect(await room.join(bob, {})).toMatchObject(refusal('removed'));
  await room.start(ann);
  await room.join(cy, {});
  expect(cy.snapshot).toMatchObject({
    seats: [{ name: 'Ann' }],
    queue: [{ name: 'Cy' }],
    view: { entities: [{}] },
  });
  await room.act(ann, 'again', { type: 'restart' });
  expect(cy.snapshot).toMatchObject({ seats: [{ name: 'Ann' }, { name: 'Cy' }], queue: [], lobby: false });
});

test('quick match pairs people who want the same game and are still there, and never with a bot', async () => {
  const { directory } = await openRooms();
  const quick = async (visitor, options = {}) =>
    (
      await quickMatch(directory, visitor, {
        game: 'rps',
        options: { opponent: 'player', ...options },
        visibility: 'public',
      })
    ).roomId;
  const [gone, ann, bot, bob, cy] = ['Gone', 'Ann', 'Bot', 'Bob', 'Cy'].map((name) => new Visitor(name));
  bot.player.bot = true;
  const abandoned = await quick(gone);
  directory.drop(gone);
  const ids = await Promise.all([quick(ann), quick(bot), quick(cy, { wins: 5 }), quick(bob, { wins: 3 })]);
  expect(ids[3]).toBe(ids[0]);
  expect(new Set([abandoned, ...ids]).size).toBe(4);
  // Nor can a bot that finds the waiting room in the hall sit down in it.
  expect(await requestsOf(directory.find(ids[2])).join(bot, {})).toMatchObject(refusal('people_only'));
  expect(await quick(new Visitor('Di'))).not.toBe(ids[1]);
});

test('a player can hold only so many seats', async () => {
  const rooms = await openRooms();
  const ann = new Visitor('Ann');
  await Promise.all(Array.from({ length: LIMITS.seatsPerPlayer }, () => rooms.create(ann, 'rps')));
  expect(
    await quickMatch(rooms.directory, ann, { game: 'rps', options: {}, visibility: 'public' }),
  ).toMatchObject(refusal('too_many_rooms'));
});

test('a crowd hears of new spectators together, not of each', async () => {
  const rooms = await openRooms();
  const ann = new Visitor('Ann');
  const room = await rooms.create(ann, 'rps');
  const crowd = Array.from({ length: 500 }, () => new Visitor());
  await Promise.all(crowd.map((visitor) => room.watch(visitor)));
  expect(crowd.every((visitor) => visitor.snapshot)).toBe(true);
  await rooms.pass(500);
  expect(ann.snapshot.spectators).toBe(500);
  expect(ann.messages.length).toBeLessThan(40);
});

test("a latecomer cannot end a lone player's run, by removing them or through their earlier absences", async () => {
  const rooms = await openRooms();
  const [ann, eve] = [new Visitor('Ann'), new Visitor('Eve')];
  const room = await rooms.create(ann, 'asteroids', { seats: 2 });
  await room.start(ann);
  const { matchId } = ann.snapshot;
  await room.detach(ann);
  await rooms.pass(2 * LIMITS.sharedGraceMs, LIMITS.sharedGraceMs);
  await room.join(eve, {});
  await rooms.pass(LIMITS.playOnWaitMs, LIMITS.playOnWaitMs);
  expect(eve.snapshot).toMatchObject({ matchId, phase: 'paused' });
  expect(await room.remove(eve, 'ann')).toMatchObject(refusal('not_creator'));
  await room.join(ann, { rejoin: true });
  expect(ann.snapshot).toMatchObject({ matchId, timer: { kind: 'countdown' } });
});
