// Everything that the arcade stores about one player, as JSON.
import type { Player } from '@fairground/protocol';
import type { Db } from '../../db/tables.ts';

const ROWS_PER_READ = 200;

interface Query {
  limit(count: number): { offset(count: number): { execute(): Promise<object[]> } };
}

/** Each has an order, since it is read a page at a time. None holds a secret or its hash. */
function sectionsOf(db: Db, id: string): Record<string, Query> {
  return {
    logins: db
      .selectFrom('logins')
      .select(['username', 'oidc_subject as singleSignOn', 'organiser', 'signed_in_at as signedInAt'])
      .where('player_id', '=', id),
    sessions: db
      .selectFrom('tokens')
      .select(['device', 'created_at as createdAt'])
      .where('player_id', '=', id)
      .orderBy('created_at'),
    groups: db
      .selectFrom('group_members')
      .innerJoin('groups', 'groups.id', 'group_id')
      .select(['name', 'real_name as realName'])
      .where('player_id', '=', id)
      .orderBy('id'),
    bots: db.selectFrom('players').select(['id', 'name']).where('owner_id', '=', id).orderBy('id'),
    ratings: db
      .selectFrom('ratings')
      .select(['board', 'rating', 'deviation', 'wins', 'draws', 'losses'])
      .where('player_id', '=', id)
      .orderBy('board'),
    results: db
      .selectFrom('history')
      .select(['match_id as matchId', 'ended_at as endedAt', 'board', 'score', 'time_ms as timeMs'])
      .where('player_id', '=', id)
      .orderBy('ended_at')
      .orderBy('match_id'),
    matches: db
      .selectFrom('match_seats')
      .innerJoin('matches', 'matches.id', 'match_id')
      .select(['id', 'game', 'seat', 'name', 'created_at as createdAt', 'ended_at as endedAt', 'result'])
      .where('player_id', '=', id)
      .orderBy('created_at')
      .orderBy('id'),
    tournaments: db
      .selectFrom('entrants')
      .innerJoin('tournaments', 'tournaments.id', 'tournament_id')
      .select(['id', 'title', 'entrants.status', 'created_at as createdAt'])
      .where('player_id', '=', id)
      .orderBy('id'),
    attempts: db
      .selectFrom('attempt_matches')
      .select(['challenge_id as challengeId', 'number as attempt', 'match_id as matchId', 'score', 'failure'])
      .where('player_id', '=', id)
      .orderBy('challenge_id')
      .orderBy('number')
      .orderBy('position'),
    organisedTournaments: db
      .selectFrom('tournaments')
      .select(['id', 'title', 'created_at as createdAt'])
      .where('organiser_id', '=', id)
      .orderBy('id'),
    games: db
      .selectFrom('submissions')
      .select(['game', 'title', 'status', 'note', 'created_at as createdAt'])
      .where('player_id', '=', id)
      .orderBy('created_at'),
    scenes: db
      .selectFrom('scenes')
      .select(['id', 'author', 'layout', 'created_at as createdAt'])
      .where('player_id', '=', id)
      .orderBy('id'),
  };
}

/** Writes times as dates, and stored JSON as JSON. */
function readable(field: string, value: unknown): unknown {
  if (field.endsWith('At') && typeof value === 'number') return new Date(value).toISOString();
  return (field === 'result' || field === 'layout') && typeof value === 'string' ? JSON.parse(value) : value;
}

export async function* exportPlayer(db: Db, player: Player): AsyncGenerator<string> {
  yield `{"player":${JSON.stringify(player)}`;
  for (const [name, query] of Object.entries(sectionsOf(db, player.id))) {
    yield `,\n"${name}":[`;
    for (let at = 0; ; at += ROWS_PER_READ) {
      const rows = await query.limit(ROWS_PER_READ).offset(at).execute();
      const lines = rows.map(
        (row, index) => `${at + index > 0 ? ',' : ''}\n${JSON.stringify(row, readable)}`,
      );
      if (rows.length > 0) yield lines.join('');
      if (rows.length < ROWS_PER_READ) break;
    }
    yield ']';
  }
  yield '}\n';
}
