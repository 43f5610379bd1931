import type { LiveCatalog } from '../catalog/live-catalog.ts';
import { hashText, TICKS_PER_SECOND, type JsonObject, type Night } from '@fairground/protocol';
import type { Member } from '../../rooms/store.ts';
import type { ContestKind, RoomPlan } from '../contests/kind.ts';
import type { ContestMatch } from '../contests/state.ts';
import type { ContestService } from '../contests/views.ts';
import { advance } from './advance.ts';
import { enter, takeOut } from './commands.ts';
import type { CheckGame } from './create.ts';
import { describe, standingsRows } from './describe.ts';
import { talliesOf } from './points.ts';
import type { Assignment } from './room-policy.ts';
import {
  dropRound,
  nightFieldsSchema,
  type NightFields,
  type NightState,
  type PlannedRound,
} from './state.ts';

export type Nights = ContestService<NightFields, Night>;

/** A nearly empty arena gets rivals, unless the host has said how many. */
function optionsFor(
  catalog: LiveCatalog,
  { game, options, party }: PlannedRound,
  players: number,
): JsonObject {
  const chosen = catalog.choose({ game, options });
  if (!party || !chosen.ok || !chosen.game.rules.rivals || 'rivals' in options) return options;
  return chosen.game.withRivals(options, players) ?? options;
}

function planRoom(
  catalog: LiveCatalog,
  state: NightState,
  { round, slot, attempt, positions }: ContestMatch,
): RoomPlan {
  const planned = state.settings.rounds[round - 1];
  if (!planned) throw new Error(`A game night has a match in round ${round}, which is not in its list`);
  const { game, seconds, party, realtime } = planned;
  const tally = talliesOf(state);
  const entries = (positions ?? []).flatMap(
    (own) => state.entries.find(({ position }) => position === own) ?? [],
  );
  return {
    game,
    options: optionsFor(catalog, planned, entries.length),
    members: entries.map(({ playerId, name, bot, emblem }): Member => ({
      playerId,
      name,
      kind: bot ? 'bot' : 'person',
      emblem: party ? (emblem ?? 0) : undefined,
      seat: null,
      ready: false,
    })),
    fixture: {
      kind: 'night',
      tournament: { id: state.id, round, slot },
      attempt,
      held: false,
      layoutSeed: hashText(`${state.layoutSeed} ${round}`),
      introMs: 1000 * state.settings.introSeconds,
      timeLimitTicks: seconds && realtime ? seconds * TICKS_PER_SECOND : undefined,
      limitMs: seconds && !realtime ? 1000 * seconds : undefined,
      entrants: Object.fromEntries(
        entries.map((entry) => [
          entry.playerId,
          { position: entry.position, absent: tally(entry).absent, came: false },
        ]),
      ),
    } satisfies Assignment,
  };
}

export function nightKind(catalog: LiveCatalog, checkGame: CheckGame): ContestKind<NightFields, Night> {
  return {
    name: 'night',
    formats: ['night'],
    ownSchema: nightFieldsSchema,
    notFound: 'night_not_found',
    enter,
    takeOut,
    advance: (state, now) => advance(state, now, checkGame),
    breakMs: ({ settings }) => 1000 * settings.breakSeconds,
    planRooms: (state) => (match) => planRoom(catalog, state, match),
    abandonRound: dropRound,
    describe,
    sheets: { standings: standingsRows },
    fileName: (_night, sheet) => `game-night-${sheet}`,
  };
}
