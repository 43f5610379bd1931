import { expect, test } from 'vitest';
import { SCENE } from './asteroids/testing/sample.ts';
import { CATALOG } from './catalog.ts';
import { rulesFor } from './testing/rules-for.ts';
import { PlayedMatch } from './testing/play.ts';
import { loadSample } from './testing/sample.ts';

function start(id: string, options = {}) {
  return new PlayedMatch(rulesFor(id, options), { options });
}

async function playUntilScore(id: string, options = {}) {
  const { player } = await loadSample(id);
  const played = start(id, options);
  const before = played.match.scores()[0];
  while (played.running && played.match.scores()[0] === before) played.play(player, 10);
  expect(played.finish().result.scores[0]).toBeGreaterThan(before);
  return played.match;
}

test('the vending machine ranks the first 20 guesses, and not a match with fewer', () => {
  const played = start('vending');
  const guess = (times) => {
    for (let made = 0; made < times; made++)
      played.apply({ type: 'action', seat: 0, action: { type: 'guess', number: 5 } });
    return played.match.rank(false);
  };
  expect(guess(19)).toBeUndefined();
  const ranking = guess(1);
  const { worth, spent } = played.match.view();
  expect(ranking).toEqual({ mode: CATALOG.boardsOf('vending')[0].mode, scores: [worth - spent] });
  expect(guess(30)).toEqual(ranking);
});

test.each([
  ['disks', { mode: 'arcade' }, 0],
  ['disks', { mode: 'classic' }, 1],
  ['asteroids', {}, 0],
])('%s with %j is ranked by its score, once there is one', async (id, options, board) => {
  expect(start(id, options).match.rank(false)).toBeUndefined();
  const match = await playUntilScore(id, options);
  expect(match.rank(false)).toEqual({ mode: CATALOG.boardsOf(id)[board].mode, scores: match.scores() });
});

test('a match from a scene is unranked', async () => {
  expect((await playUntilScore('asteroids', { sceneId: 'scene', scene: SCENE })).rank(false)).toBeUndefined();
});
