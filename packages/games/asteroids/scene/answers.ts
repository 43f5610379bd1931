import { cleanText } from 'fairground/game';
import { SCENE_COLORS, type SceneColor } from './ranges.ts';

/** Digits, perhaps in groups of three, and perhaps with `.0` or `px`. `1.000` could be 1 or 1000, so it is not one. */
// esbuild escapes strings but not patterns, and one letter beyond Latin-1 doubles the memory that a bundle's source takes.
const WHOLE_NUMBER = /^\+?(-?\d+|-?\d{1,3}(?:[, '\u2019_]\d{3})+)(?:[.,]00?)? ?(?:px)?$/i;

function tidy(text: string): string {
  return cleanText(text.normalize('NFKC')).toLowerCase();
}

/** A whole number as people type it: ` 120 `, `1,000`, `1 000`. */
export function readWholeNumber(text: string): number | undefined {
  const digits = WHOLE_NUMBER.exec(tidy(text))?.[1];
  // Adding 0 turns -0 into 0.
  return digits === undefined ? undefined : Number(digits.replace(/[^\d-]/g, '')) + 0;
}

/** A colour by its name, in any letter case, or by its number. */
export function readColor(text: string): SceneColor | undefined {
  const [word, number] = [tidy(text).replace(/\.$/, ''), readWholeNumber(text)];
  return SCENE_COLORS.find(
    (name, index) => word === name || number === index + 1 || word === `${index + 1} ${name}`,
  );
}

const NUMBER_FIELDS = ['score', 'lives', 'x', 'y', 'size'];
/** The scene, a list in it, and an object in that. */
const SCENE_DEPTH = 3;

function tidyField([key, value]: [string, unknown], depth: number): [string, unknown] {
  const name = tidy(key).replace('colour', 'color');
  if (typeof value !== 'string' && typeof value !== 'number') return [name, tidyScene(value, depth - 1)];
  if (name === 'color') return [name, readColor(String(value)) ?? value];
  return [name, NUMBER_FIELDS.includes(name) ? (readWholeNumber(String(value)) ?? value) : value];
}

/** Respells a scene as its schema wants it. Whatever cannot be read is left for the schema to refuse. */
export function tidyScene(input: unknown, depth: number = SCENE_DEPTH): unknown {
  if (depth === 0 || typeof input !== 'object' || input === null) return input;
  if (Array.isArray(input)) return input.map((item) => tidyScene(item, depth - 1));
  return Object.fromEntries(Object.entries(input).map((field) => tidyField(field, depth)));
}
