import type { Nothing } from '../../common/http/route.ts';
import type { RouteServices } from '../route-services.ts';
import type { Enforcer } from './enforcer.ts';
import { readLiveTournaments } from './tournaments.ts';

export type ChangeServices = RouteServices & { enforcer: Enforcer };

/** Tells every node of a stored change to players, names or settings. It resolves once the change holds on this node. */
export async function applyChange(
  { database, events, enforcer }: ChangeServices,
  changing: Promise<unknown>,
): Promise<Nothing> {
  await changing;
  events.publish('ruled', {});
  await enforcer.enforce();
  // Any of them may show a name that has changed, or have lost an entrant.
  for (const { id } of await readLiveTournaments(database.reader)) events.publish('tournament', { id });
  return {};
}
