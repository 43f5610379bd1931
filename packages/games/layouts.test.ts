import { verifyRecord } from '@fairground/engine';
import { fixedOptions } from '@fairground/protocol';
import { describe, expect, test } from 'vitest';
import { addWaveRocks } from './asteroids/rules/rock.ts';
import { startLevel } from './disks/rules/level.ts';
import { CATALOG, SPECS } from './catalog.ts';
import { GAMES } from './index.ts';
import { playMatch, PlayedMatch } from './testing/play.ts';
import { rulesFor } from './testing/rules-for.ts';
import { loadSample } from './testing/sample.ts';

const offering = (format) => SPECS.filter(({ id }) => CATALOG.find(id).tournaments?.formats.includes(format));

test.each([...offering('round-robin'), ...offering('knockout')])(
  '$id seats two in a tournament',
  ({ id }) => {
    expect(rulesFor(id).seating(fixedOptions(CATALOG.find(id).tournaments, 'knockout')).capacity).toBe(2);
  },
);

test('every real-time game has a score attack', () => {
  expect(offering('score-attack')).toEqual(SPECS.filter(({ id }) => rulesFor(id).realtime));
});

describe.each(offering('score-attack'))('a score attack of $id', ({ id }) => {
  const game = rulesFor(id);
  const options = CATALOG.find(id).tournaments.fixed;

  test('follows the layout seed, and not the seed of the match', () => {
    const after = (seed, layoutSeed) => {
      const played = new PlayedMatch(game, { options, seed, layoutSeed });
      played.apply({ type: 'keys', seat: 0, keys: ['up', 'fire'] });
      played.step(900);
      return [played.match.view(), played.match.stage()];
    };
    expect(after('ann', 'shared')).toEqual(after('bob', 'shared'));
    expect(after('ann', 'shared')).not.toEqual(after('ann', 'another'));
  });

  test('ends on its last tick, and its record holds only with that limit', async () => {
    const record = playMatch(game, await loadSample(id), { options, timeLimitTicks: 100 });
    expect(record.log.at(-1)).toMatchObject({ type: 'end', reason: 'time', tick: 100 });
    expect(verifyRecord(record, GAMES).holds).toBe(true);
    for (const timeLimitTicks of [undefined, 99, 101])
      expect(verifyRecord({ ...record, timeLimitTicks }, GAMES).holds).toBe(false);
  });
});

test.each([
  ['disks', startLevel, 'places', 'pieces'],
  ['asteroids', (state) => (state.wave++, (state.rocks = []), addWaveRocks(state)), 'rocks', 'rocks'],
])('the next stage of %s is mostly the same, however the last was played', (id, next, stream, list) => {
  const placesAfter = (layoutSeed, x, drawn) => {
    const { state } = new PlayedMatch(rulesFor(id), { layoutSeed });
    state.ships[0].x = x;
    (state.luck ?? state)[stream].drawn += drawn;
    next(state);
    return state[list].map(({ x, y, vx, vy }) => [x, y, vx, vy].join());
  };
  const isShared = Array.from({ length: 30 }, (_, layout) => {
    const others = placesAfter(`layout ${layout}`, 300, 7);
    return placesAfter(`layout ${layout}`, 700, 0).map((place) => others.includes(place));
  }).flat();
  expect(isShared.filter(Boolean).length / isShared.length).toBeGreaterThan(0.6);
});
