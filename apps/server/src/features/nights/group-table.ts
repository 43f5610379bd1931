import { placeOf, type NightTable } from '@fairground/protocol';
import { sql } from 'kysely';
import type { Db } from '../../db/tables.ts';
import { playersOfGroup } from '../players/group-access.ts';

/** A group's present members, over all of its nights that have finished. */
export async function readNightTable(db: Db, groupId: string): Promise<NightTable> {
  const rows = await db
    .selectFrom('entrants')
    .innerJoin('tournaments', 'tournaments.id', 'tournament_id')
    .innerJoin('players', 'players.id', 'player_id')
    .select((eb) => [
      'player_id as playerId',
      'name',
      eb.fn.sum('points').as('points'),
      eb.fn.countAll().as('nights'),
      sql<number | string>`sum(case when place = 1 then 1 else 0 end)`.as('wins'),
    ])
    .where('group_id', '=', groupId)
    .where('format', '=', 'night')
    .where('tournaments.status', '=', 'finished')
    .where('place', 'is not', null)
    .where('standing', 'is', null)
    .where('player_id', 'in', playersOfGroup(db, groupId))
    .groupBy(['player_id', 'name'])
    .orderBy('player_id')
    .execute();
  const totals = rows.map(({ points }) => Number(points));
  const players = rows.map(({ playerId, name, points, nights, wins }) => ({
    playerId,
    name,
    rank: placeOf(Number(points), totals),
    points: Number(points),
    nights: Number(nights),
    wins: Number(wins),
  }));
  return { players: players.sort((a, b) => a.rank - b.rank || b.wins - a.wins) };
}
