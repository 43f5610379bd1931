import {
  highlightsSchema,
  historySchema,
  idSchema,
  leaderboardQuerySchema,
  leaderboardSchema,
  pageQuerySchema,
  profileSchema,
  ratingChangesSchema,
  type Board,
  type Leaderboard,
  type LeaderboardQuery,
  type Player,
} from '@fairground/protocol';
import { z } from 'zod';
import type { RouteServices } from '../route-services.ts';
import { ratingCursorSchema, readPlayerRatings, readRatingChanges, readRatings } from './read-ratings.ts';
import { boardKey, periodKeys } from './boards.ts';
import { readHighlights } from './highlights.ts';
import { historyCursorSchema, readHistory } from './history.ts';
import { boardCursorSchema, readBests, readLeaderboard, readLeaderboardAround } from './bests.ts';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import { answers, cursorOrRefuse, type App } from '../../common/http/route.ts';
import { requireOwnGroup } from '../players/group-access.ts';
import { readWins } from '../contests/lists.ts';
import { authenticate } from '../players/authenticate.ts';
import { findMatch } from '../replays/access.ts';

function boardOf(boards: readonly Board[], asked: string | undefined): Board {
  const board = boards.find(({ mode }) => mode === (asked ?? mode));
  if (board) return board;
  throw new HttpRefusal(
    'invalid_request',
    `mode: must be one of: ${boards.map(({ mode }) => mode).join(', ')}`,
  );
}

export function addLeaderboardRoutes(app: App, services: RouteServices): void {
  const { catalog, players, moderation, arcade, calendar, clock } = services;
  const { reader } = services.database;
  const periods = (): ReturnType<typeof periodKeys> => periodKeys(calendar.at(clock.now()));
  const params = z.object({ id: idSchema });

  async function findPlayer(id: string): Promise<Player> {
    const player = await players.find(id);
    if (!player || moderation.restrictions.has(id)) throw new HttpRefusal('player_not_found');
    return player;
  }

  function readRatedPage(board: string, query: LeaderboardQuery): Promise<Leaderboard> {
    const { period, limit, around, cursor, group } = query;
    const now = clock.now();
    const active = period === 'all' ? undefined : { period, key: calendar.at(now)[period] };
    const after = cursorOrRefuse(cursor, ratingCursorSchema)?.[0];
    return readRatings(reader, { board, group, active }, { limit, after, around }, now);
  }

  app.get(
    '/leaderboards/:game',
    answers("Each player's best, or rating, in order", leaderboardSchema, {
      params: z.object({ game: catalog.idSchema }),
      querystring: leaderboardQuerySchema,
    }),
    async (request) => {
      const {
        params: { game },
        query,
      } = request;
      const { group } = query;
      if (group) await requireOwnGroup(reader, group, (await authenticate(request, players)).player.id);
      const { mode, rated } = boardOf(catalog.boardsOf(game), query.mode);
      const board = boardKey({ ...query, game, mode });
      if (rated) return readRatedPage(board, query);
      const list = { board, group, period: periods()[query.period] };
      return query.around && !query.cursor
        ? readLeaderboardAround(reader, list, query.limit, query.around)
        : readLeaderboard(reader, list, query.limit, cursorOrRefuse(query.cursor, boardCursorSchema));
    },
  );

  app.get(
    '/players/:id',
    answers("A player's name, bests, ratings and wins", profileSchema, { params }),
    async ({ params: { id } }) => ({
      player: await findPlayer(id),
      bests: await readBests(reader, id),
      ratings: await readPlayerRatings(reader, id, clock.now()),
      wins: await readWins(reader, id),
    }),
  );

  app.get(
    '/players/:id/matches',
    answers("A player's public matches, the newest first", historySchema, {
      params,
      querystring: pageQuerySchema,
    }),
    async ({ params: { id }, query: { limit, cursor } }) => {
      await findPlayer(id);
      return readHistory(reader, catalog, id, limit, cursorOrRefuse(cursor, historyCursorSchema));
    },
  );

  app.get(
    '/matches/:id/ratings',
    answers("What a duel did to its players' ratings. Empty if it was not rated.", ratingChangesSchema, {
      params,
    }),
    async (request) => {
      const match = await findMatch(services, request, 'result');
      return { changes: await readRatingChanges(reader, [match.id]) };
    },
  );

  app.get(
    '/highlights',
    answers('Replays worth showing, the best first', highlightsSchema, {
      querystring: z.object({ game: catalog.idSchema.optional() }),
    }),
    ({ query }) =>
      readHighlights(
        reader,
        catalog.specs.filter(({ id }) => id === (query.game ?? id) && arcade.checkGame(id).ok),
        [periods().week, periods().all],
      ),
  );
}
