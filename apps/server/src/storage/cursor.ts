import type { z } from 'zod';

/** A place in a sorted list, in a form that can go in an address. */
export function cursorOf(place: (string | number)[]): string {
  return Buffer.from(JSON.stringify(place)).toString('base64url');
}

export function parseCursor<Place>(cursor: string, schema: z.ZodType<Place>): Place | undefined {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    return undefined;
  }
}
