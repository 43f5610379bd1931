import {
  installedSnapshotSchema,
  type Catalog,
  type GameSpec,
  type Reply,
  type Snapshot,
} from '@fairground/protocol';
import type { z } from 'zod';

/** What a client checks snapshots with. `hash` is an installed game's package, and undefined for a built-in game. */
export interface SnapshotSchemas<Spec extends GameSpec = GameSpec> {
  /** Undefined until `fetch` has brought it. */
  find(hash: string | undefined): z.ZodType<Snapshot<Spec>> | undefined;
  fetch?(hash: string): Promise<Reply>;
}

/** For a page, which passes an installed game's snapshots on to that game's own view, and so need not look into them. */
export function openSchemas({ snapshotSchema }: Catalog): SnapshotSchemas {
  return { find: (hash) => (hash === undefined ? snapshotSchema : installedSnapshotSchema) };
}
