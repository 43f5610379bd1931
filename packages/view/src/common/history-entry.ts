import { z } from 'zod';

const entrySchema = z.record(z.string(), z.unknown()).catch({});

/** Reads what `saveInHistory` stored with the current entry of the tab's history. */
export function readFromHistory<Value>(name: string, schema: z.ZodType<Value>): Value | undefined {
  return schema.safeParse(entrySchema.parse(history.state)[name]).data;
}

/** The value is there again after a reload, Back or Forward, but not when a link leads to the same address. */
export function saveInHistory(name: string, value: unknown): void {
  history.replaceState({ ...entrySchema.parse(history.state), [name]: value }, '');
}
