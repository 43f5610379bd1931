import { storedNameSchema, z } from 'fairground/game';
import {
  COLOR_CHOICES,
  describeRange,
  fitsRange,
  placeRanges,
  REACH,
  SCENE_COLORS,
  SCENE_RANGES,
  SCREEN,
  wholeNumberRule,
  type Range,
} from './ranges.ts';

function wholeNumber(range: Range): z.ZodInt {
  const rule = wholeNumberRule(range);
  return z.int(rule).min(range.min, rule).max(range.max, rule);
}

function listOf<Item extends z.ZodType>(item: Item, range: Range, noun: string): z.ZodArray<Item> {
  const rule = `must be a list of ${describeRange(range)} ${noun}`;
  return z.array(item, rule).min(range.min, rule).max(range.max, rule);
}

export const COLOR_RULE = `must be one of: ${COLOR_CHOICES}`;
export const sceneColorSchema = z.enum(SCENE_COLORS, COLOR_RULE);

function craftSchema(
  reach: number,
): z.ZodObject<{ x: z.ZodInt; y: z.ZodInt; color: typeof sceneColorSchema }> {
  const { x, y } = placeRanges(reach);
  return z.object(
    { x: wholeNumber(x), y: wholeNumber(y), color: sceneColorSchema },
    'must be an object with x, y and color',
  );
}

function asteroidAxis(extent: number): z.ZodNumber {
  const range = `a whole number from its size to ${extent} less its size`;
  return z.number(`must be ${range}`).describe(range);
}

const asteroidSchema = z
  .object(
    { x: asteroidAxis(SCREEN.width), y: asteroidAxis(SCREEN.height), size: wholeNumber(SCENE_RANGES.size) },
    'must be an object with x, y and size',
  )
  .superRefine((asteroid, context) => {
    if (!fitsRange(asteroid.size, SCENE_RANGES.size)) return;
    for (const axis of ['x', 'y'] as const) {
      const range = placeRanges(asteroid.size)[axis];
      const message = `${wholeNumberRule(range)} for an asteroid of size ${asteroid.size}`;
      if (!fitsRange(asteroid[axis], range)) context.addIssue({ code: 'custom', path: [axis], message });
    }
  });

/** A scene less its author: all that a match needs, and nothing that may have to be erased from a record. */
export const sceneLayoutSchema = z.object({
  score: wholeNumber(SCENE_RANGES.score),
  lives: wholeNumber(SCENE_RANGES.lives),
  ship: craftSchema(REACH.ship),
  aliens: listOf(craftSchema(REACH.alien), SCENE_RANGES.aliens, 'aliens'),
  asteroids: listOf(asteroidSchema, SCENE_RANGES.asteroids, 'asteroids'),
});
export type SceneLayout = z.infer<typeof sceneLayoutSchema>;

export const SCENE_FIELDS_RULE =
  'A scene must be an object with author, score, lives, ship, aliens and asteroids.';

export const sceneSchema = z.object(
  { author: storedNameSchema, ...sceneLayoutSchema.shape },
  SCENE_FIELDS_RULE,
);
export type Scene = z.infer<typeof sceneSchema>;

export const newSceneSchema = z.object({ id: z.string() });

/** `year` is the one in which it was stored, for its copyright line. */
export const storedSceneSchema = z.object({ id: z.string(), year: z.int(), scene: sceneSchema });
export type StoredScene = z.infer<typeof storedSceneSchema>;
