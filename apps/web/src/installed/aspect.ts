import { fieldSchema, type Snapshot } from '@fairground/protocol';

const ASPECT = { least: 0.4, most: 3 };

/** A real-time picture's width over its height, kept to what a page can show. */
export function aspectOf({ view }: Snapshot): number {
  const { width = 1, height = 1 } = fieldSchema.safeParse(view).data ?? {};
  return Math.min(ASPECT.most, Math.max(ASPECT.least, width / height || 1));
}
