import {
  boardsOf,
  GAME_SPECS,
  highlightsSchema,
  historySchema,
  idSchema,
  leaderboardQuerySchema,
  leaderboardSchema,
  pageQuerySchema,
  profileSchema,
  wordSchema,
  type Player,
} from '@fairground/protocol';
import { z } from 'zod';
import type { Services } from '../services.ts';
import { boardKey, periodKeys } from '../storage/boards.ts';
import { parseCursor } from '../storage/cursor.ts';
import { readHighlights } from '../storage/highlights.ts';
import { historyCursorSchema, readHistory } from '../storage/history.ts';
import {
  boardCursorSchema,
  readBests,
  readLeaderboard,
  readLeaderboardAround,
} from '../storage/leaderboards.ts';
import { ERROR_RESPONSES, HttpRefusal } from './errors.ts';
import type { App } from './route.ts';

const GAME_IDS = GAME_SPECS.map(({ id }) => id);
const gameSchema = wordSchema(GAME_IDS);

function placeIn<Place>(cursor: string | undefined, schema: z.ZodType<Place>): Place | undefined {
  const place = cursor ? parseCursor(cursor, schema) : undefined;
  if (cursor && !place)
    throw new HttpRefusal('invalid_request', 'cursor: must be the nextCursor of the page before');
  return place;
}

function modeOf(game: string, asked: string | undefined): string {
  const modes = boardsOf(game).map(({ mode }) => mode);
  const mode = modes.find((known) => known === (asked ?? known));
  if (!mode) throw new HttpRefusal('invalid_request', `mode: must be one of: ${modes.join(', ')}`);
  return mode;
}

export function addLeaderboardRoutes(
  app: App,
  { database: { reader }, players, calendar, clock }: Services,
): void {
  const periods = (): ReturnType<typeof periodKeys> => periodKeys(calendar.at(clock.now()));
  const params = z.object({ id: idSchema });

  async function findPlayer(id: string): Promise<Player> {
    const player = await players.find(id);
    if (!player) throw new HttpRefusal('player_not_found');
    return player;
  }

  app.get(
    '/leaderboards/:game',
    {
      schema: {
        summary: "Each player's best, in order",
        params: z.object({ game: gameSchema }),
        querystring: leaderboardQuerySchema,
        response: { 200: leaderboardSchema, ...ERROR_RESPONSES },
      },
    },
    ({ params: { game }, query }) => {
      const list = {
        board: boardKey({ ...query, game, mode: modeOf(game, query.mode) }),
        period: periods()[query.period],
      };
      return query.around && !query.cursor
        ? readLeaderboardAround(reader, list, query.limit, query.around)
        : readLeaderboard(reader, list, query.limit, placeIn(query.cursor, boardCursorSchema));
    },
  );

  app.get(
    '/players/:id',
    {
      schema: {
        summary: "A player's name and bests",
        params,
        response: { 200: profileSchema, ...ERROR_RESPONSES },
      },
    },
    async ({ params: { id } }) => ({ player: await findPlayer(id), bests: await readBests(reader, id) }),
  );

  app.get(
    '/players/:id/matches',
    {
      schema: {
        summary: "A player's public matches, the newest first",
        params,
        querystring: pageQuerySchema,
        response: { 200: historySchema, ...ERROR_RESPONSES },
      },
    },
    async ({ params: { id }, query }) =>
      readHistory(reader, (await findPlayer(id)).id, query.limit, placeIn(query.cursor, historyCursorSchema)),
  );

  app.get(
    '/highlights',
    {
      schema: {
        summary: 'Replays worth showing, the best first',
        querystring: z.object({ game: gameSchema.optional() }),
        response: { 200: highlightsSchema, ...ERROR_RESPONSES },
      },
    },
    ({ query }) =>
      readHighlights(reader, query.game ? [query.game] : GAME_IDS, [periods().week, periods().all]),
  );
}
