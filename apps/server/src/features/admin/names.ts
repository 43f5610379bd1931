import { ERASED_NAME, HIDDEN_NAME, LIMITS, type AdminName } from '@fairground/protocol';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import type { Db } from '../../db/tables.ts';
import { audited, type AdminContext } from './audit.ts';
import { barName, barredHash, nameKey } from '../players/moderation-cache.ts';
import { filterInParts, inParts, mapInParts } from './search.ts';

const PLACEHOLDER_NAMES = [HIDDEN_NAME, ERASED_NAME];

/** Where the names that visitors give are stored, and whose each is. */
const NAME_COLUMNS = [
  { table: 'players', column: 'name', owner: 'id' },
  { table: 'match_seats', column: 'name', owner: 'player_id' },
  { table: 'scenes', column: 'author', owner: 'player_id' },
  { table: 'tournaments', column: 'title', owner: 'organiser_id' },
] as const;

type Uses = Promise<{ name: string; at: number }[]>;

function seatNames(db: Db, kind: 'line' | 'seat'): Uses {
  return db
    .selectFrom('match_seats')
    .innerJoin('matches', 'matches.id', 'match_id')
    .leftJoin('players', 'players.id', 'player_id')
    .select((eb) => ['match_seats.name', eb.fn.max('matches.created_at').as('at')])
    .where('kind', '!=', 'house')
    .where((eb) =>
      kind === 'line' ? eb('origin', '=', 'line') : eb('players.name', '!=', eb.ref('match_seats.name')),
    )
    .groupBy('match_seats.name')
    .orderBy('at', 'desc')
    .limit(LIMITS.listedNames)
    .execute();
}

function namesIn(
  db: Db,
  table: 'players' | 'scenes' | 'tournaments',
  column: 'name' | 'author' | 'title',
): Uses {
  return db
    .selectFrom(table)
    .select((eb) => [eb.ref(column).as('name'), eb.fn.max('created_at').as('at')])
    .groupBy(column)
    .orderBy('at', 'desc')
    .limit(LIMITS.listedNames)
    .execute();
}

/** Every name that visitors have given, the most recent first. */
export async function readNames(db: Db): Promise<AdminName[]> {
  const uses = [
    ['player', await namesIn(db, 'players', 'name')],
    ['line', await seatNames(db, 'line')],
    ['seat', await seatNames(db, 'seat')],
    ['author', await namesIn(db, 'scenes', 'author')],
    ['tournament', await namesIn(db, 'tournaments', 'title')],
  ] as const;
  const names = new Map<string, { kinds: AdminName['kinds']; at: number }>();
  for (const [kind, rows] of uses) {
    for await (const some of inParts(rows)) {
      for (const { name, at } of some) {
        const known = names.get(name) ?? { kinds: [], at };
        names.set(name, { kinds: [...known.kinds, kind], at: Math.max(known.at, at) });
      }
    }
  }
  for (const name of PLACEHOLDER_NAMES) names.delete(name);
  const sorted = [...names].sort((a, b) => b[1].at - a[1].at);
  return mapInParts(sorted, ([name, { kinds, at }]) => ({
    name,
    kinds,
    lastUsedAt: new Date(at).toISOString(),
  }));
}

async function spellingsOf(db: Db, name: string): Promise<string[]> {
  const key = nameKey(name);
  const used = await db
    .selectFrom('players')
    .select('name')
    .union(db.selectFrom('match_seats').select('name').distinct())
    .union(db.selectFrom('scenes').select('author as name'))
    .union(db.selectFrom('tournaments').select('title as name'))
    .execute();
  return [name, ...(await filterInParts(used, (row) => nameKey(row.name) === key)).map((row) => row.name)];
}

/** Overwrites the name, however it is spelled and whoever has it, and bars it from now on. */
export async function hideName(admin: AdminContext, name: string): Promise<void> {
  if (PLACEHOLDER_NAMES.map(nameKey).includes(nameKey(name)))
    throw new HttpRefusal('invalid_request', 'That is what stands in for a name, so it cannot be hidden.');
  const spellings = await spellingsOf(admin.database.reader, name);
  await audited(admin, async (db) => {
    await barName(db, barredHash(name), admin.clock.now());
    const playerIds = new Set<string>();
    for (const { table, column, owner } of NAME_COLUMNS) {
      const rows = await db
        .updateTable(table)
        .set(column, HIDDEN_NAME)
        .where(column, 'in', spellings)
        .$if(table === 'match_seats', (seats) => seats.where('kind', '!=', 'house'))
        .returning((eb) => eb.ref(owner).as('playerId'))
        .execute();
      for (const { playerId } of rows) if (playerId !== null) playerIds.add(playerId);
    }
    return { action: 'hideName', subject: name, playerIds: [...playerIds] };
  });
}

/** Lets the name be taken again. Where it was overwritten, it stays so. */
export function allowName(admin: AdminContext, name: string): Promise<void> {
  return audited(admin, async (db) => {
    const { numDeletedRows } = await db
      .deleteFrom('barred_names')
      .where('hash', '=', barredHash(name))
      .executeTakeFirstOrThrow();
    if (numDeletedRows === 0n) throw new HttpRefusal('not_found', 'That name is not hidden.');
    return { action: 'allowName', subject: name };
  });
}
