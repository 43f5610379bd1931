import { randomScene, scatter, sceneSchema } from '@fairground/games/asteroids/scene/index.ts';
import { expect, test } from 'vitest';
import { changeCount, changeItem, readDraft, removeItem, toDraft } from './draft.ts';

const scene = randomScene('Ann', scatter(1));
const draft = toDraft(scene);
const [firstRock] = readDraft(draft).rows.asteroids;

test('a scene goes into the form and comes out the same, with answers as people type them', () => {
  expect(readDraft({ ...draft, score: ' 1,000 ' })).toMatchObject({
    scene: { ...scene, score: 1000 },
    problem: undefined,
  });
});

test("an asteroid's range follows its size, and the preview stays on the screen while a field is wrong", () => {
  const reading = readDraft(changeItem(draft, firstRock, { x: '50', size: '60' }));
  expect(reading.problem).toBe('Asteroid 1 x must be a whole number from 60 to 964.');
  expect(sceneSchema.parse(reading.scene).asteroids[0].x).toBe(60);
});

test('retyping a count loses no object, and a count that is too high changes nothing', () => {
  const typed = ['', '2', '24', '245'].reduce(
    (typing, count) => changeCount(typing, 'asteroids', count),
    draft,
  );
  const reading = readDraft(typed);
  expect(reading.problem).toBe('Number of asteroids must be a whole number from 0 to 24.');
  expect(reading.scene.asteroids).toHaveLength(24);
  expect(reading.scene.asteroids.slice(0, scene.asteroids.length)).toEqual(scene.asteroids);
});

test('removing an object keeps the others', () => {
  expect(readDraft(removeItem(draft, firstRock)).scene.asteroids).toEqual(scene.asteroids.slice(1));
});
