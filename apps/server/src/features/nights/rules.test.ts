import { SERVER_CATALOG } from '@fairground/games';
import { newNightSchema, NIGHT_COMMANDS, nightSchema, refuse } from '@fairground/protocol';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { advance } from './advance.ts';
import { command, enter, takeOut } from './commands.ts';
import { createNight } from './create.ts';
import { describe } from './describe.ts';

const playerOf = (id) => ({ id, name: id, bot: false });
const HOST = playerOf('host');
const ARENA = { game: 'disks', options: { mode: 'arena' } };
const DUELS = { game: 'rps', options: { opponent: 'player' } };

function open(rounds, ids: string[], off = '') {
  const check = (game) => (game === off ? refuse('game_disabled') : { ok: true });
  const request = newNightSchema.parse({ rounds, advance: 'manual' });
  const state = {
    ...createNight(SERVER_CATALOG, () => ({ ok: true }), request, HOST, 0).header,
    entries: [],
    matches: [],
  };
  const settled = (reply?) => (
    ['open', 'running', 'paused'].includes(state.status) && advance(state, 0, check),
    reply
  );
  const idAt = (position) => state.entries.find((entry) => entry.position === position).playerId;
  const night = {
    view: () => nightSchema.parse(describe(state)),
    enter: (id) => settled(enter(state, playerOf(id))),
    takeOut: (caller, id) => settled(takeOut(state, caller, id)),
    order: (name) => settled(command(state, name, 0)),
    /** Ends the round with these scores. Those who are not named did not come, and a null one got no seat. */
    play(scores: Record<string, number | null>) {
      for (const match of state.matches.filter(({ verdict }) => !verdict)) {
        const came = match.positions.filter((position) => idAt(position) in scores);
        const positions = came.filter((position) => scores[idAt(position)] !== null);
        const waited = came.filter((position) => !positions.includes(position));
        match.matchId = 'match';
        match.verdict = {
          scores: positions.map((each) => scores[idAt(each)]),
          winner: null,
          forfeited: [],
          positions,
          waited,
        };
      }
      settled();
    },
    totals: () => Object.fromEntries(night.view().entrants.map(({ playerId, points }) => [playerId, points])),
    groups: () => night.view().rounds[state.round - 1].matches.map(({ players }) => players.join('')),
  };
  for (const id of ids) night.enter(id);
  night.order('start');
  return night;
}

test('the default list is each party mode twice, and an arena takes all 32', () => {
  const { rounds } = open(undefined, ['a']).view();
  expect(rounds.map(({ game }) => game).join()).toBe('disks,rps,asteroids,disks,rps,asteroids');
  expect(open([ARENA], ['a']).view().rounds[0].options).toMatchObject({ seats: 32 });
});

test('points go by place, equals share a place, and they add up through a latecomer and a leaver', () => {
  const night = open([ARENA, ARENA], ['a', 'b', 'c', 'd']);
  night.enter('e');
  night.play({ a: 9, b: 5, c: 5, d: -1 });
  expect(night.totals()).toEqual({ a: 4, b: 3, c: 3, d: 1, e: 0 });
  night.takeOut(playerOf('a'), 'a');
  night.order('next');
  expect(night.groups()).toEqual(['bcde']);
  night.play({ b: 1, c: 2, e: 3 });
  night.order('next');
  expect(night.totals()).toEqual({ c: 5, a: 4, b: 4, e: 3, d: 1 });
  expect(night.view()).toMatchObject({ status: 'finished', winners: ['c'] });
});

test('one who had no seat gets the middle points, and comes first in the next round', () => {
  const night = open([ARENA, ARENA], ['a', 'b', 'c', 'd']);
  night.play({ a: 3, b: 2, c: 1, d: null });
  night.order('next');
  expect([night.totals().d, night.groups()]).toEqual([2, ['dabc']]);
});

test('duels pair neighbours in the standings, and the odd one out changes', () => {
  const night = open([DUELS, DUELS], ['a', 'b', 'c', 'd', 'e']);
  expect(night.groups()).toEqual(['ab', 'cd', 'e']);
  night.play({ a: 0, b: 3, c: 1, d: 3 });
  night.order('next');
  expect(night.groups()).toEqual(['eb', 'dc', 'a']);
});

test('a skipped round counts for nothing, a repeat comes once however often it is asked for, and a removed player is gone', () => {
  const night = open([ARENA, DUELS, ARENA], ['a', 'b', 'c']);
  night.order('skip');
  night.order('repeat');
  night.order('repeat');
  night.takeOut(HOST, 'c');
  night.play({ a: 1, b: 2 });
  expect(night.view().rounds.map(({ game, status }) => `${game} ${status}`)).toEqual([
    'disks skipped',
    'rps done',
    'rps scheduled',
    'disks scheduled',
  ]);
  expect([night.totals(), night.enter('c').error.code]).toEqual([{ b: 2, a: 1 }, 'removed']);
  night.order('finish');
  expect(night.view()).toMatchObject({ status: 'finished', roundCount: 2 });
  night.order('repeat');
  expect(night.view()).toMatchObject({ status: 'running', round: 3, winners: [], endedAt: null });
});

test('a round that nobody came to pauses the night, and is played again', () => {
  const night = open([ARENA], ['a']);
  night.play({});
  expect(night.view()).toMatchObject({ status: 'paused', roundCount: 2 });
  night.order('next');
  night.play({ a: 1 });
  expect(night.totals()).toEqual({ a: 1 });
});

test('a round is skipped if its game has been switched off, or it has too few players', () => {
  const night = open([ARENA, DUELS, { game: 'dragon' }], ['a'], 'disks');
  expect(night.view().rounds.map(({ status }) => status)).toEqual(['skipped', 'skipped', 'playing']);
});

test('whatever the host and the players do, totals are the sum of the rounds that are done, and emblems differ', () => {
  const steps = fc.array(
    fc.oneof(
      fc
        .constantFrom(...NIGHT_COMMANDS.filter((name) => name !== 'cancel'))
        .map((name) => (night) => night.order(name)),
      fc.constantFrom(...'abcde').map((id) => (night) => night.enter(id)),
      fc.constantFrom(...'abcde').map((id) => (night) => night.takeOut(playerOf(id), id)),
      fc.dictionary(fc.constantFrom(...'abcde'), fc.nat(3)).map((scores) => (night) => night.play(scores)),
    ),
    { maxLength: 40 },
  );
  const property = fc.property(steps, (all) => {
    const night = open([ARENA, DUELS, ARENA], ['a', 'b']);
    for (const step of all) {
      step(night);
      const { entrants, rounds, round } = night.view();
      const results = rounds.flatMap((each) => (each.status === 'done' ? each.results : []));
      for (const { playerId, points } of entrants)
        expect(points).toBe(
          results.reduce((sum, result) => sum + (result.playerId === playerId ? result.points : 0), 0),
        );
      const emblems = entrants.flatMap(({ status, emblem }) => (status === 'in' ? emblem : []));
      expect([new Set(emblems).size, round <= rounds.length]).toEqual([emblems.length, true]);
    }
  });
  fc.assert(property, { seed: 17, numRuns: 150 });
});
