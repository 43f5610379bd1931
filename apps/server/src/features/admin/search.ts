import { type AdminPage, type SearchQuery } from '@fairground/protocol';
import { setImmediate } from 'node:timers/promises';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import { BAD_CURSOR } from '../../common/http/cursor.ts';
import { nameKey } from '../players/moderation-cache.ts';

/** Few enough to work through between two ticks. */
const ITEMS_PER_PART = 200;

/** Gives a long list a part at a time, and lets rooms run in between. */
export async function* inParts<Item>(items: Item[]): AsyncGenerator<Item[]> {
  for (let at = 0; at < items.length; at += ITEMS_PER_PART) {
    if (at > 0) await setImmediate();
    yield items.slice(at, at + ITEMS_PER_PART);
  }
}

export async function mapInParts<Item, Result>(
  items: Item[],
  map: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for await (const some of inParts(items)) results.push(...some.map(map));
  return results;
}

/** Filters a long list in parts, and stops once it has enough. */
export async function filterInParts<Item>(
  items: Item[],
  keep: (item: Item) => boolean,
  enough: number = Infinity,
): Promise<Item[]> {
  const kept: Item[] = [];
  for await (const some of inParts(items)) if (kept.push(...some.filter(keep)) >= enough) break;
  return kept;
}

export function holds(texts: (string | null)[], search: string): boolean {
  const key = nameKey(search);
  return key === '' || texts.some((text) => text !== null && nameKey(text).includes(key));
}

/** A page of the items that have the search in one of their texts. Its cursor counts those before it. */
export async function searchIn<Item>(
  items: Item[],
  { search, limit, cursor = '0' }: SearchQuery,
  textsOf: (item: Item) => (string | null)[],
): Promise<AdminPage<Item>> {
  if (!/^\d*$/.test(cursor)) throw new HttpRefusal('invalid_request', BAD_CURSOR);
  const end = Number(cursor) + limit;
  const found = await filterInParts(items, (item) => holds(textsOf(item), search), end + 1);
  return { items: found.slice(Number(cursor), end), nextCursor: found.length > end ? String(end) : null };
}
