import { contestSummarySchema, ERASED_NAME } from '@fairground/protocol';
import type { SelectQueryBuilder } from 'kysely';
import { z } from 'zod';
import { progressSchema, verdictSchema } from './room-messages.ts';
import {
  ENTRY_STATUSES,
  type ContestHeader,
  type ContestMatch,
  type ContestState,
  type Entry,
  type OwnFields,
} from './state.ts';
import { publicName } from '../players/public-name.ts';
import { PRUNED, type Db, type Restriction, type Tables } from '../../db/tables.ts';

export const LIVE = ['open', 'running', 'paused'];

/** Few enough to take in between two ticks. */
const MATCHES_PER_READ = 400;

const wordsSchema = contestSummarySchema.pick({ players: true, visibility: true, status: true });
const positionsSchema = z.array(z.int());
const packagesSchema = z.record(z.string(), z.string());
const entryStatusSchema = z.enum(ENTRY_STATUSES);

export type HeaderRow = Tables['tournaments'] & {
  organiser_name: string | null;
  organiser_bot: number | null;
  group_name: string | null;
  organiser_standing: Restriction | null;
};
type MatchRow = Tables['bouts'] & {
  open_room: string | null;
  pruned: number | null;
  watchable: number | null;
};
type MatchKey = Pick<Tables['bouts'], 'tournament_id' | 'round' | 'slot' | 'attempt'>;

/** Thrown when a room's verdict has come in since the contest was read, so the change must be worked out again. */
export class ConcurrentVerdict extends Error {}

export function selectHeaders(db: Db): SelectQueryBuilder<Tables, 'tournaments', HeaderRow> {
  return db
    .selectFrom('tournaments')
    .selectAll('tournaments')
    .select((eb) => {
      const organiser = eb.selectFrom('players').whereRef('players.id', '=', 'organiser_id');
      return [
        organiser.select('name').as('organiser_name'),
        organiser.select('bot').as('organiser_bot'),
        organiser.select('standing').as('organiser_standing'),
        eb.selectFrom('groups').select('name').whereRef('groups.id', '=', 'group_id').as('group_name'),
      ];
    });
}

export function ownFieldsOf<Own>({ format, settings }: HeaderRow, schema: z.ZodType<Own>): Own {
  const parsed: unknown = JSON.parse(settings);
  return schema.parse({ format, settings: parsed });
}

export function headerOf(row: HeaderRow): ContestHeader {
  return {
    ...wordsSchema.parse(row),
    id: row.id,
    title: row.title,
    game: row.game,
    organiser: {
      id: row.organiser_id,
      name: row.organiser_name ?? ERASED_NAME,
      bot: row.organiser_bot === 1,
    },
    organiserRestriction: row.organiser_standing,
    ...(row.group_id && { group: { id: row.group_id, name: row.group_name ?? 'A deleted group' } }),
    layoutSeed: row.layout_seed,
    round: row.round,
    betweenRounds: row.between_rounds === 1,
    nextRoundAt: row.next_round_at,
    createdAt: row.created_at,
    endedAt: row.ended_at,
    isPlaced: row.placed === 1,
    packages: packagesSchema.parse(JSON.parse(row.packages ?? '{}')),
  };
}

export function rowOf(header: ContestHeader & OwnFields, now: number): Tables['tournaments'] {
  const { id, title, game, format, players, visibility, status, round } = header;
  return {
    id,
    organiser_id: header.organiser.id,
    group_id: header.group?.id ?? null,
    title,
    game,
    format,
    players,
    visibility,
    settings: JSON.stringify(header.settings),
    layout_seed: header.layoutSeed,
    status,
    round,
    between_rounds: Number(header.betweenRounds),
    next_round_at: header.nextRoundAt,
    created_at: header.createdAt,
    changed_at: now,
    ended_at: header.endedAt,
    placed: header.isPlaced ? 1 : null,
    packages: Object.keys(header.packages).length > 0 ? JSON.stringify(header.packages) : null,
  };
}

async function readEntries(db: Db, id: string): Promise<Entry[]> {
  const rows = await db
    .selectFrom('entrants')
    .leftJoin('players', 'players.id', 'player_id')
    .select(['player_id as playerId', 'name', 'bot', 'standing', 'position', 'status'])
    .select(['seed', 'forgiven', 'emblem', 'place', 'points'])
    .where('tournament_id', '=', id)
    .orderBy('position')
    .execute();
  return rows.map(({ standing, ...row }) => ({
    ...row,
    name: publicName(row.name ?? ERASED_NAME, standing),
    bot: row.bot === 1,
    gone: row.name === null || standing !== null,
    status: entryStatusSchema.parse(row.status),
  }));
}

async function readMatches(db: Db, id: string): Promise<ContestMatch[]> {
  const all = db
    .selectFrom('bouts')
    .leftJoin('rooms', 'rooms.id', 'bouts.room_id')
    .leftJoin('matches', 'matches.id', 'bouts.match_id')
    .selectAll('bouts')
    .select(['rooms.id as open_room', 'matches.pruned', 'matches.watchable'])
    .where('tournament_id', '=', id)
    .orderBy('round')
    .orderBy('slot')
    .orderBy('attempt')
    .limit(MATCHES_PER_READ);
  const matches: ContestMatch[] = [];
  for (;;) {
    const { round = -1, slot = 0, attempt = 0 } = matches.at(-1) ?? {};
    const rows = await all
      .where((eb) => eb(eb.refTuple('round', 'slot', 'attempt'), '>', eb.tuple(round, slot, attempt)))
      .execute();
    matches.push(...rows.map(matchOf));
    if (rows.length < MATCHES_PER_READ) return matches;
  }
}

function matchOf(row: MatchRow): ContestMatch {
  return {
    round: row.round,
    slot: row.slot,
    attempt: row.attempt,
    positions: row.positions === null ? null : positionsSchema.parse(JSON.parse(row.positions)),
    roomId: row.room_id,
    matchId: row.match_id,
    hasRoom: row.open_room !== null,
    hasReplay: row.pruned === PRUNED.nothing && row.watchable === 1,
    hurried: row.hurried === 1,
    progress: row.progress === null ? null : progressSchema.parse(JSON.parse(row.progress)),
    verdict: row.verdict === null ? null : verdictSchema.parse(JSON.parse(row.verdict)),
  };
}

/** Undefined if there is no such contest in one of these formats. */
export async function readState<Own extends OwnFields>(
  db: Db,
  id: string,
  { formats, ownSchema }: { formats: readonly string[]; ownSchema: z.ZodType<Own> },
): Promise<ContestState<Own> | undefined> {
  const row = await selectHeaders(db).where('id', '=', id).where('format', 'in', formats).executeTakeFirst();
  if (!row) return undefined;
  const [entries, matches] = [await readEntries(db, id), await readMatches(db, id)];
  return { ...headerOf(row), ...ownFieldsOf(row, ownSchema), entries, matches };
}

async function writeEntries(db: Db, before: ContestState, { id, entries }: ContestState): Promise<void> {
  const was = new Map(before.entries.map((entry) => [entry.playerId, JSON.stringify(entry)]));
  const changed = entries.filter((entry) => was.get(entry.playerId) !== JSON.stringify(entry));
  const kept = new Set(entries.map(({ playerId }) => playerId));
  const stale = [
    ...changed.map(({ playerId }) => playerId),
    ...[...was.keys()].filter((each) => !kept.has(each)),
  ];
  if (stale.length > 0)
    await db.deleteFrom('entrants').where('tournament_id', '=', id).where('player_id', 'in', stale).execute();
  const rows = changed.map(({ playerId, position, status, seed, forgiven, emblem, place, points }) => ({
    tournament_id: id,
    player_id: playerId,
    position,
    status,
    seed,
    forgiven,
    emblem,
    place,
    points,
  }));
  if (rows.length > 0) await db.insertInto('entrants').values(rows).execute();
}

/** Matches are only ever added to the end of the list, and only undecided ones change. */
async function writeMatches(db: Db, before: ContestState, { id, matches }: ContestState): Promise<void> {
  const fieldsOf = ({ hurried, verdict }: ContestMatch): Pick<Tables['bouts'], 'hurried' | 'verdict'> => ({
    hurried: Number(hurried),
    verdict: verdict && JSON.stringify(verdict),
  });
  const keyOf = ({ round, slot, attempt }: ContestMatch): MatchKey => ({
    tournament_id: id,
    round,
    slot,
    attempt,
  });
  for (const [index, was] of before.matches.entries()) {
    const match = matches[index];
    if (!match || was.verdict || (!match.verdict && match.hurried === was.hurried)) continue;
    const { numUpdatedRows } = await db
      .updateTable('bouts')
      .set(fieldsOf(match))
      .where((eb) => eb.and(keyOf(match)))
      .where('verdict', 'is', null)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) throw new ConcurrentVerdict();
  }
  const added = matches.slice(before.matches.length).map((match) => ({
    ...keyOf(match),
    ...fieldsOf(match),
    positions: match.positions && JSON.stringify(match.positions),
  }));
  if (added.length > 0) await db.insertInto('bouts').values(added).execute();
}

/** Stores what differs between two states of a contest whose row the transaction has locked. */
export async function writeState(
  db: Db,
  before: ContestState,
  after: ContestState,
  now: number,
): Promise<void> {
  await db.updateTable('tournaments').set(rowOf(after, now)).where('id', '=', after.id).execute();
  await writeEntries(db, before, after);
  await writeMatches(db, before, after);
}
