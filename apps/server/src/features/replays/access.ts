// Who may read a match.
import type { FastifyRequest } from 'fastify';
import { HttpRefusal } from '../../common/http-errors.ts';
import type { Db } from '../../db/tables.ts';
import { roomDataSchema } from '../../rooms/store.ts';
import { authenticate, playerTokenOf } from '../players/authenticate.ts';
import type { RouteServices } from '../route-services.ts';
import { readMatches, resultOf, type MatchRow } from './records.ts';

async function isInRoom(db: Db, roomId: string, playerId: string): Promise<boolean> {
  const room = await db.selectFrom('rooms').select('data').where('id', '=', roomId).executeTakeFirst();
  const members = room ? roomDataSchema.parse(JSON.parse(room.data)).members : [];
  return members.some((member) => member.playerId === playerId);
}

/** Every route that shows a match starts here. With spectating off, its play is for its players alone. */
export async function findMatch(
  { database: { reader }, catalog, players, arcade }: RouteServices,
  request: FastifyRequest<{ Params: { id: string } }>,
  part: 'play' | 'result' = 'play',
): Promise<MatchRow> {
  const [match] = await readMatches(reader, catalog, [request.params.id]);
  if (!match) throw new HttpRefusal('match_not_found');
  if (match.watchable || (part === 'result' && match.listed_ms !== null)) return match;
  const isPlayer = request.headers.authorization && !arcade.isScreenKey(playerTokenOf(request));
  const { player } = isPlayer ? await authenticate(request, players) : {};
  const inLobby = player && match.seats.length === 0 && (await isInRoom(reader, match.room_id, player.id));
  if (inLobby || match.seats.some(({ playerId }) => playerId === player?.id)) return match;
  throw new HttpRefusal('spectating_off');
}

/** Whether this is a contest's match that ended early, while others on the same layout have yet to end. */
export async function revealsLiveLayout(db: Db, match: MatchRow): Promise<boolean> {
  const result = resultOf(match);
  if (match.origin !== 'tournament' || !result || result.reason === 'time') return false;
  const found = await db
    .selectFrom('bouts as own')
    .innerJoin('tournaments', 'tournaments.id', 'own.tournament_id')
    .innerJoin('bouts as others', (join) =>
      join.onRef('others.tournament_id', '=', 'own.tournament_id').onRef('others.round', '=', 'own.round'),
    )
    .select('others.slot')
    .where('own.match_id', '=', match.id)
    .where('format', 'in', ['score-attack', 'night'])
    .where('status', 'in', ['running', 'paused'])
    .where('others.verdict', 'is', null)
    .limit(1)
    .execute();
  return found.length > 0;
}
