import type { LiveCatalog } from '../catalog/live-catalog.ts';
import {
  defaultRounds,
  LONG_ROUND_SECONDS,
  refuse,
  ROUND_SECONDS,
  type newNightSchema,
  type newRoundSchema,
  type Player,
  type Reply,
} from '@fairground/protocol';
import type { z } from 'zod';
import { newHeader, type ContestHeader } from '../contests/state.ts';
import type { NightFields, PlannedRound } from './state.ts';

/** Says whether a game is switched on. */
export type CheckGame = (game: string) => Reply;

function planRound(
  catalog: LiveCatalog,
  { game: id, options, seconds }: z.output<typeof newRoundSchema>,
): Reply<{ round: PlannedRound }> {
  const asked = catalog.choose({ game: id, options });
  if (!asked.ok) return asked;
  const stored = Object.entries(catalog.find(id)?.storedOptions ?? {}).flat();
  if (stored.some((name) => name in options))
    return refuse('invalid_options', `A game night does not take ${stored.join(' or ')}.`);
  const { party, realtime } = asked.game;
  // An arena must know its own length, and takes all the players that it can unless it is told otherwise.
  const isArena = party && realtime;
  const usual = catalog.find(id)?.rounds?.find((round) => round.party)?.options.seats;
  const chosen = isArena
    ? catalog.choose({ game: id, options: { seats: usual, ...options, ...(seconds && { seconds }) } })
    : asked;
  if (!chosen.ok) return chosen;
  const { capacity, minPlayers } = chosen.game.seating(chosen.options);
  const usualSeconds = !realtime && capacity > 1 ? LONG_ROUND_SECONDS : ROUND_SECONDS;
  const limit = isArena ? null : (seconds ?? (party ? null : usualSeconds));
  return {
    ok: true,
    round: { game: id, options: chosen.options, seconds: limit, party, realtime, capacity, minPlayers },
  };
}

export function createNight(
  catalog: LiveCatalog,
  checkGame: CheckGame,
  request: z.output<typeof newNightSchema>,
  organiser: Player,
  now: number,
): Reply<{ header: ContestHeader & NightFields }> {
  const wanted = request.rounds ?? defaultRounds(catalog.specs.filter(({ id }) => checkGame(id).ok));
  const rounds: PlannedRound[] = [];
  for (const [index, each] of wanted.entries()) {
    const isOn = checkGame(each.game);
    const planned = isOn.ok ? planRound(catalog, each) : isOn;
    if (!planned.ok)
      return {
        ok: false,
        error: { ...planned.error, message: `Round ${index + 1}: ${planned.error.message}` },
      };
    rounds.push(planned.round);
  }
  const [first] = rounds;
  if (!first)
    return refuse('invalid_request', 'rounds: no party mode is switched on, so give a list of rounds');
  const { visibility, advance, breakSeconds, introSeconds } = request;
  const title = request.title || 'Game night';
  return {
    ok: true,
    header: {
      ...newHeader({ title, game: first.game, players: 'people', visibility }, organiser, now),
      format: 'night',
      settings: { rounds, advance, breakSeconds, introSeconds },
    },
  };
}
