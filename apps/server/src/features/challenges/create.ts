import { lostScore, optionsForSeed } from '@fairground/engine';
import { LIMITS, refuse, type newChallengeSchema, type Player, type Reply } from '@fairground/protocol';
import type { z } from 'zod';
import type { LiveCatalog } from '../catalog/live-catalog.ts';
import { newHeader, type ContestHeader } from '../contests/state.ts';
import { drawSeeds, type ChallengeFields } from './state.ts';

const DAY_MS = 86_400_000;

export function checkDeadline(closesAt: string, now: number): Reply<{ at: number }> {
  const at = Date.parse(closesAt);
  if (at <= now) return refuse('invalid_request', 'closesAt: the deadline must be in the future');
  if (at > now + LIMITS.deadlineAheadMs)
    return refuse(
      'invalid_request',
      `closesAt: a deadline can be up to ${LIMITS.deadlineAheadMs / DAY_MS} days away`,
    );
  return { ok: true, at };
}

export function createChallenge(
  catalog: LiveCatalog,
  request: z.output<typeof newChallengeSchema>,
  organiser: Player,
  now: number,
): Reply<{ header: ContestHeader & ChallengeFields }> {
  const { game, options, visibility, attempts } = request;
  const spec = catalog.find(game);
  if (!spec) return refuse('game_not_found');
  const deadline = checkDeadline(request.closesAt, now);
  if (!deadline.ok) return deadline;
  const stored = Object.entries(spec.storedOptions ?? {}).flat();
  if (stored.some((name) => name in options))
    return refuse('invalid_options', `A challenge does not take ${stored.join(' or ')}.`);
  const chosen = catalog.choose({ game, options: optionsForSeed(spec, options, 1) });
  if (!chosen.ok) return chosen;
  const { minPlayers, house } = chosen.game.seating(chosen.options);
  if (minPlayers > 1)
    return refuse(
      'invalid_options',
      `In a challenge each bot plays alone or against the house, and this game needs ${minPlayers} players.`,
    );

  const header = newHeader(
    { title: request.title || `${spec.title} challenge`, game, players: 'bots', visibility },
    organiser,
    now,
  );
  const settings: ChallengeFields['settings'] = {
    options,
    seeds: drawSeeds(spec, header.layoutSeed, request.matches),
    attempts,
    playSeconds: chosen.game.realtime ? request.playSeconds : null,
    lostScore: lostScore(chosen.game, house !== undefined),
    closesAt: deadline.at,
    extensions: {},
    baselines: null,
  };
  return {
    ok: true,
    header: { ...header, status: 'running', nextRoundAt: deadline.at, format: 'challenge', settings },
  };
}
