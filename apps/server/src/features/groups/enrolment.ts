// Bringing a roster into a group, and making its cards.
import {
  counted,
  LIMITS,
  type MemberCard,
  type RosterPreview,
  type RosterResult,
} from '@fairground/protocol';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import { insertRows } from '../../db/in-chunks.ts';
import type { Db } from '../../db/tables.ts';
import { audited } from '../admin/audit.ts';
import { createLogins, replacePasswords, type HashedPassword } from '../logins/cards.ts';
import { requireGroup } from '../players/group-access.ts';
import type { GroupAction } from './groups.ts';
import { matchMembers, realNameKey } from './roster/match-members.ts';
import type { Person, Roster } from './roster/read-roster.ts';

/** Slow, so it is called before the transaction. */
export type MakePasswords = (count: number) => Promise<HashedPassword[]>;

function changedMeanwhile(): HttpRefusal {
  return new HttpRefusal('wrong_phase', 'The group changed meanwhile. Nothing was done. Try again.');
}

async function compare(
  db: Db,
  groupId: string,
  people: Person[],
): Promise<Pick<RosterResult, 'existing'> & { newcomers: Person[] }> {
  const members = await db
    .selectFrom('group_members')
    .selectAll()
    .where('group_id', '=', groupId)
    .orderBy('player_id')
    .execute();
  const found = matchMembers(people, members);
  const newcomers = people.filter((person) => !found.has(person));
  if (members.length + newcomers.length > LIMITS.groupMembers)
    throw new HttpRefusal(
      'group_full',
      `A group can have ${LIMITS.groupMembers} members. Nothing was imported.`,
    );
  const existing = people.flatMap((person) => found.get(person) ?? []);
  return {
    newcomers,
    existing: existing.map(({ player_id, real_name }) => ({ playerId: player_id, realName: real_name })),
  };
}

export async function previewRoster(
  db: Db,
  groupId: string,
  { people, skipped }: Roster,
): Promise<RosterPreview> {
  const newcomers = new Set((await compare(db, groupId, people)).newcomers);
  const keys = people.map(({ realName }) => realNameKey(realName));
  const counts = new Map<string | undefined, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  const members = people.map((person, index) => ({
    row: person.row,
    realName: person.realName,
    isNew: newcomers.has(person),
    hasNamesake: counts.get(keys[index]) !== 1,
  }));
  return { members, skipped };
}

/** Adds all of a roster's newcomers, or none. */
export async function importRoster(
  action: GroupAction,
  { people }: Roster,
  makePasswords: MakePasswords,
): Promise<RosterResult> {
  const { database, groupId, actor, clock } = action;
  const before = await compare(database.reader, groupId, people);
  if (before.newcomers.length === 0) return { members: [], existing: before.existing };
  const passwords = await makePasswords(before.newcomers.length);
  return audited(action, async (db) => {
    const { name } = await requireGroup(db, groupId, actor);
    // The same roster may have been sent twice at once.
    const { newcomers, existing } = await compare(db, groupId, people);
    if (newcomers.length > passwords.length) throw changedMeanwhile();
    const cards = await createLogins(db, passwords.slice(0, newcomers.length), clock.now());
    const added = newcomers.flatMap((person, index) =>
      cards[index] ? { ...person, card: cards[index] } : [],
    );
    await insertRows(
      db,
      'group_members',
      added.map(({ card, realName, rosterId }) => ({
        group_id: groupId,
        player_id: card.playerId,
        real_name: realName,
        roster_name: realName,
        roster_id: rosterId,
      })),
    );
    const members = added.map(({ card, realName }) => ({ ...card, realName }));
    return {
      action: 'addMembers',
      actor,
      subject: name,
      detail: counted(members.length, 'member'),
      result: { members, existing },
    };
  });
}

/** These members, or with no ids, all who have not used their card. An organiser cannot take over another organiser's login. */
async function chooseMembers(
  db: Db,
  { groupId, actor }: GroupAction,
  playerIds: string[] | undefined,
): Promise<Omit<MemberCard, 'password'>[]> {
  const all = db
    .selectFrom('group_members')
    .innerJoin('players', 'players.id', 'group_members.player_id')
    .innerJoin('logins', 'logins.player_id', 'players.id')
    .select(['players.id as playerId', 'name', 'real_name as realName', 'username', 'organiser'])
    .where('group_id', '=', groupId)
    .orderBy('real_name');
  const rows = await (
    playerIds ? all.where('players.id', 'in', playerIds) : all.where('signed_in_at', 'is', null)
  ).execute();
  if (playerIds && rows.length < new Set(playerIds).size)
    throw new HttpRefusal('player_not_found', 'The group has no such member.');
  const allowed = rows.filter(({ organiser }) => organiser === 0 || !actor);
  if (playerIds && allowed.length < rows.length)
    throw new HttpRefusal('not_organiser', "Only the host can reset an organiser's password.");
  return allowed.map(({ playerId, name, realName, username }) => ({
    playerId,
    name,
    realName,
    username: username ?? '',
  }));
}

/** The members' sessions end, so pass `ended` to `announceSignOuts`. */
export async function makeNewCards(
  action: GroupAction,
  playerIds: string[] | undefined,
  makePasswords: MakePasswords,
): Promise<{ members: MemberCard[]; ended: string[] }> {
  const { length } = await chooseMembers(action.database.reader, action, playerIds);
  if (length === 0) return { members: [], ended: [] };
  const passwords = await makePasswords(length);
  return audited(action, async (db) => {
    const { actor, groupId } = action;
    const { name } = await requireGroup(db, groupId, actor);
    const chosen = (await chooseMembers(db, action, playerIds)).map((member, index) => {
      const secret = passwords[index];
      if (!secret) throw changedMeanwhile();
      return { ...member, ...secret };
    });
    const ended = await replacePasswords(db, chosen);
    const members = chosen.map(({ hash: _hash, ...card }) => card);
    const [only] = members.length === 1 ? members : [];
    const entry = only
      ? { action: 'resetPassword' as const, subject: only.name, playerIds: [only.playerId] }
      : { action: 'newCards' as const, subject: name, detail: counted(members.length, 'member') };
    return { ...entry, actor, result: { members, ended } };
  });
}
