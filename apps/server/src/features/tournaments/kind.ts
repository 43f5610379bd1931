import { TICKS_PER_SECOND, TOURNAMENT_FORMATS, type Tournament } from '@fairground/protocol';
import type { Member } from '../../rooms/store.ts';
import type { ContestKind, RoomPlan } from '../contests/kind.ts';
import { end, type ContestMatch } from '../contests/state.ts';
import type { ContestService } from '../contests/views.ts';
import { advance } from './advance.ts';
import { enter, takeOut } from './commands.ts';
import { SHEETS } from './csv.ts';
import { describe } from './describe.ts';
import type { Assignment } from './room-policy.ts';
import { attendanceOf, scheduleOf } from './schedule.ts';
import { tournamentFieldsSchema, type TournamentFields, type TournamentState } from './state.ts';

export type Tournaments = ContestService<TournamentFields, Tournament>;

function planRooms(state: TournamentState): (match: ContestMatch) => RoomPlan {
  const { id, game, format, settings } = state;
  const schedule = scheduleOf(state);
  const attendance = attendanceOf(schedule);
  const kind = state.players === 'bots' ? 'bot' : 'person';
  return ({ round, slot, attempt }) => {
    const sides = schedule[round - 1]?.[slot]?.sides.filter((side) => side !== null) ?? [];
    return {
      game,
      options: settings.options,
      members: sides.map(({ playerId, name }, seat): Member => ({
        playerId,
        name,
        kind,
        seat,
        ready: false,
      })),
      fixture: {
        tournament: { id, round, slot },
        attempt,
        organiserId: state.organiser.id,
        layoutSeed: format === 'score-attack' ? state.layoutSeed : undefined,
        timeLimitTicks: settings.playSeconds === null ? undefined : settings.playSeconds * TICKS_PER_SECOND,
        showUpMs: 1000 * settings.showUpSeconds,
        absent: sides.flatMap((side, seat) => (attendance(side).absent ? seat : [])),
        held: false,
      } satisfies Assignment,
    };
  };
}

export const TOURNAMENT: ContestKind<TournamentFields, Tournament> = {
  name: 'tournament',
  formats: TOURNAMENT_FORMATS,
  ownSchema: tournamentFieldsSchema,
  notFound: 'tournament_not_found',
  enter,
  takeOut,
  advance,
  breakMs: ({ settings }) => 1000 * settings.breakSeconds,
  planRooms,
  abandonRound: (state, now) => end(state, 'cancelled', now),
  describe,
  sheets: SHEETS,
  fileName: ({ game, format }, sheet) => `${game}-${format}-${sheet}`,
};
