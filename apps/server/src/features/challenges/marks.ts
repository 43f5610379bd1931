// The organiser's list of marks, and its CSV file.
import type { Mark } from '@fairground/protocol';
import { asText, type Columns } from '../../common/csv.ts';
import type { Db } from '../../db/tables.ts';
import { groupsRunBy } from '../players/group-access.ts';
import { deadlineOf, type RankedChallenge } from './state.ts';

const byName = new Intl.Collator('en', { numeric: true }).compare;

export const PUBLIC_COLUMNS: Columns<Mark> = {
  name: ({ name }) => asText(name),
  player_id: ({ playerId }) => playerId,
  rank: ({ rank }) => rank,
  score: ({ score }) => score && Math.round(score * 1000) / 1000,
  attempts: ({ attempts }) => attempts,
  started_at: ({ handedInAt }) => handedInAt,
  matches_played: ({ played }) => played,
  matches_failed: ({ failed }) => failed,
  verified: ({ verified, score }) => (score === null ? null : verified ? 'yes' : 'no'),
};

export const ORGANISER_COLUMNS: Columns<Mark> = {
  real_name: ({ realName }) => realName && asText(realName),
  username: ({ username }) => username && asText(username),
  ...PUBLIC_COLUMNS,
  deadline: ({ closesAt }) => closesAt,
};

/** For one who runs its group, every member has a row. Real names come from any of the groups that they run, since pupils move. */
export async function readMarks(
  db: Db,
  { state, entrants }: RankedChallenge,
  organiserId?: string,
): Promise<Mark[]> {
  const ownGroups = groupsRunBy(db, { id: organiserId ?? '' })
    .clearSelect()
    .clearOrderBy()
    .select('id');
  const entered = db.selectFrom('entrants').select('player_id').where('tournament_id', '=', state.id);
  const known = await db
    .selectFrom('group_members')
    .innerJoin('players', 'players.id', 'group_members.player_id')
    .leftJoin('logins', 'logins.player_id', 'players.id')
    .select(['players.id as playerId', 'name', 'real_name as realName', 'username'])
    .where('group_id', 'in', ownGroups)
    .where((eb) => eb('group_id', '=', state.group?.id ?? '').or('players.id', 'in', entered))
    .orderBy((eb) => eb('group_id', '=', state.group?.id ?? ''))
    .execute();
  const members = [...new Map(known.map((row) => [row.playerId, row])).values()];
  const attempts = await db
    .selectFrom('attempts')
    .select(['player_id', 'number', 'started_at', 'score'])
    .select((eb) => {
      const matches = eb
        .selectFrom('attempt_matches as own')
        .whereRef('own.challenge_id', '=', 'attempts.challenge_id')
        .whereRef('own.player_id', '=', 'attempts.player_id')
        .whereRef('own.number', '=', 'attempts.number')
        .select((inner) => inner.fn.countAll().as('count'));
      return [
        matches.as('played'),
        matches.where('failure', 'is not', null).as('failed'),
        matches.where('verified', '=', 1).as('verified'),
      ];
    })
    .where('challenge_id', '=', state.id)
    .orderBy('score', 'desc')
    .orderBy('number')
    .execute();

  const byPlayer = new Map<string, typeof attempts>();
  for (const row of attempts) byPlayer.set(row.player_id, [...(byPlayer.get(row.player_id) ?? []), row]);
  const ranks = new Map(entrants.map(({ playerId, rank }) => [playerId, rank]));
  const memberIds = new Set(members.map(({ playerId }) => playerId));
  const others = entrants.filter(({ playerId, rank }) => rank !== null && !memberIds.has(playerId));
  return [
    ...members.sort((a, b) => byName(a.realName, b.realName)),
    ...others.map(({ playerId, name }) => ({ playerId, name, realName: null, username: null })),
  ].map((person) => {
    const own = byPlayer.get(person.playerId) ?? [];
    const [best] = own;
    const played = Number(best?.played ?? 0);
    return {
      ...person,
      rank: ranks.get(person.playerId) ?? null,
      score: best?.score ?? null,
      handedInAt: best ? new Date(best.started_at).toISOString() : null,
      attempts: own.length,
      played,
      failed: Number(best?.failed ?? 0),
      verified: played > 0 && Number(best?.verified) === played,
      closesAt: new Date(deadlineOf(state, person.playerId)).toISOString(),
    };
  });
}
