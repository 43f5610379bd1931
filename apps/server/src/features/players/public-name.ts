import { HIDDEN_NAME } from '@fairground/protocol';
import type { Restriction } from '../../db/tables.ts';

/** A banned player's name is hidden wherever it is read, so that lifting the ban brings it back. */
export function publicName(name: string, standing: Restriction | null): string {
  return standing === 'banned' ? HIDDEN_NAME : name;
}
