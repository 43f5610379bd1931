import { LIMITS } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import type { Services } from '../services.ts';
import { periodKeys } from '../storage/boards.ts';
import { repeat } from './chore.ts';
import { Referee } from './referee.ts';
import { Retention } from './retention.ts';

const CHECK_EVERY_MS = 2000;
const SWEEP_EVERY_MS = 300_000;

/** Starts the work that no request asks for. Returns the function that stops it. */
export function startUpkeep(
  { clock, calendar, database, settings, membership, enforcer, news }: Services,
  rerunWorker: URL,
  log: FastifyBaseLogger,
): () => Promise<unknown> {
  const referee = new Referee(database, rerunWorker, (matchId, reason) =>
    log.warn({ matchId, reason }, 'A ranked match did not verify'),
  );
  const budgets = {
    ...settings.budgets,
    scenes: LIMITS.storedScenes,
    unusedGuests: LIMITS.unusedGuests,
    tournaments: LIMITS.storedTournaments,
  };
  const sweep = (signal: AbortSignal): Promise<void> =>
    new Retention(database, budgets, signal).sweep(
      clock.now(),
      Object.values(periodKeys(calendar.at(clock.now()))),
    );
  const asLeader =
    (job: (signal: AbortSignal) => Promise<void>) =>
    (signal: AbortSignal): Promise<void> =>
      membership.isLeader ? job(signal) : Promise.resolve();
  const stops = [
    enforcer.start(news, clock, (err) => log.error({ err }, "The admin's rulings could not be read")),
    repeat(
      clock,
      CHECK_EVERY_MS,
      asLeader((signal) => referee.checkNew(signal)),
      (err) => log.error({ err }, 'Scores could not be checked'),
    ),
    repeat(clock, SWEEP_EVERY_MS, asLeader(sweep), (err) =>
      log.error({ err }, 'Old data could not be dropped'),
    ),
  ];
  return () => Promise.all(stops.map((stop) => stop()));
}
