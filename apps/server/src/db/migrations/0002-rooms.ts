import type { Kysely } from 'kysely';
import { key, required } from './columns.ts';

export async function createRooms({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('rooms')
    .addColumn('id', 'text', key)
    .addColumn('epoch', 'integer', required)
    .addColumn('data', 'text', required)
    .execute();
  await schema
    .createTable('accepted_actions')
    .addColumn('room_id', 'text', required)
    .addColumn('player_id', 'text', required)
    .addColumn('slot', 'integer', required)
    .addColumn('serial', 'integer', required)
    .addColumn('action_id', 'text', required)
    .addColumn('ack', 'text', required)
    .addPrimaryKeyConstraint('accepted_actions_key', ['room_id', 'player_id', 'slot'])
    .execute();
}
