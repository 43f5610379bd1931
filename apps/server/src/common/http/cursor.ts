import { z } from 'zod';

export const BAD_CURSOR = 'cursor: must be the nextCursor of the page before';

/** A place in a list that is sorted by `created_at` and `id`. */
export const createdPlaceSchema = z.tuple([z.int(), z.string().regex(/^\w+$/)]);

/** Give it one row more than the limit, if there is one. `placeOf` gives the place of the page's last. */
export function nextCursorOf<Row>(
  rows: Row[],
  limit: number,
  placeOf: (row: Row) => (string | number)[],
): string | null {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return last ? Buffer.from(JSON.stringify(placeOf(last))).toString('base64url') : null;
}

export function parseCursor<Place>(cursor: string, schema: z.ZodType<Place>): Place | undefined {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    return undefined;
  }
}
