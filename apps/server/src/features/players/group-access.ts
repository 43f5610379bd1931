// Who may see a group. One that a caller may not see is answered as if it did not exist.
import type { GroupRef, OwnGroups, Player } from '@fairground/protocol';
import type { SelectQueryBuilder } from 'kysely';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import type { Db, Tables } from '../../db/tables.ts';

type Groups = SelectQueryBuilder<Tables, 'groups', GroupRef>;

/** The groups that an organiser runs. The admin, who is null, has all of them. */
export function groupsRunBy(db: Db, organiser: Pick<Player, 'id'> | null): Groups {
  const all = db.selectFrom('groups').select(['id', 'name']).orderBy('name').orderBy('id');
  if (!organiser) return all;
  const own = db
    .selectFrom('group_organisers')
    .innerJoin('logins', 'logins.player_id', 'group_organisers.player_id')
    .select('group_id')
    .where('logins.player_id', '=', organiser.id)
    .where('organiser', '=', 1);
  return all.where('id', 'in', own);
}

export async function requireGroup(db: Db, id: string, organiser: Player | null): Promise<GroupRef> {
  const group = await groupsRunBy(db, organiser).where('id', '=', id).executeTakeFirst();
  if (!group) throw new HttpRefusal('group_not_found');
  return group;
}

/** The ids of a group's members and of their bots. */
export function playersOfGroup(
  db: Db,
  groupId: string,
): SelectQueryBuilder<Tables, 'group_members', { player_id: string }> {
  const members = db.selectFrom('group_members').select('player_id').where('group_id', '=', groupId);
  return members.unionAll(
    db.selectFrom('players').select('id as player_id').where('owner_id', 'in', members),
  );
}

/** A bot is in its owner's groups, and runs none. */
export async function readOwnGroups(db: Db, playerId: string): Promise<OwnGroups['groups']> {
  const person = db
    .selectFrom('players')
    .select((eb) => eb.fn.coalesce('owner_id', 'id').as('id'))
    .where('id', '=', playerId);
  const joined = await groupsRunBy(db, null)
    .where('id', 'in', db.selectFrom('group_members').select('group_id').where('player_id', 'in', person))
    .execute();
  const run = await groupsRunBy(db, { id: playerId }).execute();
  return [
    ...run.map((group) => ({ ...group, role: 'organiser' as const })),
    ...joined
      .filter(({ id }) => !run.some((own) => own.id === id))
      .map((group) => ({ ...group, role: 'member' as const })),
  ];
}

/** For what a group's members may see too. */
export async function requireOwnGroup(db: Db, id: string, playerId: string): Promise<GroupRef> {
  const group = (await readOwnGroups(db, playerId)).find((own) => own.id === id);
  if (!group) throw new HttpRefusal('group_not_found');
  return { id, name: group.name };
}

export async function isInGroup(db: Db, groupId: string, playerId: string): Promise<boolean> {
  const player = db.selectFrom('players').select('id').where('id', '=', playerId);
  return (await player.where('id', 'in', playersOfGroup(db, groupId)).executeTakeFirst()) !== undefined;
}

/** The person whose key a bot runs with, or else the player itself. */
export async function ownerOrSelf(db: Db, playerId: string): Promise<string> {
  const row = await db.selectFrom('players').select('owner_id').where('id', '=', playerId).executeTakeFirst();
  return row?.owner_id ?? playerId;
}

export async function runsGroup(
  db: Db,
  groupId: string | null | undefined,
  playerId: string,
): Promise<boolean> {
  const own = groupsRunBy(db, { id: playerId });
  return !!groupId && (await own.where('id', '=', groupId).executeTakeFirst()) !== undefined;
}
