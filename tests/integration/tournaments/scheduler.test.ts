import { LIMITS } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { refusal } from '../../support/wire-client.ts';
import { Visitor } from '../../support/rooms.ts';
import { expiryAfter, sweep } from '../../support/sweep.ts';
import { startTournament } from './support/hall.ts';

const FOUR = ['Ann', 'Bob', 'Cy', 'Di'];
const SHOW_UP_MS = 60_000;

async function duel(request = {}) {
  const hall = await startTournament(['Ann', 'Bob'], { format: 'knockout', ...request });
  const [ann, bob] = hall.entrants;
  const seatBoth = () => Promise.all([ann.join(), bob.join()]);
  const round = (first, second) => Promise.all([ann.throw(first), bob.throw(second)]);
  return { ...hall, ann, bob, seatBoth, round };
}

/** Those who are there meet, and the one who entered first wins. */
async function playRound(hall, there) {
  for (const entrant of there) await entrant.join();
  for (const [index, entrant] of there.entries()) {
    const { players } = await entrant.pairing();
    await entrant.throw(there.slice(0, index).some(({ id }) => players.includes(id)) ? 'rock' : 'paper');
  }
  await hall.settle();
}

test("a tournament's room keeps its seats, waits for both, has no creator, and holds one match", async () => {
  const { ann, bob, round, settle, view, pass, rooms } = await duel({ options: { wins: 1 } });
  await ann.join();
  const { room, visitor } = ann;
  const tournament = { id: (await view()).id, round: 1, slot: 0 };
  expect(visitor.snapshot).toMatchObject({
    lobby: true,
    creatorId: '',
    tournament,
    timer: { kind: 'show-up' },
  });
  expect(room.summary).toMatchObject({ open: false, tournament });
  expect(await room.join(new Visitor('Eve'), {})).toMatchObject(refusal('room_full'));
  expect(await room.watch(new Visitor())).toMatchObject({ ok: true });
  await pass(1500);
  expect(await ann.pairing()).toMatchObject({ status: 'waiting', present: [ann.id] });

  await bob.join();
  for (const { visitor: seated } of [ann, bob])
    for (const asked of [room.start(seated), room.remove(seated, ann.id), room.setSpectating(seated, false)])
      expect(await asked).toMatchObject(refusal('not_creator'));
  await round('rock', 'scissors');
  await settle();
  expect(await room.rematch(visitor)).toMatchObject(refusal('wrong_phase'));
  expect(await view()).toMatchObject({ status: 'finished', winners: [ann.id] });
  await pass(LIMITS.finishedFixtureMs);
  expect([rooms.directory.all.length, visitor.notices, rooms.errors]).toEqual([0, ['room_closed'], []]);
});

test('a no-show forfeits, is then waited for only briefly, and has the whole wait again once back', async () => {
  const hall = await startTournament(FOUR, {
    format: 'round-robin',
    options: { wins: 1, turnSeconds: 600 },
    advance: 'manual',
  });
  const [di, ...others] = hall.entrants.toReversed();
  const forfeitsAfter = async (ms) => {
    await playRound(hall, others);
    await hall.pass(ms - 1);
    expect(await di.pairing()).toMatchObject({ status: 'waiting' });
    expect(await hall.order('next')).toMatchObject(refusal('wrong_phase'));
    await hall.pass(1);
    expect(await di.pairing()).toMatchObject({ outcome: 'forfeit', forfeited: [di.id], replayable: false });
  };
  await forfeitsAfter(SHOW_UP_MS);
  await hall.pass(600_000);
  expect(await hall.view()).toMatchObject({ round: 1, betweenRounds: true, nextRoundAt: null });
  await hall.order('next');
  await forfeitsAfter(LIMITS.absentPersonWaitMs);
  expect(await di.line()).toMatchObject({ absent: true, status: 'in' });

  await di.enter();
  await hall.order('next');
  await hall.pass(SHOW_UP_MS - 1);
  await playRound(hall, [di, ...others]);
  expect(await di.line()).toMatchObject({ absent: false, wins: 1, forfeits: 2, points: 3 });
});

test('hurry ends the wait for those who have not come, and touches no match that has begun', async () => {
  const hall = await startTournament(FOUR, { format: 'knockout' });
  const [ann] = hall.entrants;
  const { players } = await ann.pairing();
  for (const entrant of hall.entrants) if (players.includes(entrant.id)) await entrant.join();
  ann.room.drop(ann.visitor);
  await hall.order('hurry');
  await hall.pass(1500);
  const { pairings } = (await hall.view()).rounds[0];
  expect(pairings.map(({ status, forfeited }) => [status, forfeited.length]).sort()).toEqual([
    ['done', 2],
    ['playing', 0],
  ]);
});

test('a pause freezes the matches and every clock, however long it lasts', async () => {
  const { ann, bob, order, pass, round, view } = await duel({ options: { wins: 2 } });
  await ann.join();
  await order('pause');
  await pass(2 * SHOW_UP_MS);
  await bob.join();
  expect(ann.visitor.snapshot).toMatchObject({ lobby: true, pausedBy: 'organiser' });
  await order('resume');
  await ann.throw('rock');
  await order('pause');
  expect(await bob.throw('scissors'), 'a throw that was on its way').toMatchObject({ ok: true });
  expect(await bob.throw('paper')).toMatchObject(refusal('not_playing'));
  await pass(1.5 * LIMITS.matchMs, LIMITS.idleRoomMs / 3);
  expect(ann.visitor.snapshot).toMatchObject({ phase: 'paused', pausedBy: 'organiser', view: { rounds: 1 } });
  await order('resume');
  await pass(1000);
  await round('rock', 'scissors');
  await pass(1);
  expect((await view()).winners).toEqual([ann.id]);
});

test('rounds follow after a break, which a pause stops and the organiser can cut short', async () => {
  const hall = await startTournament(FOUR, { format: 'round-robin', options: { wins: 1 }, breakSeconds: 5 });
  const roundAfter = (ms) => hall.pass(ms).then(async () => (await hall.view()).round);
  await playRound(hall, hall.entrants);
  expect([await roundAfter(4999), await roundAfter(1)]).toEqual([1, 2]);
  await playRound(hall, hall.entrants);
  await hall.order('pause');
  expect(await roundAfter(60_000)).toBe(2);
  await hall.order('resume');
  expect(await roundAfter(1000)).toBe(2);
  await hall.order('next');
  expect((await hall.entrants[0].pairing()).status).toBe('waiting');
});

test('a bot that stalls forfeits at its third missed turn, and at its first in the next match', async () => {
  const hall = await startTournament(FOUR, { format: 'round-robin', players: 'bots', advance: 'manual' });
  const [ann] = hall.entrants;
  for (const misses of [LIMITS.missedTurns, 1]) {
    const { players } = await ann.pairing();
    const rival = hall.entrants.find((other) => other !== ann && players.includes(other.id));
    await Promise.all([ann.join(), rival.join()]);
    for (let missed = 0; missed < misses; missed++) {
      expect(await rival.throw('rock')).toMatchObject({ ok: true });
      await hall.pass(5000);
    }
    expect(await ann.pairing()).toMatchObject({ outcome: 'forfeit', winner: rival.id, replayable: true });
    await hall.order('hurry');
    await hall.order('next');
  }
});

test('a bot that is slow at every throw forfeits once its thinking time is spent', async () => {
  const { ann, bob, seatBoth, pass } = await duel({ players: 'bots', options: { turnSeconds: 60 } });
  await seatBoth();
  for (let round = 0; round < 4; round++) {
    expect(await ann.throw('rock')).toMatchObject({ ok: true });
    await pass(LIMITS.botThinkingMs / 4 + 1);
    await bob.throw('paper');
  }
  expect(await bob.pairing()).toMatchObject({ outcome: 'forfeit', winner: ann.id });
  expect(ann.visitor.snapshot.view.rounds).toBe(3);
});

test('when both bots are slow, neither forfeits, and the match ends as it stands', async () => {
  const { ann, seatBoth, round, pass } = await duel({ players: 'bots', options: { turnSeconds: 600 } });
  await seatBoth();
  await pass(LIMITS.botMatchMs - 1);
  await round('paper', 'rock');
  await pass(1);
  expect(await ann.pairing()).toMatchObject({ outcome: 'played', winner: ann.id });
});

test('withdrawing forfeits the match in hand, though one leads it', async () => {
  const { ann, bob, seatBoth, round, view } = await duel();
  await seatBoth();
  await round('paper', 'rock');
  await ann.withdraw();
  expect(await view()).toMatchObject({ status: 'finished', winners: [bob.id] });
  const { result, seats } = bob.visitor.snapshot;
  expect([result.reason, seats[result.winner].name]).toEqual(['left', 'Bob']);
});

test.each([
  ['withdraw', 2],
  ['remove', 0],
])('a duel that ends by %s changes %i ratings', async (how, changed) => {
  const { ann, seatBoth, round, rooms } = await duel();
  await seatBoth();
  await round('paper', 'rock');
  await ann[how]();
  expect(await rooms.database.reader.selectFrom('ratings').selectAll().execute()).toHaveLength(changed);
});

test.each(['banned', 'erased'])('a player who is %s is removed, and the rest play on', async (standing) => {
  const { ann, bob, rooms, pass, view } = await duel();
  await bob.join();
  await pass(1);
  await rooms.database.writer.updateTable('players').set({ standing }).where('id', '=', ann.id).execute();
  await pass(4000, 2000);
  expect(await view()).toMatchObject({ winners: [bob.id], entrants: [{ rank: 1 }, { status: 'removed' }] });
});

test('cancelling ends the matches, and decides and rates none', async () => {
  const { ann, seatBoth, round, order, view, rooms } = await duel();
  await seatBoth();
  await round('paper', 'rock');
  await order('cancel');
  expect(ann.visitor.snapshot.result.reason).toBe('cancelled');
  expect(await view()).toMatchObject({
    status: 'cancelled',
    winners: [],
    entrants: [{ played: 0 }, { played: 0 }],
  });
  expect(await rooms.database.reader.selectFrom('ratings').selectAll().execute()).toEqual([]);
});

test('after a crash the same room waits its whole time again, and if nobody returns both forfeit', async () => {
  const { ann, seatBoth, round, pass, crash } = await duel();
  const { roomId } = await ann.pairing();
  await pass(SHOW_UP_MS - 1);
  await crash();
  await pass(SHOW_UP_MS - 1);
  expect(await ann.pairing()).toMatchObject({ status: 'waiting', roomId });
  await seatBoth();
  await round('paper', 'rock');
  await crash();
  await pass(LIMITS.sharedGraceMs - 1);
  expect((await ann.pairing()).outcome).toBe(null);
  await pass(1);
  expect(await ann.pairing()).toMatchObject({ outcome: 'forfeit', winner: null });
});

test('a new leader picks up a result whose news it never heard', async () => {
  const { ann, seatBoth, round, pass, membership, view } = await duel({ options: { wins: 1 } });
  await seatBoth();
  membership.isLeader = false;
  await round('paper', 'rock');
  await pass(5000);
  expect((await view()).status).toBe('running');
  membership.isLeader = true;
  await pass(5000);
  expect(await view()).toMatchObject({ status: 'finished', winners: [ann.id] });
});

test('two leaders at once give each match one room', async () => {
  const hall = await startTournament(FOUR, { format: 'knockout' }, 2);
  await hall.pass(2000, 1000);
  const stored = await hall.rooms.database.reader.selectFrom('matches').select('room_id').execute();
  const paired = (await hall.view()).rounds[0].pairings.map(({ roomId }) => roomId).sort();
  expect(stored.map(({ room_id }) => room_id).sort()).toEqual(paired);
  await expect.poll(() => hall.rooms.directory.all.map(({ data }) => data.id).sort()).toEqual(paired);
});

test('a match whose room was lost with no verdict is played again', async () => {
  const { ann, rooms, crash, pass } = await duel();
  const lost = await ann.pairing();
  await rooms.database.writer.deleteFrom('rooms').execute();
  await crash();
  await pass(4000, 2000);
  expect(await ann.join()).toMatchObject({ ok: true });
  expect((await ann.pairing()).matchId).not.toBe(lost.matchId);
});

test("a score attack's run cannot be paused or begun again, shows its score live, and keeps it on leaving", async () => {
  const hall = await startTournament(['Ann'], { game: 'dragon', format: 'score-attack' });
  const [ann] = hall.entrants;
  await ann.join();
  await hall.settle();
  const { room, visitor } = ann;
  expect(await room.pause(visitor, true)).toMatchObject(refusal('cannot_pause'));
  expect(await room.act(visitor, 'again', { type: 'restart' })).toMatchObject(refusal('wrong_phase'));
  await hall.pass(3500, 500);
  expect(await ann.pairing()).toMatchObject({ status: 'playing', scores: [0] });
  await room.leave(visitor);
  await hall.settle();
  expect(await ann.line()).toMatchObject({ seated: true, forfeits: 0, played: 1 });
});

test('standings outlast their replays, and a tournament goes when it is old', async () => {
  const { ann, bob, seatBoth, round, pass, view, rooms } = await duel({
    options: { wins: 1 },
    visibility: 'unlisted',
  });
  const { database } = rooms;
  await seatBoth();
  await round('rock', 'paper');
  await pass(LIMITS.finishedFixtureMs);
  const before = await view();
  expect(await bob.pairing()).toMatchObject({ replayable: true });
  await sweep(rooms, { records: 0, guests: 0 }, 2 * 86_400_000);
  expect(await ann.pairing()).toMatchObject({ replayable: false, winner: bob.id });
  expect(await view()).toMatchObject({ entrants: before.entrants, organiser: { name: 'Host' } });

  await sweep(rooms, { tournaments: 0 });
  for (const table of ['tournaments', 'entrants', 'bouts'])
    expect(await database.reader.selectFrom(table).selectAll().execute()).toEqual([]);
});

test('a tournament in which nothing happens is cancelled, and its rooms close', async () => {
  const { order, pass, view, rooms } = await duel();
  await order('pause');
  const sweepAfter = await expiryAfter(rooms);
  await sweepAfter(LIMITS.idleTournamentMs - 1);
  expect((await view()).status).toBe('paused');
  await sweepAfter(2);
  await pass(2 * LIMITS.finishedFixtureMs, LIMITS.finishedFixtureMs);
  expect([(await view()).status, rooms.directory.all.length]).toEqual(['cancelled', 0]);
});

test.each([-3_600_000, 3_600_000])('a break lasts its time when the date moves by %i ms', async (shift) => {
  const hall = await startTournament(['Ann', 'Bob', 'Cy'], { format: 'round-robin', breakSeconds: 5 });
  await hall.order('hurry');
  expect(await hall.view()).toMatchObject({ round: 1, betweenRounds: true });
  hall.rooms.clock.dateShiftMs = shift;
  await hall.pass(4900, 700);
  expect((await hall.view()).round).toBe(1);
  await hall.pass(100);
  expect((await hall.view()).round).toBe(2);
});
