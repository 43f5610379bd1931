import { clamp, nameSchema, z } from 'fairground/game';
import { readWholeNumber } from '../../scene/answers.ts';
import {
  fitsRange,
  placeRanges,
  REACH,
  SCENE_COLORS,
  SCENE_RANGES,
  wholeNumberRule,
  type Range,
} from '../../scene/ranges.ts';
import { sceneColorSchema, type Scene } from '../../scene/schema.ts';
import { scatter } from '../../scene/shapes.ts';

/** Every object has the same fields here. An asteroid's colour and a craft's size are not used. */
const itemSchema = z.object({ x: z.string(), y: z.string(), size: z.string(), color: sceneColorSchema });
export type Item = z.infer<typeof itemSchema>;

/** The first `shown` items are in the scene. The rest are kept, so that retyping `count` loses none. */
const listSchema = z.object({ count: z.string(), shown: z.int(), items: z.array(itemSchema) });
type List = z.infer<typeof listSchema>;

/** A scene as it stands in the form: text as it was typed, right or wrong. */
export const draftSchema = z.object({
  author: z.string(),
  score: z.string(),
  lives: z.string(),
  ship: listSchema,
  aliens: listSchema,
  asteroids: listSchema,
});
export type Draft = z.infer<typeof draftSchema>;

type Group = 'ship' | 'aliens' | 'asteroids';
export type CountedGroup = Exclude<Group, 'ship'>;

export const ANONYMOUS = 'Anonymous';
const USUAL_SIZE = 40;

/** One numeric field. `value` is the nearest that fits, so that the preview has something to show. */
export interface Entry {
  name: string;
  text: string;
  range: Range;
  value: number;
  problem: string | undefined;
}

export interface Row {
  group: Group;
  index: number;
  name: string;
  x: Entry;
  y: Entry;
  /** Only an asteroid has one. */
  size: Entry | undefined;
  reach: number;
  color: Item['color'];
}

export interface Reading {
  /** Valid even while the form is not. */
  scene: Scene;
  authorProblem: string | undefined;
  score: Entry;
  lives: Entry;
  counts: Record<CountedGroup, Entry>;
  rows: Record<Group, Row[]>;
  /** The form's first problem. */
  problem: string | undefined;
}

function readEntry(name: string, text: string, range: Range): Entry {
  const typed = readWholeNumber(text);
  const value = clamp(typed ?? range.min, range.min, range.max);
  return {
    name,
    text,
    range,
    value,
    problem: fitsRange(typed, range) ? undefined : `${name} ${wholeNumberRule(range)}.`,
  };
}

function readRows(draft: Draft, group: Group): Row[] {
  return draft[group].items.slice(0, draft[group].shown).map((item, index) => {
    const name = { ship: 'Ship', aliens: `Alien ${index + 1}`, asteroids: `Asteroid ${index + 1}` }[group];
    const size = group === 'asteroids' ? readEntry(`${name} size`, item.size, SCENE_RANGES.size) : undefined;
    const reach = size?.value ?? (group === 'ship' ? REACH.ship : REACH.alien);
    const ranges = placeRanges(reach);
    const [x, y] = [readEntry(`${name} x`, item.x, ranges.x), readEntry(`${name} y`, item.y, ranges.y)];
    return { group, index, name, x, y, size, reach, color: item.color };
  });
}

function toCraft({ x, y, color }: Row): Scene['ship'] {
  return { x: x.value, y: y.value, color };
}

export function readDraft(draft: Draft): Reading {
  const author = nameSchema.safeParse(draft.author);
  const authorProblem = author.error?.issues[0]?.message;
  const score = readEntry('Score', draft.score, SCENE_RANGES.score);
  const lives = readEntry('Lives', draft.lives, SCENE_RANGES.lives);
  const counts = {
    aliens: readEntry('Number of aliens', draft.aliens.count, SCENE_RANGES.aliens),
    asteroids: readEntry('Number of asteroids', draft.asteroids.count, SCENE_RANGES.asteroids),
  };
  const rows = {
    ship: readRows(draft, 'ship'),
    aliens: readRows(draft, 'aliens'),
    asteroids: readRows(draft, 'asteroids'),
  };
  const [ship] = rows.ship;
  if (!ship) throw new RangeError('A draft always has a ship');
  const scene: Scene = {
    author: author.data ?? ANONYMOUS,
    score: score.value,
    lives: lives.value,
    ship: toCraft(ship),
    aliens: rows.aliens.map(toCraft),
    asteroids: rows.asteroids.map(({ x, y, reach }) => ({ x: x.value, y: y.value, size: reach })),
  };
  const inRows = Object.values(rows).flatMap((group) => group.flatMap(({ x, y, size }) => [size, x, y]));
  const wrong = [score, lives, ...Object.values(counts), ...inRows].find((entry) => entry?.problem);
  return { scene, authorProblem, score, lives, counts, rows, problem: authorProblem ?? wrong?.problem };
}

function toList(objects: { x: number; y: number; size?: number; color?: Item['color'] }[]): List {
  const items = objects.map(({ x, y, size = USUAL_SIZE, color = 'white' }) => ({
    x: String(x),
    y: String(y),
    size: String(size),
    color,
  }));
  return { count: String(items.length), shown: items.length, items };
}

export function toDraft({ author, score, lives, ship, aliens, asteroids }: Scene): Draft {
  return {
    author,
    score: String(score),
    lives: String(lives),
    ship: toList([ship]),
    aliens: toList(aliens),
    asteroids: toList(asteroids),
  };
}

export function changeItem(draft: Draft, { group, index }: Row, change: Partial<Item>): Draft {
  const items = draft[group].items.map((item, at) => (at === index ? { ...item, ...change } : item));
  return { ...draft, [group]: { ...draft[group], items } };
}

export function removeItem(draft: Draft, { group, index }: Row): Draft {
  const shown = draft[group].shown - 1;
  return {
    ...draft,
    [group]: { count: String(shown), shown, items: draft[group].items.toSpliced(index, 1) },
  };
}

/** Objects that a higher count adds are strewn over the screen. */
export function changeCount(draft: Draft, group: CountedGroup, count: string): Draft {
  const typed = readWholeNumber(count);
  const { items, shown: before } = draft[group];
  const shown = fitsRange(typed, SCENE_RANGES[group]) ? typed : before;
  const next = scatter(items.length + SCENE_RANGES[group].max);
  const anywhere = ({ min, max }: Range): number => Math.round(min + next() * (max - min));
  const { x, y } = placeRanges(SCENE_RANGES.size.max);
  const added = Array.from({ length: shown - items.length }, (_, index) => ({
    x: anywhere(x),
    y: anywhere(y),
    color: SCENE_COLORS[(items.length + index) % SCENE_COLORS.length],
  }));
  return { ...draft, [group]: { count, shown, items: [...items, ...toList(added).items] } };
}
