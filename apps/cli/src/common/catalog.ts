import { CATALOG as BUILT_IN } from '@fairground/games/catalog.ts';
import type { Catalog } from '@fairground/protocol';

/** The games that this program knows. */
export const CATALOG: Catalog = BUILT_IN;
