import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseOrRefuse } from '@fairground/protocol';
import { readColor, readWholeNumber } from './answers.ts';
import { parseSceneFile, sceneInputSchema, sceneToJson } from './file.ts';
import type { Scene } from './schema.ts';

const SCENE: Scene = {
  author: 'Zoë',
  score: 1000,
  lives: 3,
  ship: { x: 512, y: 384, color: 'red' },
  aliens: [{ x: 100, y: 100, color: 'green' }],
  asteroids: [{ x: 300, y: 300, size: 40 }],
};

test.each([
  [' 120 ', 120],
  ['1,000', 1000],
  ['12\u202f500', 12_500],
  ['+7', 7],
  ['-0', 0],
  ['120.0', 120],
  ['120px', 120],
  ['１２０', 120],
  ...['', '1.5', '1,5', '1.000', '12 34', '0x10', '1e3', 'ten'].map((text) => [text, undefined] as const),
])('the answer %j is the number %s', (text, number) => {
  expect(readWholeNumber(text)).toBe(number);
});

test('a colour is its name in any letter case, or its number', () => {
  const answers = [' RED ', '2', 'Green.', '3 green', '0', '10', 'mauve', ''];
  expect(answers.map(readColor)).toEqual(['red', 'blue', 'green', 'green', ...Array(4).fill(undefined)]);
});

test.each([
  [{ asteroids: [{ x: 39, y: 300, size: 40 }] }, 'asteroids.0.x: must be a whole number from 40 to 984'],
  [{ asteroids: [{ x: 300, y: 669, size: 100 }] }, 'asteroids.0.y: must be a whole number from 100 to 668'],
  [{ asteroids: [{ x: 300, y: 300, size: 101 }] }, 'asteroids.0.size: must be a whole number from 10 to 100'],
  [{ asteroids: Array(25).fill(SCENE.asteroids[0]) }, 'asteroids: must be a list of 0 to 24 asteroids'],
  [{ aliens: [] }, 'aliens: must be a list of 1 to 8 aliens'],
  [{ aliens: [{ x: 995, y: 100, color: 1 }] }, 'aliens.0.x: must be a whole number from 30 to 994'],
  [{ ship: { ...SCENE.ship, color: 'mauve' } }, 'ship.color: must be one of: 1 red, 2 blue, 3 green'],
  [{ ship: undefined }, 'ship: must be an object with x, y and color'],
  [{ score: '1.5' }, 'score: must be a whole number from 0 to 999999'],
  [{ lives: 0 }, 'lives: must be a whole number from 1 to 9'],
  [{ author: ' ' }, 'author: A name must not be blank'],
])('%j is refused with the field and its range', (change, message) => {
  expect(parseOrRefuse(sceneInputSchema, { ...SCENE, ...change }, 'invalid_request')).toMatchObject({
    error: { message: expect.stringContaining(message) },
  });
});

const clean = sceneToJson(SCENE);

test.each([
  ['a BOM and CRLF', Buffer.from(`\ufeff${clean.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
  ['a decomposed accent', Buffer.from(clean.normalize('NFD'))],
  ['numbers in quotes', Buffer.from(clean.replace(/: (\d+)/g, ': " $1"').replace('1000', '1,000'))],
  [
    'other spellings',
    Buffer.from(clean.replace('"red"', '1').replace('green', 'GREEN').replace('color', 'Colour')),
  ],
])('a file with %s is the same scene', (_form, bytes) => {
  expect(parseSceneFile(bytes)).toEqual({ ok: true, value: SCENE });
});

test('a file in Windows-1252 with an accent in its name is refused, with advice', () => {
  expect(parseSceneFile(Buffer.from(clean, 'latin1')).error.message).toContain('Save or send it as UTF-8');
});

test('junk in any field is refused or read, and never throws', () => {
  const field = fc.constantFrom(...Object.keys(SCENE));
  const property = fc.property(field, fc.jsonValue(), (name, junk) => {
    const parsed = parseSceneFile(Buffer.from(JSON.stringify({ ...SCENE, [name]: junk })));
    if (parsed.ok) expect(sceneInputSchema.parse(parsed.value)).toEqual(parsed.value);
    else expect(parsed.error.message).toMatch(new RegExp(`^${name}`));
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});
