// What an organiser can do with one member. The audit log gets the public name, and never the real one.
import { LIMITS, type GroupRef } from '@fairground/protocol';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import type { Db, Tables } from '../../db/tables.ts';
import { audited } from '../admin/audit.ts';
import { erase } from '../admin/erase.ts';
import { requirePlayer } from '../admin/players.ts';
import { readLogin } from '../logins/logins.ts';
import { groupsRunBy, requireGroup } from '../players/group-access.ts';
import type { GroupAction } from './groups.ts';

export interface MemberAction extends GroupAction {
  playerId: string;
}

interface Found {
  group: GroupRef;
  member: Tables['group_members'];
  /** The fields of an audit entry about the member. */
  entry: Pick<MemberAction, 'actor'> & { subject: string; playerIds: string[] };
}

export async function requireMember(db: Db, { groupId, playerId, actor }: MemberAction): Promise<Found> {
  const group = await requireGroup(db, groupId, actor);
  const member = await db
    .selectFrom('group_members')
    .selectAll()
    .where('group_id', '=', groupId)
    .where('player_id', '=', playerId)
    .executeTakeFirst();
  if (!member) throw new HttpRefusal('player_not_found', 'The group has no such member.');
  const { name } = await requirePlayer(db, playerId);
  return { group, member, entry: { actor, subject: name, playerIds: [playerId] } };
}

async function leave(db: Db, { groupId, playerId }: MemberAction): Promise<void> {
  await db
    .deleteFrom('group_members')
    .where('group_id', '=', groupId)
    .where('player_id', '=', playerId)
    .execute();
}

export function correctRealName(action: MemberAction, realName: string): Promise<void> {
  return audited(action, async (db) => {
    const { entry } = await requireMember(db, action);
    await db
      .updateTable('group_members')
      .set({ real_name: realName })
      .where('group_id', '=', action.groupId)
      .where('player_id', '=', action.playerId)
      .execute();
    return { ...entry, action: 'correctMember' };
  });
}

export function moveMember(
  action: MemberAction,
  { groupId, stay }: { groupId: string; stay: boolean },
): Promise<void> {
  return audited(action, async (db) => {
    const { group, member, entry } = await requireMember(db, action);
    const target = await requireGroup(db, groupId, action.actor);
    const others = db.selectFrom('group_members').select('player_id').where('group_id', '=', groupId);
    if (
      await others
        .limit(1)
        .offset(LIMITS.groupMembers - 1)
        .executeTakeFirst()
    )
      throw new HttpRefusal('group_full');
    if (!stay) await leave(db, action);
    await db
      .insertInto('group_members')
      .values({ ...member, group_id: groupId })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return {
      ...entry,
      action: 'moveMember',
      detail: `${stay ? 'also' : `from ${group.name}`} to ${target.name}`,
    };
  });
}

/** The player keeps their login and results. */
export function removeMember(action: MemberAction): Promise<void> {
  return audited(action, async (db) => {
    const { group, entry } = await requireMember(db, action);
    await leave(db, action);
    return { ...entry, action: 'removeMember', detail: group.name };
  });
}

export function eraseMember(action: MemberAction): Promise<void> {
  return audited(action, async (db) => {
    const { playerId, actor } = action;
    await requireMember(db, action);
    const elsewhere = await db
      .selectFrom('group_members')
      .select('group_id')
      .where('player_id', '=', playerId)
      .where('group_id', 'not in', groupsRunBy(db, actor).clearSelect().clearOrderBy().select('id'))
      .executeTakeFirst();
    if (actor && (elsewhere || (await readLogin(db, playerId))?.organiser === 1))
      throw new HttpRefusal(
        'not_organiser',
        "Only the host can erase an organiser, or a member of somebody else's group.",
      );
    await erase(db, action.catalog, playerId);
    return { action: 'erasePlayer', actor, subject: `#${playerId.slice(-4)}` };
  });
}
