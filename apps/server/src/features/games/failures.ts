import type { Game, RulesError } from '@fairground/engine';
import type { FastifyBaseLogger } from 'fastify';
import { applyChange, type ChangeServices } from '../admin/apply-change.ts';
import { stopFailingGame } from './installs.ts';

/** Logs a match that its rules broke off, and switches off an installed game that keeps doing so. */
export function onGameFailed(
  services: ChangeServices,
  game: Game,
  error: RulesError,
  log: Pick<FastifyBaseLogger, 'warn' | 'error'>,
): void {
  const { id, package: hash } = game;
  log.warn({ game: id, reason: error.message }, "A game's rules failed");
  if (!hash || !services.catalog.noteFailure(hash, error) || services.catalog.packageOf(id) !== hash) return;
  log.warn({ game: id }, 'A game keeps failing, and is switched off');
  applyChange(services, stopFailingGame(services, { game: id, package: hash }, error.message)).catch(
    (err: unknown) => log.error({ err }, 'A failing game could not be switched off'),
  );
}
