import { Api, Replay } from '@fairground/sdk';
import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { LIMITS, TICKS_PER_SECOND } from '@fairground/protocol';
import { MOVES } from '@fairground/games/rps/spec.ts';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { arcadeForFile, arcadeForTest, getJson } from '../../support/arcades.ts';
import { refusal, WireClient } from '../../support/wire-client.ts';
import { compete, follow, signUp } from './support/sockets.ts';

const { url } = await arcadeForFile();
const SLOW = { timeout: 120_000 };
const THROWS = 24;
const BEATEN_BY = { rock: 'paper', paper: 'scissors', scissors: 'rock' };

/** Bots that repeat a pattern, so that a match's score is known beforehand. */
const PATTERNS = { A: 'r', B: 'p', C: 's', D: 'rps', E: 'rrp', F: 'pssp', G: 'srr', H: 'prsp' };
const moveOf = (name) => (count) =>
  MOVES.find((move) => move[0] === PATTERNS[name][count % PATTERNS[name].length]);
const throwsWon = (name, rival) =>
  Array.from({ length: THROWS }).filter((_, count) => moveOf(name)(count) === BEATEN_BY[moveOf(rival)(count)])
    .length;

/** Each bot's line, worked out from the patterns alone. `forfeiter` says who gave up a match, if anyone did. */
function expectedLines(names, forfeiter = () => undefined) {
  const result = (name, rival) => {
    const gaveUp = forfeiter(name, rival);
    const [won, lost] = gaveUp ? [0, 0] : [throwsWon(name, rival), throwsWon(rival, name)];
    const lead = gaveUp ? (gaveUp === name ? -1 : 1) : won - lost;
    return { rival, won, lost, points: lead > 0 ? 3 : Number(lead === 0), forfeits: Number(gaveUp === name) };
  };
  const resultsOf = (name) => names.filter((rival) => rival !== name).map((rival) => result(name, rival));
  const sum = (results, field) => results.reduce((total, each) => total + each[field], 0);
  const pointsOf = (name) => sum(resultsOf(name), 'points');
  const meritOf = (name) => {
    const results = resultsOf(name);
    const amongEquals = results.filter(({ rival }) => pointsOf(rival) === pointsOf(name));
    return (
      1e6 * pointsOf(name) + 1e3 * sum(amongEquals, 'points') + sum(results, 'won') - sum(results, 'lost')
    );
  };
  return names
    .map((name) => ({
      name,
      rank: 1 + names.filter((other) => meritOf(other) > meritOf(name)).length,
      played: names.length - 1,
      points: pointsOf(name),
      forfeits: sum(resultsOf(name), 'forfeits'),
      scoreFor: sum(resultsOf(name), 'won'),
      scoreAgainst: sum(resultsOf(name), 'lost'),
    }))
    .sort((a, b) => a.rank - b.rank);
}

async function startBots(at, names, settings, onThrow) {
  const teacher = await signUp(at, 'Teacher');
  const request = { game: 'rps', format: 'round-robin', players: 'bots', breakSeconds: 0, ...settings };
  const { id } = (await teacher.tournaments.create(request)).value;
  const bots = await Promise.all(
    names.map(async (name) =>
      compete(at, id, await signUp(at, name, true), moveOf(name), (turn) => onThrow(name, turn)),
    ),
  );
  const projector = await follow(at, id);
  await teacher.tournaments.command(id, 'start');
  return { id, teacher, projector, bots };
}

test('a round robin of eight bots, one of which dies half-way, gives the right standings', SLOW, async () => {
  const names = Object.keys(PATTERNS);
  const { id, teacher, projector, bots } = await startBots(
    url,
    names,
    { options: { throws: THROWS, turnSeconds: 3 } },
    (name, turn) => {
      if (name === 'B' && turn.round === 4 && turn.count === THROWS / 2) turn.connection.close();
    },
  );
  const ended = await projector.ended();
  await Promise.all(bots.map(({ done }) => done));

  const nameOf = (playerId) => ended.entrants.find((entrant) => entrant.playerId === playerId).name;
  const afterDeath = ended.rounds
    .slice(3)
    .flatMap(({ pairings }) => pairings.map(({ players }) => players.map(nameOf).sort().join('')));
  const forfeiter = (...pair) =>
    pair.includes('B') && afterDeath.includes(pair.sort().join('')) ? 'B' : undefined;
  const expected = expectedLines(names, forfeiter);
  expect(ended.entrants).toMatchObject(expected);
  expect(ended.entrants.find(({ name }) => name === 'B')).toMatchObject({ forfeits: 4, absent: true });
  expect(ended.winners.map(nameOf)).toEqual(
    expected.filter(({ rank }) => rank === 1).map(({ name }) => name),
  );
  expect((await teacher.tournaments.get(id)).value, 'the updates add up to the whole').toEqual(ended);

  const sheet = await fetch(`${url}api/v1/tournaments/${id}/standings.csv`);
  const bytes = Buffer.from(await sheet.arrayBuffer());
  expect([sheet.headers.get('content-type'), bytes.toString('hex', 0, 3)]).toEqual([
    'text/csv; charset=utf-8',
    'efbbbf',
  ]);
  expect(parse(bytes, { bom: true, columns: true, cast: true })).toMatchObject(
    expected.map(({ rank, name, points }) => ({ rank, name, points })),
  );
  expect(
    parse(await (await fetch(`${url}api/v1/tournaments/${id}/matches.csv`)).text(), { columns: true }),
  ).toHaveLength(28);
});

test(
  'a tournament goes on after kill -9, in a match and between rounds, with no match counted twice',
  SLOW,
  async () => {
    const arcade = await arcadeForTest();
    const names = [...'ADEF'];
    const crash = () => arcade.kill().then(() => arcade.restart());
    let midMatch;
    const settings = { options: { throws: THROWS, turnSeconds: 60 }, showUpSeconds: 60, advance: 'manual' };
    const { id, teacher, projector } = await startBots(
      arcade.url,
      names,
      settings,
      (name, { round, count }) => {
        // The last throws of the round are on their way, or their verdicts are.
        if (round === 1 && count === THROWS - 1) midMatch ??= crash();
      },
    );
    for (const round of [1, 2]) {
      await projector.live.until((now) => now.round === round && now.betweenRounds, SLOW.timeout);
      await midMatch;
      expect(await teacher.tournaments.command(id, 'next')).toMatchObject({ ok: true });
      if (round === 2) await crash();
    }
    const ended = await projector.ended();
    expect(ended.entrants).toMatchObject(expectedLines(names));

    const matchIds = ended.rounds.flatMap(({ pairings }) => pairings.map(({ matchId }) => matchId));
    const histories = await Promise.all(ended.entrants.map(({ playerId }) => teacher.api.history(playerId)));
    expect(histories.flatMap(({ value }) => value.matches.map(({ matchId }) => matchId)).sort()).toEqual(
      [...matchIds, ...matchIds].sort(),
    );
    for (const matchId of matchIds) {
      const { value: record } = await teacher.api.match(matchId);
      expect(record.log.filter(({ type }) => type === 'action')).toHaveLength(2 * THROWS);
      expect(verifyRecord(record, GAMES).holds).toBe(true);
    }
    expect(arcade.output).not.toContain('"level":50');
  },
);

test(
  'a knockout of five people runs to a winner, and each match can be watched and replayed',
  SLOW,
  async () => {
    const people = [];
    for (const name of ['Ann', 'Bob', 'Cy', 'Di', 'Eve']) people.push(await signUp(url, name));
    const [ann] = people;
    const request = {
      game: 'rps',
      format: 'knockout',
      options: { wins: 2 },
      breakSeconds: 0,
      visibility: 'unlisted',
    };
    const { id } = (await ann.tournaments.create(request)).value;
    const projector = await follow(url, id);
    let watched;
    const watchFirst = () =>
      (watched ??= projector.live
        .until(({ rounds }) => rounds[0]?.pairings.some(({ roomId }) => roomId))
        .then(({ rounds }) =>
          projector.connection.watch(rounds[0].pairings.find(({ roomId }) => roomId).roomId),
        ));
    // Each throws paper one round in five and otherwise rock, so of any two, the one who entered first wins.
    for (const [index, person] of people.entries())
      await compete(url, id, person, (count) => (count % 5 === index ? 'paper' : 'rock'), watchFirst);
    await ann.tournaments.command(id, 'start');

    const { winners, entrants, rounds } = await projector.ended();
    expect(winners).toEqual([ann.id]);
    expect(entrants.map(({ status }) => status)).toEqual(['in', ...Array(4).fill('eliminated')]);
    expect(rounds.map(({ pairings }) => pairings.map(({ outcome }) => outcome).join())).toEqual([
      'bye,played,bye,bye',
      'played,played',
      'played',
    ]);
    expect((await watched).room.snapshot).toMatchObject({ phase: 'over', tournament: { id, round: 1 } });
    for (const { matchId, scores, replayable } of rounds
      .flatMap(({ pairings }) => pairings)
      .filter(({ matchId }) => matchId)) {
      const { replay } = await Replay.open(new Api(url), matchId);
      expect([replayable, replay.index.result.scores]).toEqual([true, scores]);
    }
    expect(
      JSON.stringify([await getJson(`${url}api/v1/tournaments`), await getJson(`${url}api/v1/rooms`)]),
    ).not.toContain(id);
  },
);

test(
  'every entrant of a score attack starts from the same layout, and has the same time, in each game',
  SLOW,
  async () => {
    const people = await Promise.all(['Ann', 'Bob', 'Cy'].map((name) => signUp(url, name)));
    async function attack(game) {
      const { id } = (await people[0].tournaments.create({ game, format: 'score-attack', playSeconds: 1 }))
        .value;
      for (const person of people) await person.tournaments.enter(id);
      await people[0].tournaments.command(id, 'start');
      const runs = people.map(async (person, index) => {
        const { live } = await follow(url, id, person.token);
        const { room } = (await live.matches(person.id).next()).value;
        // The lobby shows a stand-in for the layout.
        const { view, stage, timeLimitTicks } = await room.until(({ lobby }) => !lobby);
        room.input([['left'], ['right'], []][index]);
        const { matchId } = await room.until(({ phase }) => phase === 'over');
        return {
          start: { view, stage, timeLimitTicks },
          record: (await person.api.match(matchId)).value,
          live,
        };
      });
      return Promise.all(runs);
    }

    const games = ['disks', 'asteroids', 'dragon'];
    const [again, ...attacks] = await Promise.all(['disks', ...games].map(attack));
    expect(again[0].start).not.toEqual(attacks[0][0].start);
    for (const runs of attacks) {
      expect(runs[0].start).toMatchObject({ view: { tick: 0 }, timeLimitTicks: TICKS_PER_SECOND });
      expect(runs[0].start.view.entities.length).toBeGreaterThan(0);
      expect(new Set(runs.flatMap(({ record }) => [record.seed, record.layoutSeed])).size).toBe(
        people.length + 1,
      );
      const { entrants } = await runs[0].live.until(({ status }) => status === 'finished');
      for (const [index, { start, record }] of runs.entries()) {
        expect(start).toEqual(runs[0].start);
        expect(record.log.at(-1)).toMatchObject({ reason: 'time', tick: TICKS_PER_SECOND });
        expect(verifyRecord(record, GAMES).holds).toBe(true);
        expect(entrants.find(({ playerId }) => playerId === people[index].id).points).toBe(
          record.result.scores[0],
        );
      }
      expect(JSON.stringify(runs[0].live.tournament)).not.toContain(runs[0].record.layoutSeed);
    }
  },
);

test('only the right players enter and only the organiser commands, and each refusal names its cause', async () => {
  const [host, ann, bob, bot] = await Promise.all(
    ['Host', 'Ann', 'Bob', 'Bot'].map((name) => signUp(url, name, name === 'Bot')),
  );
  for (const [request, code, message] of [
    [{ game: 'vending', format: 'knockout' }, 'invalid_request', /no tournaments/],
    [{ game: 'asteroids', format: 'knockout' }, 'invalid_request', /score-attack/],
    [{ game: 'rps', format: 'knockout', options: { opponent: 'expert' } }, 'invalid_options', /wins/],
    [{ game: 'rps', format: 'knockout', options: { wins: 0 } }, 'invalid_options', /^wins/],
    [{ game: 'rps', format: 'knockout', title: 'x'.repeat(61) }, 'invalid_request', /60 characters/],
  ])
    expect((await host.tournaments.create(request)).error).toEqual({
      code,
      message: expect.stringMatching(message),
    });
  const forBots = await host.tournaments.create({
    game: ' RPS ',
    format: 'Round-Robin',
    players: 'bots',
    title: ' 9B\r\n\0cup ',
  });
  expect(forBots.value).toMatchObject({ title: '9B cup', settings: { options: { throws: 1000 } } });
  expect(await ann.tournaments.enter(forBots.value.id)).toMatchObject(refusal('wrong_players'));

  const { id } = (await host.tournaments.create({ game: 'rps', format: 'knockout' })).value;
  expect(await bot.tournaments.enter(id)).toMatchObject(refusal('wrong_players'));
  expect(await ann.tournaments.enter('nowhere')).toMatchObject(refusal('tournament_not_found'));
  await Promise.all([ann, ann, bob].map(({ tournaments }) => tournaments.enter(id.toUpperCase())));
  expect(await ann.tournaments.command(id, 'start')).toMatchObject(refusal('not_organiser'));
  expect(await ann.tournaments.remove(id, bob.id)).toMatchObject(refusal('not_organiser'));
  await host.tournaments.remove(id, bob.id);
  expect(await bob.tournaments.enter(id)).toMatchObject(refusal('removed'));
  expect(await host.tournaments.command(id, 'start')).toMatchObject(refusal('not_enough_players'));
  expect((await ann.tournaments.withdraw(id)).value.entrants).toEqual([]);
  await ann.tournaments.enter(id);
  await ann.api.rename('Annie');
  await host.tournaments.enter(id);
  const starts = await Promise.all([1, 2].map(() => host.tournaments.command(id, 'start')));
  expect(starts.flatMap(({ value }) => value?.entrants.map(({ name }) => name) ?? [])).toEqual([
    'Annie',
    'Host',
  ]);
  expect(await (await signUp(url, 'Late')).tournaments.enter(id)).toMatchObject(refusal('entries_closed'));
});

test('lists are paged, and an organiser and a socket each have only so many tournaments', async () => {
  const host = await signUp(url, 'Busy');
  const create = () => host.tournaments.create({ game: 'rps', format: 'knockout', visibility: 'unlisted' });
  const ids = [];
  while (ids.length < LIMITS.tournamentsPerOrganiser) ids.push((await create()).value.id);
  expect(await create()).toMatchObject(refusal('too_many_tournaments'));
  await host.tournaments.command(ids[0], 'cancel');
  ids.push((await create()).value.id);

  const first = (await host.tournaments.list({ whose: 'mine', show: 'live', limit: 15 })).value;
  const second = (await host.tournaments.list({ whose: 'mine', show: 'live', cursor: first.nextCursor }))
    .value;
  expect([...first.tournaments, ...second.tournaments].map(({ id }) => id).sort()).toEqual(
    ids.slice(1).sort(),
  );
  expect(await host.tournaments.list({ cursor: 'junk' })).toMatchObject(refusal('invalid_request'));

  const watcher = await WireClient.connect(url);
  const watch = (tournamentId) => watcher.ask('tournament:watch', { tournamentId });
  expect(await watch('nowhere')).toMatchObject(refusal('tournament_not_found'));
  const replies = await Promise.all(ids.map(watch));
  expect(replies.filter(({ ok }) => !ok)).toMatchObject([refusal('too_many_tournaments')]);
  await watcher.ask('tournament:leave', { tournamentId: ids[0] });
  expect(await watch(ids.at(-1))).toEqual({ ok: true });
});
