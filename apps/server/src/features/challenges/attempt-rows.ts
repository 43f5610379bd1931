// Stores attempts. Each function that takes a challenge's state runs inside a change of it, and so under its lock.
import { hasEnded, LIMITS, refuse, type MatchMark, type Reply } from '@fairground/protocol';
import type { Db, Tables } from '../../db/tables.ts';
import type { Write } from '../../rooms/store.ts';
import { addEntry } from '../contests/state.ts';
import { isInGroup, runsGroup } from '../players/group-access.ts';
import { readPlayer, toPlayer } from '../players/players.ts';
import { writeMatchRows } from '../room-storage/batch.ts';
import { NOT_BEGUN, type Progress } from './attempt-match.ts';
import { deadlineOf, meanScore, type ChallengeState } from './state.ts';

export type AttemptRow = Tables['attempts'];
type AttemptKey = Pick<AttemptRow, 'challenge_id' | 'player_id' | 'number'>;

function keyOf({ challenge_id, player_id, number }: AttemptKey): AttemptKey {
  return { challenge_id, player_id, number };
}

export function checkTime(state: ChallengeState, playerId: string, now: number, graceMs: number): Reply {
  if (state.status === 'cancelled') return refuse('entries_closed', 'The challenge was cancelled.');
  return hasEnded(state) || now > deadlineOf(state, playerId) + graceMs
    ? refuse('deadline_passed')
    : { ok: true };
}

export function readMatchMarks(db: Db, attempt: AttemptKey): Promise<MatchMark[]> {
  return db
    .selectFrom('attempt_matches')
    .select(['match_id as matchId', 'score', 'failure'])
    .where((eb) => eb.and(keyOf(attempt)))
    .orderBy('position')
    .execute();
}

async function enter(db: Db, state: ChallengeState, playerId: string): Promise<Reply> {
  const player = await readPlayer(db, playerId);
  if (!player) return refuse('invalid_token');
  const group = state.group?.id;
  // An organiser may try their own challenge.
  if (group && !(await isInGroup(db, group, playerId)) && !(await runsGroup(db, group, playerId)))
    return refuse(
      'not_in_group',
      player.bot
        ? "This challenge is for a group's members. Sign in on its page, and copy the command with your key from there."
        : `This challenge is only for ${state.group?.name}, and the owner of your key is not in it.`,
    );
  if (state.entries.some((entry) => entry.playerId === playerId)) return { ok: true };
  if (state.entries.length >= LIMITS.challengeEntrants)
    return refuse('tournament_full', 'The challenge is full.');
  addEntry(state, toPlayer(player)).points = state.settings.lostScore;
  return { ok: true };
}

/** Takes up an entrant's attempt of this number, or else their unfinished one, or else begins their next. */
export async function takeAttempt(
  db: Db,
  state: ChallengeState,
  playerId: string,
  number: number | undefined,
  now: number,
): Promise<Reply<{ row: AttemptRow }>> {
  const own = db
    .selectFrom('attempts')
    .selectAll()
    .where('challenge_id', '=', state.id)
    .where('player_id', '=', playerId);
  const known = await (
    number === undefined ? own.orderBy('number', 'desc') : own.where('number', '=', number)
  ).executeTakeFirst();
  if (number !== undefined && !known) return refuse('not_found', 'There is no such attempt.');
  // The runner may have missed the answer to its last step.
  if (
    known &&
    number !== undefined &&
    (await readMatchMarks(db, known)).length === state.settings.seeds.length
  )
    return { ok: true, row: known };

  const isUnfinished = known?.ended_at === null;
  const inTime = checkTime(state, playerId, now, isUnfinished ? LIMITS.attemptGraceMs : 0);
  if (!inTime.ok) return inTime;
  if (known && isUnfinished) {
    const changes = { epoch: known.epoch + 1, active_at: now };
    await db
      .updateTable('attempts')
      .set(changes)
      .where((eb) => eb.and(keyOf(known)))
      .execute();
    return { ok: true, row: { ...known, ...changes } };
  }
  if ((known?.number ?? 0) >= state.settings.attempts) return refuse('no_attempts_left');
  const entered = await enter(db, state, playerId);
  if (!entered.ok) return entered;
  const row: AttemptRow = {
    ...NOT_BEGUN,
    challenge_id: state.id,
    player_id: playerId,
    number: (known?.number ?? 0) + 1,
    started_at: now,
    active_at: now,
    ended_at: null,
    score: state.settings.lostScore,
    epoch: 1,
  };
  await db.insertInto('attempts').values(row).execute();
  return { ok: true, row };
}

/** It changes nothing if the attempt has ended, or another runner has taken it up. */
export async function updateAttempt(
  db: Db,
  row: AttemptRow,
  changes: Progress & Partial<AttemptRow>,
  now: number,
): Promise<Reply> {
  const { numUpdatedRows } = await db
    .updateTable('attempts')
    .set({ ...changes, active_at: now })
    .where((eb) => eb.and({ ...keyOf(row), epoch: row.epoch }))
    .where('ended_at', 'is', null)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows > 0n) return { ok: true };
  const stored = await db
    .selectFrom('attempts')
    .select('epoch')
    .where((eb) => eb.and(keyOf(row)))
    .executeTakeFirst();
  return refuse(stored?.epoch === row.epoch ? 'deadline_passed' : 'attempt_moved');
}

/** Stores a finished match with its mark, which is the last of `marks`. */
export async function storeMatch(
  db: Db,
  state: ChallengeState,
  { row, marks, writes }: { row: AttemptRow; marks: MatchMark[]; writes: Write[] },
  now: number,
): Promise<Reply> {
  const { settings } = state;
  const inTime = checkTime(state, row.player_id, now, LIMITS.attemptGraceMs);
  if (!inTime.ok) return inTime;
  const score = meanScore(
    settings,
    marks.map((mark) => mark.score),
  );
  const ended_at = marks.length === settings.seeds.length ? now : null;
  const updated = await updateAttempt(db, row, { ...NOT_BEGUN, score, ended_at }, now);
  if (!updated.ok) return updated;
  await writeMatchRows(db, writes);
  const position = marks.length - 1;
  const rows = marks
    .slice(position)
    .map(({ matchId, ...mark }) => ({ ...keyOf(row), ...mark, match_id: matchId, position }));
  await db.insertInto('attempt_matches').values(rows).execute();
  const { best } = await db
    .selectFrom('attempts')
    .select((eb) => eb.fn.max('score').as('best'))
    .where('challenge_id', '=', state.id)
    .where('player_id', '=', row.player_id)
    .executeTakeFirstOrThrow();
  for (const entry of state.entries) if (entry.playerId === row.player_id) entry.points = best;
  return { ok: true };
}
