import type { Kysely } from 'kysely';

/** A game night is stored as a tournament is. */
export async function createNights({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable('tournaments').addColumn('placed', 'integer').execute();
  await schema.alterTable('entrants').addColumn('emblem', 'integer').execute();
  await schema.alterTable('entrants').addColumn('place', 'integer').execute();
  await schema.alterTable('entrants').addColumn('points', 'double precision').execute();
  await schema.alterTable('bouts').addColumn('positions', 'text').execute();
}
