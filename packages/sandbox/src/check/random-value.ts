import { random, randomBetween, randomInt, randomItem, type Stream } from '@fairground/engine';
import { choicesOf, type DataSchema } from '@fairground/protocol';

/** Where a schema sets no bound, small values are the ones that a game is likely to accept. */
const USUAL_SPAN = 10;
const MAX_LENGTH = 100;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

export const MAX_PARTS = 1000;

interface Source {
  /** Counts down the parts that the value may have. */
  parts: number;
  /** Numbers and words to try as they are, such as the cards in a hand. */
  seen: (number | string)[];
}

function randomNumber(schema: DataSchema, stream: Stream): number {
  const { minimum, maximum, exclusiveMinimum: above, exclusiveMaximum: below, multipleOf = 1 } = schema;
  const top = maximum ?? (below === undefined ? undefined : below - 1);
  const low = minimum ?? (above === undefined ? Math.min(0, (top ?? USUAL_SPAN) - USUAL_SPAN) : above + 1);
  const high = top ?? low + USUAL_SPAN;
  if (schema.type === 'number' && !schema.multipleOf) return randomBetween(stream, low, high);
  return (
    Math.ceil(low / multipleOf) * multipleOf +
    multipleOf * randomInt(stream, Math.floor((high - low) / multipleOf) + 1)
  );
}

function randomLength(stream: Stream, least: number = 0, most: number = least + USUAL_SPAN / 2): number {
  return Math.min(MAX_LENGTH, least + randomInt(stream, most - least + 1));
}

/** A value that follows the schema, unless its bounds are unusual. `source` gives more to work with. */
export function randomValue(
  given: DataSchema,
  stream: Stream,
  source: Source = { parts: MAX_PARTS, seen: [] },
): unknown {
  const schema = randomItem(stream, choicesOf(given));
  if (source.parts-- < 0) return null;
  if ('const' in schema) return schema.const;
  if (schema.enum) return randomItem(stream, schema.enum);
  const { type, items, prefixItems, properties = {}, required = [] } = schema;
  const seen = source.seen.filter((value) => typeof value === (type === 'integer' ? 'number' : type));
  if (seen.length > 0 && random(stream) < 0.5) return randomItem(stream, seen);
  if (type === 'integer' || type === 'number') return randomNumber(schema, stream);
  if (type === 'boolean') return random(stream) < 0.5;
  if (type === 'string')
    return Array.from({ length: randomLength(stream, schema.minLength, schema.maxLength) }, () =>
      randomItem(stream, LETTERS),
    ).join('');
  if (type === 'array') {
    const length = typeof items === 'object' ? randomLength(stream, schema.minItems, schema.maxItems) : 0;
    const parts = prefixItems ?? Array.from({ length }, () => (typeof items === 'object' ? items : {}));
    return parts.map((part) => randomValue(part, stream, source));
  }
  if (type !== 'object') return null;
  const fields = Object.entries(properties).filter(
    ([name]) => required.includes(name) || random(stream) < 0.5,
  );
  return Object.fromEntries(fields.map(([name, field]) => [name, randomValue(field, stream, source)]));
}
