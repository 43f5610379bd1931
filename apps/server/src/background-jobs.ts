import type { FastifyBaseLogger } from 'fastify';
import type { Services } from './transport/services.ts';
import { repeat } from './common/repeat.ts';
import { sweepPackages } from './features/catalog/packages.ts';
import { Expiry } from './features/retention/expiry.ts';
import { ScoreVerifier } from './features/leaderboards/score-verifier.ts';
import { budgetsOf, Retention } from './features/retention/retention.ts';

const CHECK_EVERY_MS = 2000;
/** It is also how long after a start the first is made, when one is due. */
const BACKUP_CHECK_EVERY_MS = 5000;
const SWEEP_EVERY_MS = 300_000;

/** Starts the work that no request asks for. Returns the function that stops it. */
export function startBackgroundJobs(
  { catalog, clock, calendar, database, settings, membership, enforcer, events, unsent, backups }: Services,
  rerunWorker: URL,
  log: FastifyBaseLogger,
): () => Promise<unknown> {
  const verifier = new ScoreVerifier(database, catalog, rerunWorker, (matchId, reason) =>
    log.warn({ matchId, reason }, 'A ranked match did not verify'),
  );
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
    repeat(
      clock,
      CHECK_EVERY_MS,
      (signal) => (membership.isLeader ? verifier.checkNew(signal) : Promise.resolve()),
      (err) => log.error({ err }, 'Scores could not be checked'),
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
