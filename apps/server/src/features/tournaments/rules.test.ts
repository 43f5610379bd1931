import { SERVER_CATALOG } from '@fairground/games';
import { LIMITS, newTournamentSchema, tournamentSchema } from '@fairground/protocol';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { advance } from './advance.ts';
import { command, enter, takeOut } from './commands.ts';
import { describe } from './describe.ts';
import { bracket, roundRobin } from './draw.ts';
import { createTournament } from './create.ts';
import { scheduleOf } from './schedule.ts';

const HOST = { id: 'host', name: 'Host', bot: false };
const playerOf = (name) => ({ id: name, name, bot: false });
const numbered = (count) => Array.from({ length: count }, (_, index) => `p${index}`);

function open(format, names, game = 'rps') {
  const { header } = createTournament(
    SERVER_CATALOG,
    newTournamentSchema.parse({ game, format, breakSeconds: 0 }),
    HOST,
    0,
  );
  const state = { ...header, entries: [], matches: [] };
  for (const name of names) enter(state, playerOf(name));
  return state;
}

/** Seeded in the order given. */
function started(format, names, game?) {
  const state = open(format, names, game);
  command(state, 'start', 0);
  state.entries.forEach((entry, index) => (entry.seed = index + 1));
  advance(state, 0);
  return state;
}

/** Plays to the end, with the verdicts that `decide` gives for each match's names. */
function playOut(state, decide) {
  while (state.status === 'running') {
    const match = state.matches.find(({ verdict }) => !verdict);
    const names = scheduleOf(state)[match.round - 1][match.slot].sides.map(({ name }) => name);
    Object.assign(match, {
      roomId: 'room',
      verdict: { scores: [], winner: null, forfeited: [], ...decide(names) },
    });
    advance(state, 0);
  }
  return tournamentSchema.parse(describe(state));
}

const scored = (first, second) => ({
  scores: [first, second],
  winner: first === second ? null : +(second > first),
});
const fromTable =
  (table) =>
  ([a, b]) =>
    scored(...(table[a + b] ?? table[b + a].toReversed()));
const ranks = ({ entrants }) => entrants.map(({ rank, name }) => `${rank} ${name}`);

test('in a round robin of any size, each pair meets once, and nobody twice in a round', () => {
  for (let size = 2; size <= LIMITS.roundRobinEntrants; size++) {
    const rounds = roundRobin(size);
    const met = rounds.flat().filter((pair) => pair.every((seed) => seed < size));
    expect(rounds).toHaveLength(size - 1 + (size % 2));
    expect(met).toHaveLength((size * (size - 1)) / 2);
    expect(new Set(met.map((pair) => pair.toSorted().join())).size).toBe(met.length);
    expect(rounds.every((pairs) => new Set(pairs.flat()).size === 2 * pairs.length)).toBe(true);
  }
});

test('a bracket of any size holds everybody once, gives its byes to the best seeds, and keeps the best two apart', () => {
  for (let size = 2; size <= LIMITS.entrants; size++) {
    const pairs = bracket(size);
    const byes = pairs.filter(([, second]) => second >= size).map(([first]) => first);
    expect(2 * pairs.length).toBe(2 ** Math.ceil(Math.log2(size)));
    expect(new Set(pairs.flat().filter((seed) => seed < size)).size).toBe(size);
    expect(Math.max(-1, ...byes)).toBe(2 * pairs.length - size - 1);
    expect([0, 1].map((seed) => pairs.flat().indexOf(seed) < pairs.length)).toEqual([true, false]);
  }
});

const event = fc.oneof(
  { weight: 8, arbitrary: fc.tuple(fc.nat(2), fc.nat(2)).map(([a, b]) => scored(a, b)) },
  { weight: 2, arbitrary: fc.subarray([0, 1], { minLength: 1 }).map((forfeited) => ({ forfeited })) },
  { weight: 1, arbitrary: fc.nat().map((quitter) => ({ quitter, ...scored(1, 0) })) },
);

test.each(['round-robin', 'knockout'])('a %s ends and adds up, whatever happens in its matches', (format) => {
  const check = (size, events) => {
    const state = started(format, numbered(size));
    const { status, entrants, rounds, winners } = playOut(state, (names) => {
      const { quitter, ...verdict } = events.next().value;
      expect(state.entries.filter(({ name }) => names.includes(name)).map(({ status }) => status)).toEqual([
        'in',
        'in',
      ]);
      if (quitter !== undefined) takeOut(state, HOST, `p${quitter % size}`);
      return verdict;
    });
    const pairings = rounds.flatMap((round) => round.pairings);
    const sum = (field) => entrants.reduce((total, entrant) => total + entrant[field], 0);
    const duels = pairings.filter(({ outcome }) => outcome !== 'bye');
    expect(status).toBe('finished');
    expect(pairings.filter((pairing) => pairing.status !== 'done')).toEqual([]);
    expect(sum('played')).toBe(2 * duels.length);
    expect(sum('wins')).toBe(duels.filter(({ winner }) => winner).length);
    expect(sum('scoreFor')).toBe(sum('scoreAgainst'));
    const points = entrants.filter(({ rank }) => rank).map((entrant) => entrant.points);
    expect(points).toEqual(points.toSorted((a, b) => b - a));
    if (format === 'round-robin')
      return void expect(entrants.every(({ played }) => played === size - 1)).toBe(true);

    expect(entrants.every(({ losses, draws }) => losses <= 1 && draws === 0)).toBe(true);
    const survivors = entrants.filter((entrant) => entrant.status === 'in' && entrant.seated);
    expect(winners).toEqual(survivors.map(({ name }) => name));
    expect(winners.length).toBeLessThanOrEqual(1);
    for (const [index, round] of rounds.slice(1).entries())
      expect(round.pairings.flatMap(({ players }) => players)).toEqual(
        rounds[index].pairings.map(({ winner }) => winner),
      );
  };
  fc.assert(fc.property(fc.integer({ min: 2, max: 11 }), fc.infiniteStream(event), check), {
    seed: 8,
    numRuns: 60,
  });
});

test('equal points go by the matches between those equals, then by the score, and are then shared', () => {
  const table = { ab: [3, 2], ac: [0, 3], ad: [3, 2], bc: [3, 0], bd: [3, 0], cd: [2, 3] };
  expect(ranks(playOut(started('round-robin', [...'abcd']), fromTable(table)))).toEqual([
    '1 a',
    '2 b',
    '3 d',
    '4 c',
  ]);
  const circle = { ab: [3, 2], bc: [3, 0], ca: [3, 2] };
  expect(ranks(playOut(started('round-robin', [...'abc']), fromTable(circle)))).toEqual([
    '1 b',
    '2 a',
    '3 c',
  ]);
  const level = playOut(
    started('round-robin', [...'abc']),
    fromTable({ ab: [1, 1], ac: [3, 0], bc: [3, 0] }),
  );
  expect(ranks(level)).toEqual(['1 a', '1 b', '3 c']);
  expect(level).toMatchObject({
    winners: ['a', 'b'],
    entrants: [{ points: 4, played: 2 }, {}, { points: 0 }],
  });
});

test("a knockout's draw is played again, and after two drawn deciders the better seed goes through", () => {
  const results = [scored(1, 1), scored(0, 2)];
  const [decided] = playOut(started('knockout', [...'ab']), () => results.shift()).rounds[0].pairings;
  expect(decided).toMatchObject({
    outcome: 'played',
    winner: 'b',
    scores: [0, 2],
    drawn: [{ scores: [1, 1] }],
  });
  const [level] = playOut(started('knockout', [...'ab']), () => scored(0, 0)).rounds[0].pairings;
  expect(level).toMatchObject({ outcome: 'seed', winner: 'a', drawn: [{}, {}] });
});

test('when both forfeit in a knockout, their next opponent has a bye', () => {
  const ended = playOut(started('knockout', [...'abcd']), ([first]) =>
    first === 'a' ? { forfeited: [0, 1] } : scored(0, 3),
  );
  expect(ended.rounds[1].pairings).toMatchObject([{ players: [null, 'c'], outcome: 'bye', winner: 'c' }]);
  expect(ranks(ended)).toEqual(['1 c', '2 b', 'null a', 'null d']);
});

test('one who withdraws keeps what was played, forfeits the rest, and has no rank', () => {
  const state = started('round-robin', [...'abcd']);
  const ended = playOut(state, (names) => {
    if (state.round === 2) takeOut(state, playerOf('a'), 'a');
    if (state.round === 2 && names.includes('a')) return { forfeited: [names.indexOf('a')] };
    return names[1] === 'a' ? scored(0, 3) : scored(3, 0);
  });
  expect(ended.entrants.at(-1)).toMatchObject({
    name: 'a',
    status: 'withdrawn',
    rank: null,
    wins: 1,
    forfeits: 2,
  });
  expect(ended.entrants.find(({ name }) => name === 'd').losses).toBeGreaterThan(0);
  expect(enter(state, playerOf('a'))).toMatchObject({ error: { code: 'entries_closed' } });
});

test('a score attack ranks by score and then by time, and gives no rank without a run', () => {
  const runs = {
    a: { forfeited: [0] },
    b: { scores: [0] },
    c: { scores: [4], timeMs: 900 },
    d: { scores: [4], timeMs: 800 },
  };
  const ended = playOut(started('score-attack', [...'abcd'], 'dragon'), ([name]) => runs[name]);
  expect(ranks(ended)).toEqual(['1 d', '2 c', '3 b', 'null a']);
  expect(ended.winners).toEqual(['d']);
});

test.each([
  ['round-robin', LIMITS.roundRobinEntrants],
  ['knockout', LIMITS.entrants],
])('a %s is full at %i, and its draw gives each a seed by lot', (format, places) => {
  const state = open(format, numbered(places));
  expect(enter(state, playerOf('late'))).toMatchObject({ error: { code: 'tournament_full' } });
  command(state, 'start', 0);
  const seeds = state.entries.map(({ seed }) => seed);
  const inOrder = seeds.map((_, index) => index + 1);
  expect(seeds).not.toEqual(inOrder);
  expect(seeds.toSorted((a, b) => a - b)).toEqual(inOrder);
});
