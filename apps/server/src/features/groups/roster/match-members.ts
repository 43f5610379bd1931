import { foldText } from '@fairground/protocol';
import type { Tables } from '../../../db/tables.ts';
import type { Person } from './read-roster.ts';

type Member = Pick<Tables['group_members'], 'player_id' | 'real_name' | 'roster_name' | 'roster_id'>;

/** `Lovelace, Ada` and `ADA LOVELACE` have one key. */
export function realNameKey(name: string): string {
  return foldText(name.split(',').reverse().join('')).replace(/\p{P}/gu, '');
}

/**
 * Finds each person of a roster among a group's members, so that a second upload adds only the newcomers. No member is
 * found twice: so of two pupils with one name, and one member of that name, the second is new.
 */
export function matchMembers(people: Person[], members: Member[]): Map<Person, Member> {
  const found = new Map<Person, Member>();
  const unmatched = new Set(members);
  const matchBy = (
    ofPerson: (person: Person) => string | null,
    ofMember: (member: Member) => string | null,
  ): void => {
    const byKey = new Map<string | null, Member[]>();
    for (const member of unmatched) {
      const key = ofMember(member);
      if (key !== null) byKey.set(key, [...(byKey.get(key) ?? []), member]);
    }
    for (const person of people) {
      const member = found.has(person) ? undefined : byKey.get(ofPerson(person))?.shift();
      if (!member) continue;
      found.set(person, member);
      unmatched.delete(member);
    }
  };
  // An id never matches by itself: in some rosters it is only the row's number.
  const nameKey = ({ realName }: Person): string => realNameKey(realName);
  matchBy(
    (person) => `${person.rosterId} ${nameKey(person)}`,
    ({ roster_id, roster_name }) => roster_id && `${roster_id} ${realNameKey(roster_name)}`,
  );
  matchBy(
    ({ realName }) => realName,
    ({ roster_name }) => roster_name,
  );
  matchBy(nameKey, ({ roster_name }) => realNameKey(roster_name));
  matchBy(nameKey, ({ real_name }) => realNameKey(real_name));
  return found;
}
