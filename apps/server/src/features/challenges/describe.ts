// What everybody sees of a challenge, and what an entrant sees of their own attempts.
import { LIMITS, type AttemptList, type Challenge } from '@fairground/protocol';
import { PRUNED, type Db } from '../../db/tables.ts';
import { dateOf, headOf } from '../contests/state.ts';
import { checkTime } from './attempt-rows.ts';
import { deadlineOf, type ChallengeState, type RankedChallenge } from './state.ts';

const LEADERS = 5;

async function bestMatchOf(db: Db, challengeId: string, playerId: string): Promise<string | undefined> {
  const best = await db
    .selectFrom('attempt_matches')
    .innerJoin('matches', 'matches.id', 'match_id')
    .select('match_id')
    .where('challenge_id', '=', challengeId)
    .where('player_id', '=', playerId)
    .where('pruned', '=', PRUNED.nothing)
    .where('failure', 'is', null)
    .orderBy('score', 'desc')
    .orderBy('match_id')
    .limit(1)
    .executeTakeFirst();
  return best?.match_id;
}

/** It is built field by field: the seeds must not slip in early. */
export async function describeChallenge(
  db: Db,
  { state, entrants: lines }: RankedChallenge,
): Promise<Challenge> {
  const { id, game, packages, settings } = state;
  const counts = await db
    .selectFrom('attempts')
    .select((eb) => ['player_id', eb.fn.max('number').as('count')])
    .where('challenge_id', '=', id)
    .groupBy('player_id')
    .execute();
  const attempts = new Map(counts.map((row) => [row.player_id, row.count]));
  const entrants: Challenge['entrants'] = lines.flatMap(({ playerId, name, rank, points }) =>
    rank === null ? [] : { playerId, name, rank, score: points, attempts: attempts.get(playerId) ?? 0 },
  );
  const isOver = state.status === 'finished';
  for (const leader of isOver ? entrants.slice(0, LEADERS) : [])
    leader.bestMatchId = await bestMatchOf(db, id, leader.playerId);
  return {
    ...headOf(state, entrants.length),
    game,
    package: Object.hasOwn(packages, game) ? packages[game] : undefined,
    options: settings.options,
    matches: settings.seeds.length,
    attempts: settings.attempts,
    playSeconds: settings.playSeconds,
    closesAt: new Date(settings.closesAt).toISOString(),
    entrants,
    baselines: settings.baselines ?? [],
    seeds: isOver ? settings.seeds : null,
  };
}

/** A failure can quote what the bot printed, so without `isTrusted` it only says that there was one. */
export async function readAttempts(
  db: Db,
  state: ChallengeState,
  playerId: string,
  isTrusted: boolean,
  now: number,
): Promise<AttemptList> {
  const attempts = await db
    .selectFrom('attempts')
    .select(['number', 'started_at', 'ended_at', 'score'])
    .where('challenge_id', '=', state.id)
    .where('player_id', '=', playerId)
    .orderBy('number')
    .execute();
  const matches = await db
    .selectFrom('attempt_matches')
    .leftJoin('matches', 'matches.id', 'match_id')
    .select(['match_id', 'number', 'score', 'failure', 'verified', 'pruned'])
    .where('challenge_id', '=', state.id)
    .where('player_id', '=', playerId)
    .orderBy('position')
    .execute();
  const graceMs = attempts.at(-1)?.ended_at === null ? LIMITS.attemptGraceMs : 0;
  return {
    isInTime: checkTime(state, playerId, now, graceMs).ok,
    closesAt: new Date(isTrusted ? deadlineOf(state, playerId) : state.settings.closesAt).toISOString(),
    attempts: attempts.map(({ number, started_at, ended_at, score }) => ({
      number,
      startedAt: new Date(started_at).toISOString(),
      endedAt: dateOf(ended_at ?? state.endedAt),
      score,
      matches: matches
        .filter((match) => match.number === number)
        .map((match) => ({
          matchId: match.match_id,
          score: match.score,
          failure: isTrusted ? match.failure : match.failure && 'The bot failed.',
          verified: match.verified === null ? null : match.verified === 1,
          hasReplay: match.pruned === PRUNED.nothing,
        })),
    })),
  };
}
