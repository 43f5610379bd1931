import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scenePicture, type Figure } from './picture.ts';
import { randomScene } from './random.ts';
import { placeRanges, REACH, SCENE_COLORS, SCENE_RANGES, type Range } from './ranges.ts';
import { sceneSchema, type Scene } from './schema.ts';
import { LOOKS, rockShape, scatter } from './shapes.ts';
import { pictureToSvg } from './svg.ts';

/** Points whose hull holds the path: its corners and control points, and a square around each circle. */
function hullOf(path: string) {
  return path.split(/(?=M)/).flatMap((stroke) => {
    const numbers = (stroke.match(/-?[\d.]+/g) ?? []).map(Number);
    if (!stroke.includes('a')) return numbers.flatMap((x, at) => (at % 2 ? [] : [[x, numbers[at + 1]]]));
    const [left, y, radius] = numbers;
    return [0, 2 * radius].flatMap((across) => [-radius, radius].map((down) => [left + across, y + down]));
  });
}

/** The points of solid ink that are off the screen. A halo is light, not the object. */
function overhang({ shape, x, y, angle = 0, scale = 1 }: Figure) {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => scale * part((angle * Math.PI) / 180));
  return shape
    .filter(({ stroke, opacity }) => !(stroke && opacity))
    .flatMap(({ path, width = 0 }) =>
      hullOf(path)
        .map(([u, v]) => [x + u * cos - v * sin, y + u * sin + v * cos])
        .filter(([px, py]) => !(Math.min(px, py, 1024 - px, 768 - py) >= width / 2)),
    );
}

function expectOnScreen(scene: Scene) {
  expect(sceneSchema.parse(scene)).toEqual(scene);
  for (const look of LOOKS) expect(scenePicture(scene, look, 2026).figures.flatMap(overhang)).toEqual([]);
}

const within = (range: Range) => fc.oneof(fc.constantFrom(range.min, range.max), fc.integer(range));
const place = (reach: number) => ({ x: within(placeRanges(reach).x), y: within(placeRanges(reach).y) });
const craft = (reach: number) => fc.record({ ...place(reach), color: fc.constantFrom(...SCENE_COLORS) });
const lengths = ({ min, max }: Range) => ({ minLength: min, maxLength: max, size: 'max' }) as const;

test('every valid scene lies wholly on the screen', () => {
  const asteroid = within(SCENE_RANGES.size).chain((size) =>
    fc.record({ ...place(size), size: fc.constant(size) }),
  );
  const scenes = fc.record({
    author: fc.constant('Ann'),
    score: within(SCENE_RANGES.score),
    lives: within(SCENE_RANGES.lives),
    ship: craft(REACH.ship),
    aliens: fc.array(craft(REACH.alien), lengths(SCENE_RANGES.aliens)),
    asteroids: fc.array(asteroid, lengths(SCENE_RANGES.asteroids)),
  });
  fc.assert(fc.property(scenes, expectOnScreen), { seed: 5, numRuns: 100 });
});

test('every random scene is valid, and lies wholly on the screen', () => {
  for (let seed = 0; seed < 100; seed++) expectOnScreen(randomScene('Ann', scatter(seed)));
  for (const extreme of [0, 1 - Number.EPSILON]) expectOnScreen(randomScene('Ann', () => extreme));
});

test('a rock is an irregular polygon that follows from its seed', () => {
  const [{ path }] = rockShape(7, 50, 'vector');
  const reaches = hullOf(path).map(([x, y]) => Math.hypot(x, y));
  expect(Math.max(...reaches) - Math.min(...reaches)).toBeGreaterThan(8);
  expect([7, 8].map((seed) => rockShape(seed, 50, 'vector')[0].path === path)).toEqual([true, false]);
});

test("the SVG shows every object and life, and the author's name as text", () => {
  const scene = randomScene(`<script>&"' 李`, scatter(1));
  const svg = pictureToSvg(scenePicture(scene, 'painted', 2026));
  const counts = ['asteroid', 'alien', 'ship', 'life'].map((kind) => svg.split(`class="${kind}"`).length - 1);
  expect(counts).toEqual([scene.asteroids.length, scene.aliens.length, 1, scene.lives]);
  expect(svg).toContain('>© 2026 &lt;script&gt;&amp;&quot;&apos; 李</text>');
  expect(svg).toContain(`Score ${scene.score},`);
});
