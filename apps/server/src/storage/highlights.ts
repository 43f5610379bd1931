import { boardsOf, type Highlights } from '@fairground/protocol';
import { boardKey } from './boards.ts';
import { readLeaderboard } from './leaderboards.ts';
import { PRUNED, type Db } from './tables.ts';

const TOP = 3;
const RECENT = 30;
const PER_GAME = 12;
/** A shorter match is over before a viewer has looked up. */
const MIN_DURATION_MS = 5000;

async function bestOf(db: Db, game: string, periods: string[]): Promise<string[]> {
  const ids: string[] = [];
  for (const period of periods) {
    for (const { mode } of boardsOf(game).filter(({ rated }) => !rated)) {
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
    .select(['id', 'listed_ms', 'pruned'])
    .where('game', '=', game)
    .where('listed_ms', 'is not', null)
    .orderBy('ended_at', 'desc')
    .limit(RECENT)
    .execute();
  const watchable = recent.filter(
    ({ pruned, listed_ms }) => pruned === PRUNED.nothing && (listed_ms ?? 0) >= MIN_DURATION_MS,
  );
  return [...new Set([...ids, ...watchable.map(({ id }) => id)])].slice(0, PER_GAME);
}

/** Replays worth showing: the top of each period's boards, then recent matches. The games take turns. */
export async function readHighlights(db: Db, games: string[], periods: string[]): Promise<Highlights> {
  const lists = await Promise.all(
    games.map(async (game) =>
      (await bestOf(db, game, periods)).map((matchId, turn) => ({ matchId, game, turn })),
    ),
  );
  return {
    matches: lists
      .flat()
      .sort((a, b) => a.turn - b.turn)
      .map(({ matchId, game }) => ({ matchId, game })),
  };
}
