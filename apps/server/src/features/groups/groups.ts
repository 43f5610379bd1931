// Making, reading and deleting groups.
import {
  LIMITS,
  randomId,
  type Group,
  type GroupList,
  type GroupRef,
  type Player,
} from '@fairground/protocol';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import type { Db } from '../../db/tables.ts';
import { audited, type AdminContext } from '../admin/audit.ts';
import { requirePlayer } from '../admin/players.ts';
import { readLogin } from '../logins/logins.ts';
import { groupsRunBy, requireGroup } from '../players/group-access.ts';

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** One group, and who is acting on it: one of its organisers, or with null, the admin. */
export interface GroupAction extends AdminContext {
  groupId: string;
  actor: Player | null;
}

export async function listGroups(db: Db, organiser: Player | null): Promise<GroupList> {
  const rows = await groupsRunBy(db, organiser)
    .select((eb) =>
      eb
        .selectFrom('group_members')
        .select(eb.fn.countAll().as('count'))
        .whereRef('group_id', '=', 'groups.id')
        .as('count'),
    )
    .execute();
  return { groups: rows.map(({ count, ...group }) => ({ ...group, memberCount: Number(count) })) };
}

export function createGroup(context: AdminContext, name: string, actor: Player | null): Promise<GroupRef> {
  return audited(context, async (db) => {
    const isAtLimit = async (organiser: Player | null, limit: number): Promise<boolean> =>
      (
        await groupsRunBy(db, organiser)
          .limit(1)
          .offset(limit - 1)
          .execute()
      ).length > 0;
    if (
      (await isAtLimit(null, LIMITS.groups)) ||
      (actor && (await isAtLimit(actor, LIMITS.groupsPerOrganiser)))
    )
      throw new HttpRefusal('too_many_groups');
    const id = randomId();
    await db.insertInto('groups').values({ id, name, created_at: context.clock.now() }).execute();
    if (actor)
      await db.insertInto('group_organisers').values({ group_id: id, player_id: actor.id }).execute();
    return { action: 'createGroup', actor, subject: name, result: { id, name } };
  });
}

export function renameGroup({ groupId, actor, ...context }: GroupAction, name: string): Promise<void> {
  return audited(context, async (db) => {
    const before = await requireGroup(db, groupId, actor);
    await db.updateTable('groups').set({ name }).where('id', '=', groupId).execute();
    return { action: 'renameGroup', actor, subject: before.name, detail: name };
  });
}

/** Its real names go with it. Its members keep their logins and results. */
export function deleteGroup({ groupId, actor, ...context }: GroupAction): Promise<void> {
  return audited(context, async (db) => {
    const { name } = await requireGroup(db, groupId, actor);
    for (const table of ['group_members', 'group_organisers'] as const)
      await db.deleteFrom(table).where('group_id', '=', groupId).execute();
    await db.deleteFrom('groups').where('id', '=', groupId).execute();
    return { action: 'deleteGroup', actor, subject: name };
  });
}

export function setGroupOrganiser(
  context: AdminContext,
  groupId: string,
  playerId: string,
  runsIt: boolean,
): Promise<void> {
  return audited(context, async (db) => {
    const group = await requireGroup(db, groupId, null);
    const { name } = await requirePlayer(db, playerId);
    if (runsIt && (await readLogin(db, playerId))?.organiser !== 1)
      throw new HttpRefusal('not_organiser', 'Make that player an organiser first.');
    await db
      .deleteFrom('group_organisers')
      .where('group_id', '=', groupId)
      .where('player_id', '=', playerId)
      .execute();
    if (runsIt)
      await db.insertInto('group_organisers').values({ group_id: groupId, player_id: playerId }).execute();
    const action = runsIt ? 'addGroupOrganiser' : 'removeGroupOrganiser';
    return { action, subject: name, detail: group.name, playerIds: [playerId] };
  });
}

async function readPlayed(db: Db, groupId: string): Promise<Map<string, Group['members'][number]['played']>> {
  const rows = await db
    .selectFrom('group_members')
    .innerJoin('match_seats', 'match_seats.player_id', 'group_members.player_id')
    .innerJoin('matches', 'matches.id', 'match_id')
    .select((eb) => [
      'group_members.player_id',
      'game',
      eb.fn.countAll().as('count'),
      eb.fn.max('ended_at').as('last'),
    ])
    .where('group_id', '=', groupId)
    .where('ended_at', 'is not', null)
    .groupBy(['group_members.player_id', 'game'])
    .orderBy('game')
    .execute();
  const played = new Map<string, Group['members'][number]['played']>();
  for (const { player_id, game, count, last } of rows) {
    const line = { game, matches: Number(count), lastAt: new Date(last ?? 0).toISOString() };
    played.set(player_id, [...(played.get(player_id) ?? []), line]);
  }
  return played;
}

/** By player, when they last worked on an attempt at a challenge. */
async function readLastAttempts(db: Db, groupId: string): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom('attempts')
    .select((eb) => ['player_id', eb.fn.max('active_at').as('last')])
    .where(
      'player_id',
      'in',
      db.selectFrom('group_members').select('player_id').where('group_id', '=', groupId),
    )
    .groupBy('player_id')
    .execute();
  return new Map(rows.map(({ player_id, last }) => [player_id, new Date(last).toISOString()]));
}

export async function readGroup(db: Db, id: string, organiser: Player | null): Promise<Group> {
  const group = await requireGroup(db, id, organiser);
  const organisers = await db
    .selectFrom('group_organisers')
    .innerJoin('players', 'players.id', 'group_organisers.player_id')
    .innerJoin('logins', 'logins.player_id', 'players.id')
    .select(['players.id as playerId', 'name', 'username'])
    .where('group_id', '=', id)
    .where('organiser', '=', 1)
    .orderBy('name')
    .execute();
  const members = await db
    .selectFrom('group_members')
    .innerJoin('players', 'players.id', 'group_members.player_id')
    .leftJoin('logins', 'logins.player_id', 'players.id')
    .select([
      'players.id as playerId',
      'real_name as realName',
      'name',
      'username',
      'standing',
      'signed_in_at',
    ])
    .where('group_id', '=', id)
    .orderBy('players.id')
    .execute();
  const played = await readPlayed(db, id);
  const lastAttempts = await readLastAttempts(db, id);
  const lastPlayedAt = (playerId: string): string | null =>
    (played.get(playerId) ?? [])
      .map(({ lastAt }) => lastAt)
      .concat(lastAttempts.get(playerId) ?? [])
      .sort()
      .at(-1) ?? null;
  return {
    ...group,
    organisers,
    members: members
      .sort((a, b) => byName(a.realName, b.realName))
      .map(({ standing, signed_in_at, ...member }) => ({
        ...member,
        banned: standing === 'banned',
        signedInAt: signed_in_at === null ? null : new Date(signed_in_at).toISOString(),
        played: played.get(member.playerId) ?? [],
        lastPlayedAt: lastPlayedAt(member.playerId),
      })),
  };
}
