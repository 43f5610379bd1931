import type { FastifyBaseLogger } from 'fastify';
import type { Services } from './transport/services.ts';
import { repeat } from './common/repeat.ts';
import { sweepPackages } from './features/catalog/packages.ts';
import { Expiry } from './features/retention/expiry.ts';
import { playBaselines } from './features/challenges/baselines.ts';
import { attemptClaims } from './features/challenges/claims.ts';
import { closeDue } from './features/challenges/deadlines.ts';
import { leaderboardClaims } from './features/leaderboards/claims.ts';
import { Verifier, type Claims } from './features/replays/verifier.ts';
import { budgetsOf, Retention } from './features/retention/retention.ts';

const CHECK_EVERY_MS = 2000;
/** It is also how long after a start the first is made, when one is due. */
const BACKUP_CHECK_EVERY_MS = 5000;
const SWEEP_EVERY_MS = 300_000;

/** Starts the work that no request asks for. Returns the function that stops it. */
export function startBackgroundJobs(
  {
    catalog,
    clock,
    calendar,
    database,
    settings,
    membership,
    enforcer,
    events,
    unsent,
    backups,
    challenges,
  }: Services,
  workerFolder: URL,
  log: FastifyBaseLogger,
): () => Promise<unknown> {
  const asLeader = (job: (signal: AbortSignal) => Promise<void>, failure: string): (() => Promise<void>) =>
    repeat(
      clock,
      CHECK_EVERY_MS,
      (signal) => (membership.isLeader ? job(signal) : Promise.resolve()),
      (err) => log.error({ err }, failure),
    );
  const verify = (claims: Claims): (() => Promise<void>) => {
    const verifier = new Verifier(
      database,
      catalog,
      new URL('rerun-worker.js', workerFolder),
      (matchId, reason) => log.warn({ matchId, reason }, 'A ranked match did not verify'),
    );
    return asLeader((signal) => verifier.checkNew(claims, signal), 'Scores could not be checked');
  };
  const startedAt = clock.now();
  const expiry = new Expiry(database, clock, calendar, log);
  const retention = new Retention(database, budgetsOf(settings), clock, log);
  const sweep = async (signal: AbortSignal): Promise<void> => {
    // A damaged database may give wrong answers about what is still in use.
    if (!membership.isLeader || database.damage) return expiry.pause();
    await expiry.sweep(signal);
    await retention.sweep(signal);
    await sweepPackages(database, clock.now());
  };
  const stops = [
    enforcer.start(events, clock, (err) => log.error({ err }, "The admin's rulings could not be read")),
    verify(leaderboardClaims(database)),
    verify(attemptClaims(database)),
    asLeader(() => closeDue(challenges, database.reader, clock.now()), 'A challenge could not be closed'),
    asLeader(
      (signal) => playBaselines(challenges, database.reader, workerFolder, signal),
      "A challenge's baselines could not be played",
    ),
    repeat(
      clock,
      CHECK_EVERY_MS,
      () => Promise.resolve().then(() => unsent.check()),
      (err) => log.error({ err }, 'Unsent data could not be checked'),
    ),
    repeat(
      clock,
      BACKUP_CHECK_EVERY_MS,
      () =>
        membership.isLeader && clock.now() > startedAt + CHECK_EVERY_MS
          ? backups.runIfDue()
          : Promise.resolve(),
      (err) => log.error({ err }, 'A backup could not be started'),
    ),
    repeat(clock, SWEEP_EVERY_MS, sweep, (err) => log.error({ err }, 'Old data could not be dropped')),
  ];
  return () => Promise.all(stops.map((stop) => stop()));
}
