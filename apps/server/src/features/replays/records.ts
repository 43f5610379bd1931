import type { LiveCatalog } from '../catalog/live-catalog.ts';
import {
  matchHeaderSchema,
  playedSeatSchema,
  resultSchema,
  type MatchResult,
  type ReplayIndex,
} from '@fairground/protocol';
import { publicName } from '../players/public-name.ts';
import { PRUNED, type Db, type Tables } from '../../db/tables.ts';

/** An entry can be most of a kilobyte, and a download holds one read's entries until its client has taken them. */
const ENTRIES_PER_READ = 250;

export type MatchRow = Tables['matches'] & Pick<ReplayIndex, 'seats'>;

/** Each entry as JSON, a few at a time. */
async function* readLogParts(db: Db, matchId: string, from: number): AsyncGenerator<string[]> {
  for (let position = from; ; position += ENTRIES_PER_READ) {
    const rows = await db
      .selectFrom('log_entries')
      .select('entry')
      .where('match_id', '=', matchId)
      .where('position', '>=', position)
      .orderBy('position')
      .limit(ENTRIES_PER_READ)
      .execute();
    if (rows.length > 0) yield rows.map(({ entry }) => entry);
    if (rows.length < ENTRIES_PER_READ) return;
  }
}

export async function readLog(db: Db, matchId: string, from: number): Promise<string[]> {
  const log: string[] = [];
  for await (const entries of readLogParts(db, matchId, from)) log.push(...entries);
  return log;
}

/** In no order, and without those that are gone or that hold a banned player's own words. */
export async function readMatches(
  db: Db,
  catalog: Pick<LiveCatalog, 'builtIn'>,
  ids: string[],
): Promise<MatchRow[]> {
  if (ids.length === 0) return [];
  const matches = await db
    .selectFrom('matches')
    .leftJoin('packages', 'hash', 'package')
    .selectAll('matches')
    .select('free_text')
    .where('id', 'in', ids)
    .where('pruned', '<', PRUNED.everything)
    .execute();
  const seats = await db
    .selectFrom('match_seats')
    .leftJoin('players', 'players.id', 'player_id')
    .select(['match_id', 'match_seats.name', 'kind', 'player_id', 'standing'])
    .where('match_id', 'in', ids)
    .orderBy('match_id')
    .orderBy('seat')
    .execute();
  return matches.flatMap(({ free_text, ...match }) => {
    const own = seats.filter((seat) => seat.match_id === match.id);
    const hasFreeText = free_text === 1 || catalog.builtIn.freeTextIds.includes(match.game);
    if (hasFreeText && own.some(({ standing }) => standing !== null)) return [];
    return {
      ...match,
      seats: own.map(({ name, kind, player_id, standing }) =>
        playedSeatSchema.parse({
          name: publicName(name, standing),
          kind,
          playerId: standing ? null : player_id,
        }),
      ),
    };
  });
}

export function resultOf(match: Pick<MatchRow, 'result'>): MatchResult | null {
  return match.result === null ? null : resultSchema.parse(JSON.parse(match.result));
}

/** A `MatchRecord`, as JSON, a part at a time. The seeds and the log are in it only once the match is over. */
export async function* readRecordParts(db: Db, match: MatchRow): AsyncGenerator<string, undefined> {
  const { layoutSeed, ...header } = matchHeaderSchema.parse(JSON.parse(match.header));
  const open = {
    ...header,
    seats: match.seats.map(({ name, kind }) => ({ name, kind })),
    createdAt: new Date(match.created_at).toISOString(),
  };
  if (match.ended_at === null) {
    yield JSON.stringify(open);
    return;
  }
  const head = JSON.stringify({
    ...open,
    endedAt: new Date(match.ended_at).toISOString(),
    seed: match.seed,
    layoutSeed,
    result: resultOf(match),
    logHash: match.log_hash,
    stateHash: match.state_hash,
  });
  // Parsing a long log only to write it out again would stall the ticks.
  yield `${head.slice(0, -1)},"log":[`;
  let comma = '';
  for await (const entries of readLogParts(db, match.id, 0)) {
    yield comma + entries.join(',');
    comma = ',';
  }
  const stored = await db
    .selectFrom('matches')
    .select('pruned')
    .where('id', '=', match.id)
    .executeTakeFirst();
  if (!stored || stored.pruned === PRUNED.everything)
    throw new Error('The match was deleted while it was read, so its log may be cut short');
  yield ']}';
}

export async function readRecordJson(db: Db, match: MatchRow): Promise<string> {
  let json = '';
  for await (const part of readRecordParts(db, match)) json += part;
  return json;
}
