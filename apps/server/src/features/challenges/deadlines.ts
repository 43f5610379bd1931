import { hasEnded, LIMITS, refuse, type Reply } from '@fairground/protocol';
import type { Db } from '../../db/tables.ts';
import { end, notNow } from '../contests/state.ts';
import { isInGroup, ownerOrSelf } from '../players/group-access.ts';
import { readPlayer } from '../players/players.ts';
import { NOT_BEGUN } from './attempt-match.ts';
import { checkDeadline } from './create.ts';
import type { Challenges, ChallengeState } from './state.ts';

/** At the deadline, an attempt that was played this lately is waited for. It is long enough for a server to restart. */
const ACTIVE_MS = 60_000;

/** Moves everybody's deadline, or one entrant's. One that is no later than everybody's takes an extension back. */
export async function setDeadline(
  db: Db,
  state: ChallengeState,
  closesAt: string,
  playerId: string | undefined,
  now: number,
): Promise<Reply> {
  if (state.status === 'finished')
    return refuse(
      'wrong_phase',
      'The challenge is over, and its seeds are public. Set a new one for late work.',
    );
  if (hasEnded(state)) return notNow('challenge', state);
  const deadline = checkDeadline(closesAt, now);
  if (!deadline.ok) return deadline;
  const { settings, group } = state;
  if (playerId === undefined) settings.closesAt = deadline.at;
  else {
    const entrant = await ownerOrSelf(db, playerId);
    if (!(await readPlayer(db, entrant))) return refuse('player_not_found');
    if (
      group &&
      !(await isInGroup(db, group.id, entrant)) &&
      !state.entries.some((entry) => entry.playerId === entrant)
    )
      return refuse('not_in_group', "That player is not in the challenge's group.");
    settings.extensions[entrant] = deadline.at;
  }
  const later = Object.entries(settings.extensions).filter(([, at]) => at > settings.closesAt);
  settings.extensions = Object.fromEntries(later);
  return later.length > LIMITS.challengeEntrants
    ? refuse('tournament_full', 'Too many have a later deadline.')
    : { ok: true };
}

/** Attempts that are under way stop where they are. */
export async function endChallenge(
  db: Db,
  state: ChallengeState,
  status: 'finished' | 'cancelled',
  now: number,
): Promise<Reply> {
  if (hasEnded(state)) return notNow('challenge', state);
  end(state, status, now);
  await db
    .updateTable('attempts')
    .set({ ...NOT_BEGUN, ended_at: now })
    .where('challenge_id', '=', state.id)
    .where('ended_at', 'is', null)
    .execute();
  return { ok: true };
}

/** Finishes the challenges whose last deadline has passed, or just the one with this id. */
export async function closeDue(challenges: Challenges, reader: Db, now: number, id?: string): Promise<void> {
  const due = (db: Db, only: string | undefined): Promise<{ id: string }[]> =>
    db
      .selectFrom('tournaments')
      .select('id')
      .where('format', '=', 'challenge')
      .where('status', '=', 'running')
      .where('next_round_at', '<', now)
      .$if(only !== undefined, (query) => query.where('id', '=', only ?? ''))
      .where((eb) => {
        const active = eb
          .selectFrom('attempts')
          .select('number')
          .whereRef('challenge_id', '=', 'tournaments.id')
          .where('attempts.ended_at', 'is', null)
          .where('active_at', '>', now - ACTIVE_MS);
        return eb('next_round_at', '<', now - LIMITS.attemptGraceMs).or(eb.not(eb.exists(active)));
      })
      .execute();
  for (const found of await due(reader, id))
    await challenges.change(found.id, async (state, at, db) =>
      // A deadline may have been moved in the meantime.
      (await due(db, state.id)).length > 0 ? endChallenge(db, state, 'finished', at) : refuse('wrong_phase'),
    );
}
