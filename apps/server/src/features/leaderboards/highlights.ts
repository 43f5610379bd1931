import type { GameSpec, Highlights } from '@fairground/protocol';
import { boardKey } from './boards.ts';
import { readLeaderboard } from './bests.ts';
import { PRUNED, type Db } from '../../db/tables.ts';

const TOP = 3;
const RECENT = 30;
const PER_GAME = 12;
/** A shorter match is not worth showing. */
const MIN_DURATION_MS = 5000;

/** Those whose replay anybody may watch, and in which no banned player sat. */
async function fitToShow(db: Db, ids: string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const withBanned = db
    .selectFrom('match_seats')
    .innerJoin('players', 'players.id', 'player_id')
    .select('match_id')
    .where('match_id', 'in', ids)
    .where('standing', 'is not', null);
  const rows = await db
    .selectFrom('matches')
    .select('id')
    .where('id', 'in', ids)
    .where('watchable', '=', 1)
    .where('pruned', '=', PRUNED.nothing)
    .where('id', 'not in', withBanned)
    .execute();
  return new Set(rows.map(({ id }) => id));
}

async function bestOf(db: Db, { id: game, boards = [] }: GameSpec, periods: string[]): Promise<string[]> {
  const ids: string[] = [];
  for (const period of periods) {
    for (const { mode } of boards.filter(({ rated }) => !rated)) {
      const { entries } = await readLeaderboard(
        db,
        { board: boardKey({ game, mode, team: 'solo', players: 'people' }), period },
        TOP,
      );
      ids.push(...entries.map((entry) => entry.matchId));
    }
  }
  const recent = await db
    .selectFrom('matches')
    .select(['id', 'listed_ms'])
    .where('game', '=', game)
    .where('listed_ms', 'is not', null)
    .orderBy('ended_at', 'desc')
    .limit(RECENT)
    .execute();
  ids.push(...recent.flatMap(({ id, listed_ms }) => ((listed_ms ?? 0) >= MIN_DURATION_MS ? id : [])));
  const fit = await fitToShow(db, ids);
  return [...new Set(ids)].filter((id) => fit.has(id)).slice(0, PER_GAME);
}

/** Replays worth showing: the top of each period's boards, then recent matches. The games take turns. */
export async function readHighlights(
  db: Db,
  games: readonly GameSpec[],
  periods: string[],
): Promise<Highlights> {
  const lists = await Promise.all(
    games.map(async (game) =>
      (await bestOf(db, game, periods)).map((matchId, turn) => ({ matchId, game: game.id, turn })),
    ),
  );
  return {
    matches: lists
      .flat()
      .sort((a, b) => a.turn - b.turn)
      .map(({ matchId, game }) => ({ matchId, game })),
  };
}
