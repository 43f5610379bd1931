// A result is what was played.
import { expect, test } from 'vitest';
import { call } from '../../support/admin.ts';
import { arcadeForFile, getJson } from '../../support/arcades.ts';
import {
  DUEL,
  openTournament,
  players,
  reconnect,
  shows,
  startDuel,
  winDuel,
  winRounds,
} from '../../support/play.ts';
import { refusal, WireClient } from '../../support/wire-client.ts';

const { url } = await arcadeForFile('--no-rate-limit');
const get = (path) => getJson(`${url}api/v1/${path}`);
const historyOf = async ({ playerId }) => (await get(`players/${playerId}/matches`)).matches;
const ratingOf = async ({ playerId }) => (await get(`players/${playerId}`)).ratings[0];
const changesOf = async (matchId) => (await get(`matches/${matchId}/ratings`)).changes;
const SCORE_ATTACK = { game: 'disks', format: 'score-attack' };

test('turning spectating off while losing cancels neither the loss nor the win', async () => {
  const [ann, bob] = await players(url, 'Ann', 'Bob');
  const { roomId, matchId } = await startDuel(ann, bob);
  await winRounds(roomId, bob, ann, 1);
  await ann.ask('room:spectating', { roomId, on: false });
  await shows(bob, { counts: true, rated: true, privateReplay: true });
  await winRounds(roomId, bob, ann, 1);
  expect(await changesOf(matchId)).toMatchObject([{ after: 1338 }, { after: 1662 }]);
  expect(await historyOf(bob)).toMatchObject([{ matchId, result: { winner: 1 }, hasReplay: false }]);
  expect(await get(`matches/${matchId}/replay`)).toMatchObject({ error: { code: 'spectating_off' } });
});

test('turning spectating on while winning does not make a duel count', async () => {
  const [ann, bob] = await players(url, 'Ann', 'Bob');
  const { roomId } = await startDuel(ann, bob, { spectating: false });
  await winRounds(roomId, ann, bob, 1);
  await ann.ask('room:spectating', { roomId, on: true });
  await winRounds(roomId, ann, bob, 1);
  await shows(ann, { phase: 'over', counts: false, rated: false });
  expect([await historyOf(ann), await ratingOf(ann)]).toEqual([[], undefined]);
});

test.each([
  [{ wins: 1 }, 0],
  [{ wins: 9, throws: 4 }, 0],
  [{ wins: 2 }, 2],
  [{ wins: 1, throws: 5 }, 2],
])('a duel of %o changes %i ratings', async (options, changed) => {
  const [ann, bob] = await players(url, 'Ann', 'Bob');
  expect(await changesOf(await winDuel(ann, bob, options))).toHaveLength(changed);
  expect(await historyOf(ann)).toHaveLength(1);
});

test('throwaway players and one partner give no established place, then or later', async () => {
  const [farmer, partner, ...club] = await players(url, 'Farmer', 'Partner', 'A', 'B', 'C', 'D');
  for (let duel = 0; duel < 10; duel++) await winDuel(farmer, (await players(url, 'Throwaway'))[0]);
  for (let duel = 0; duel < 10; duel++) await winDuel(farmer, partner);
  expect(await ratingOf(farmer)).toMatchObject({ rating: { wins: 20, provisional: true } });
  expect(await ratingOf(partner)).toMatchObject({ rating: { provisional: true } });
  expect((await ratingOf(farmer)).score).toBeGreaterThan(1900);

  for (const winner of club) for (const loser of club) if (winner !== loser) await winDuel(winner, loser);
  for (const member of club) expect((await ratingOf(member)).rating.provisional).toBe(false);
  for (const member of club.slice(1)) await winDuel(farmer, member);
  const established = await ratingOf(farmer);
  expect(established.rating.provisional).toBe(false);
  expect(established.score).toBeLessThan(1560);

  await winDuel(farmer, partner);
  await winDuel(partner, farmer);
  expect((await ratingOf(farmer)).score).toBe(established.score);
  for (let duel = 0; duel < 40; duel++) await winDuel(farmer, club[0]);
  const gained = (await ratingOf(farmer)).score - established.score;
  expect(gained).toBeGreaterThan(100);
  expect(gained).toBeLessThanOrEqual(251);
});

test("a vending score made under another's name is not credited to the player", async () => {
  const [ann] = await players(url, 'Ann');
  const { roomId } = await ann.ask('room:create', { game: 'vending' });
  let actions = 0;
  const act = (action) => ann.ask('room:act', { roomId, id: `${actions++}`, action });
  const guessTwenty = async () => {
    for (let guess = 0; guess < 20; guess++) await act({ type: 'guess', number: 1 });
    return ann.snapshot.matchId;
  };
  const own = await guessTwenty();
  await act({ type: 'newPlayer', name: 'Bob' });
  await guessTwenty();
  expect(ann.snapshot.counts).toBe(false);
  await act({ type: 'exit' });
  expect((await historyOf(ann)).map(({ matchId }) => matchId)).toEqual([own]);
  expect((await get(`players/${ann.playerId}`)).bests).toMatchObject([{ matchId: own }]);
});

test('a duel waits for a creator who is elsewhere, and calls them in any tab', async () => {
  const [ann, bob] = await players(url, 'Ann', 'Bob');
  const { roomId } = await ann.ask('room:create', DUEL);
  await ann.ask('room:detach', { roomId });
  await bob.ask('room:join', { roomId });
  expect(bob.snapshot).toMatchObject({ lobby: true, phase: 'waiting' });

  const tab = await reconnect(url, ann);
  await tab.ask('calls:watch', {});
  await expect.poll(() => tab.all('calls').at(-1)).toEqual([{ roomId, game: 'rps' }]);
  await tab.ask('room:join', { roomId });
  await shows(bob, { phase: 'playing' });
  await expect.poll(() => tab.all('calls').at(-1)).toEqual([]);
  expect(await (await WireClient.connect(url)).ask('calls:watch', {})).toMatchObject(
    refusal('token_required'),
  );
});

test('a rematch waits for a player who asked for it and went away, and a request can be taken back', async () => {
  const [ann, bob] = await players(url, 'Ann', 'Bob');
  const { roomId, matchId } = await startDuel(ann, bob);
  await winRounds(roomId, ann, bob, 2);
  await ann.ask('room:rematch', { roomId });
  await ann.ask('room:detach', { roomId });
  await bob.ask('room:rematch', { roomId });
  await bob.ask('room:rematch', { roomId, ready: false });
  await ann.ask('room:join', { roomId });
  expect(ann.snapshot).toMatchObject({ matchId, phase: 'over' });
  await bob.ask('room:rematch', { roomId });
  expect(bob.snapshot.phase).toBe('playing');
});

test('an entrant of two tournaments is called to both', async () => {
  const [host, ann, bob] = await players(url, 'Host', 'Ann', 'Bob');
  const ids = [];
  for (const format of ['knockout', 'round-robin']) {
    const cup = await openTournament(url, host, [ann, bob], { format });
    await cup.order('start');
    ids.push(cup.id);
  }
  await ann.ask('calls:watch', {});
  await expect
    .poll(() =>
      ann
        .all('calls')
        .at(-1)
        ?.map(({ tournamentId }) => tournamentId)
        .sort(),
    )
    .toEqual(ids.sort());
});

test("an organiser's own duel is unrated, since they could cancel it", async () => {
  const [ann, bob] = await players(url, 'Ann', 'Bob');
  const cup = await openTournament(url, ann, [ann, bob], { format: 'knockout' });
  await cup.order('start');
  await Promise.all([cup.sit(ann), cup.sit(bob)]);
  await shows(bob, { phase: 'playing', counts: true, rated: false });
});

test('in a knockout of five, those who never took a seat have no rank, though they drew byes', async () => {
  const [host, ...five] = await players(url, 'Host', 'A', 'B', 'C', 'D', 'E');
  const cup = await openTournament(url, host, five, {
    format: 'knockout',
    options: { wins: 2 },
    breakSeconds: 0,
    showUpSeconds: 2,
  });
  const { rounds } = await cup.order('start');
  const { players: ids } = rounds[0].pairings.find(({ outcome }) => outcome !== 'bye');
  const [winner, loser] = ids.map((id) => five.find(({ playerId }) => playerId === id));
  const [roomId] = await Promise.all([cup.sit(winner), cup.sit(loser)]);
  await winRounds(roomId, winner, loser, 2);
  await cup.becomes({ round: 2 });
  await cup.sit(winner);
  await cup.becomes({ status: 'finished', winners: [winner.playerId] });
  expect((await cup.sheet()).map(({ rank, status }) => `${rank} ${status}`)).toEqual([
    '1 in',
    '2 eliminated',
    ...Array(3).fill(' no-show'),
  ]);
});

test('if nobody comes, a bye wins nothing', async () => {
  const [host, ...three] = await players(url, 'Host', 'A', 'B', 'C');
  const cup = await openTournament(url, host, three, { format: 'knockout', showUpSeconds: 1 });
  await cup.order('start');
  await cup.becomes({
    status: 'finished',
    winners: [],
    entrants: Array(3).fill({ rank: null, seated: false }),
  });
  expect((await cup.sheet()).map(({ status }) => status).sort()).toEqual(['no-show', 'no-show', 'unplayed']);
});

test('a score attack in which nobody scores has no winner', async () => {
  const [host, ...two] = await players(url, 'Host', 'A', 'B');
  const cup = await openTournament(url, host, two, {
    game: 'asteroids',
    format: 'score-attack',
    playSeconds: 1,
  });
  await cup.order('start');
  await Promise.all(two.map(cup.sit));
  await cup.becomes({ status: 'finished', winners: [], entrants: [{ rank: null }, { rank: null }] });
  expect(await cup.sheet()).toMatchObject(Array(2).fill({ rank: '', score: '0', status: 'in' }));
});

test('a score attack gives nothing to one who looks first or disconnects, and a finished run stands', async () => {
  const [host, ann, bob, spy] = await players(url, 'Host', 'Ann', 'Bob', 'Spy');
  const cup = await openTournament(url, host, [ann, bob, spy], SCORE_ATTACK);
  await cup.order('start');
  const [annsRoom, spysRoom] = await Promise.all([cup.sit(ann), cup.sit(spy)]);
  const inLobby = ann.snapshot;
  await spy.ask('room:leave', { roomId: spysRoom });
  const spysRecord = `matches/${spy.snapshot.matchId}`;
  expect(await get(spysRecord)).toMatchObject({ error: { code: 'wrong_phase' } });
  expect(ann.snapshot.lobby).toBe(true);

  const bobsRoom = await cup.sit(bob);
  await Promise.all([ann, bob].map((client) => shows(client, { lobby: false })));
  const firstShown = (client) => client.all('snapshot').find(({ lobby }) => !lobby).view;
  expect(firstShown(ann)).toEqual(firstShown(bob));
  expect([inLobby, spy.snapshot].map(({ view }) => view.entities)).not.toContainEqual(
    firstShown(ann).entities,
  );

  await shows(bob, { phase: 'playing' });
  await host.ask('room:watch', { roomId: bobsRoom });
  bob.socket.close();
  await shows(host, { seats: [{ connected: false }] });
  const { tick } = host.snapshot.view;
  await expect.poll(() => host.snapshot.view.tick).toBeGreaterThan(tick + 30);

  await ann.ask('room:leave', { roomId: annsRoom });
  await cup.withdraw(ann);
  const line = (await cup.read()).entrants.find(({ playerId }) => playerId === ann.playerId);
  expect(line).toMatchObject({ status: 'in', played: 1, forfeits: 0 });
  await call(url, `POST tournaments/${cup.id}/cancel`, {}, host.token);
  expect(await get(spysRecord)).toHaveProperty('layoutSeed');
});

test('a tab that only watches does not give up the seat when it leaves', async () => {
  const [ann, bob] = await players(url, 'Ann', 'Bob');
  const { roomId } = await startDuel(ann, bob);
  await winRounds(roomId, ann, bob, 1);
  const [second, third] = [await reconnect(url, ann), await reconnect(url, ann)];
  await second.ask('room:join', { roomId });
  await second.ask('room:detach', { roomId });
  await third.ask('room:watch', { roomId });
  for (const tab of [ann, third]) await tab.ask('room:leave', { roomId });
  await second.ask('room:join', { roomId });
  expect(second.snapshot).toMatchObject({ phase: 'playing', seats: [{ left: false }, { left: false }] });
});

test('both players are called to a duel that both have stepped away from', async () => {
  const [ann, bob] = await players(url, 'Ann', 'Bob');
  const { roomId } = await startDuel(ann, bob);
  for (const client of [ann, bob]) await client.ask('room:detach', { roomId });
  for (const client of [ann, bob]) {
    await client.ask('calls:watch', {});
    await expect.poll(() => client.all('calls').at(-1)).toEqual([{ roomId, game: 'rps' }]);
  }
});

test.each([
  ['knockout', '2'],
  ['round-robin', ''],
])('nobody is first in a %s whose only match both players forfeit', async (format, rank) => {
  const [host, ...two] = await players(url, 'Host', 'A', 'B');
  const cup = await openTournament(url, host, two, { format, options: { turnSeconds: 1 } });
  await cup.order('start');
  await Promise.all(two.map(cup.sit));
  await cup.becomes({ status: 'finished', winners: [] });
  expect(await cup.sheet()).toMatchObject([{ rank }, { rank }]);
});
