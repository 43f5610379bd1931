// Who may read a match.
import type { FastifyRequest } from 'fastify';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import type { Db, Tables } from '../../db/tables.ts';
import { roomDataSchema } from '../../rooms/store.ts';
import { optionalPlayer } from '../players/authenticate.ts';
import { ownerOrSelf, runsGroup } from '../players/group-access.ts';
import type { RouteServices } from '../route-services.ts';
import { readMatches, resultOf, type MatchRow } from './records.ts';

async function isInRoom(db: Db, roomId: string, playerId: string): Promise<boolean> {
  const room = await db.selectFrom('rooms').select('data').where('id', '=', roomId).executeTakeFirst();
  const members = room ? roomDataSchema.parse(JSON.parse(room.data)).members : [];
  return members.some((member) => member.playerId === playerId);
}

function readChallenge(
  db: Db,
  { room_id }: MatchRow,
): Promise<Pick<Tables['tournaments'], 'status' | 'organiser_id' | 'group_id'> | undefined> {
  const challenge = db.selectFrom('tournaments').where('id', '=', room_id);
  return challenge.select(['status', 'organiser_id', 'group_id']).executeTakeFirst();
}

/** Whether the match's seed is still a challenge's secret. A cancelled challenge keeps its seeds. */
export async function isBeforeDeadline(db: Db, match: MatchRow): Promise<boolean> {
  return match.origin === 'challenge' && (await readChallenge(db, match))?.status !== 'finished';
}

async function isAuthorOrOrganiser(db: Db, match: MatchRow, playerId: string): Promise<boolean> {
  const challenge = await readChallenge(db, match);
  const own = db
    .selectFrom('attempt_matches')
    .select('match_id')
    .where('match_id', '=', match.id)
    .where('player_id', '=', await ownerOrSelf(db, playerId));
  if (challenge?.organiser_id === playerId || (await own.executeTakeFirst())) return true;
  return runsGroup(db, challenge?.group_id, playerId);
}

/** Every route that shows a match starts here. With spectating off, its play is for its players alone. */
export async function findMatch(
  { database: { reader }, catalog, players }: RouteServices,
  request: FastifyRequest<{ Params: { id: string } }>,
  part: 'play' | 'result' = 'play',
): Promise<MatchRow> {
  const [match] = await readMatches(reader, catalog, [request.params.id]);
  if (!match) throw new HttpRefusal('match_not_found');
  if (match.watchable || (part === 'result' && match.listed_ms !== null)) return match;
  const isChallenge = match.origin === 'challenge';
  if (isChallenge && !(await isBeforeDeadline(reader, match))) return match;
  const player = await optionalPlayer(request, { players });
  const inLobby = player && match.seats.length === 0 && (await isInRoom(reader, match.room_id, player.id));
  if (inLobby || match.seats.some(({ playerId }) => playerId === player?.id)) return match;
  if (isChallenge && player && (await isAuthorOrOrganiser(reader, match, player.id))) return match;
  throw new HttpRefusal(isChallenge ? 'before_deadline' : 'spectating_off');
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
