import { LIMITS, type Pairing } from '@fairground/protocol';
import { bracket, roundRobin } from './draw.ts';
import type { ContestMatch, Entry } from '../contests/state.ts';
import type { TournamentState } from './state.ts';

interface Decision {
  outcome: NonNullable<Pairing['outcome']>;
  winner: Entry | null;
  forfeited: Entry[];
}

/** A pairing: who meets whom, their matches so far, and what came of it. */
export interface ScheduledPairing {
  round: number;
  slot: number;
  /** By seat. Null is nobody, or in a knockout, somebody who is not yet known. */
  sides: (Entry | null)[];
  matches: ContestMatch[];
  decision: Decision | undefined;
}

function judge({ format }: TournamentState, sides: Entry[], matches: ContestMatch[]): Decision | undefined {
  const verdict = matches.at(-1)?.verdict;
  if (!verdict) return undefined;
  const forfeited = sides.filter((_, seat) => verdict.forfeited.includes(seat));
  if (forfeited.length > 0)
    return { outcome: 'forfeit', winner: sides.find((side) => !forfeited.includes(side)) ?? null, forfeited };
  if (format === 'score-attack') return { outcome: 'played', winner: null, forfeited };
  const winner = verdict.winner === null ? undefined : sides[verdict.winner];
  if (winner) return { outcome: 'played', winner, forfeited };
  if (format === 'round-robin') return { outcome: 'draw', winner: null, forfeited };
  if (matches.length <= LIMITS.deciders) return undefined;
  return { outcome: 'seed', winner: sides.toSorted(bySeed)[0] ?? null, forfeited };
}

function bySeed(a: Entry, b: Entry): number {
  return (a.seed ?? 0) - (b.seed ?? 0);
}

/** Every round of a tournament that has started, as far as it is known. */
export function scheduleOf(state: TournamentState): ScheduledPairing[][] {
  if (state.round === 0) return [];
  const seeded = state.entries.filter(({ seed }) => seed !== null).sort(bySeed);
  const sidesOf = (seeds: number[]): ScheduledPairing['sides'] => seeds.map((seed) => seeded[seed] ?? null);
  // By round, and then by slot.
  const matchesAt: ContestMatch[][][] = [];
  for (const match of state.matches) ((matchesAt[match.round] ??= [])[match.slot] ??= []).push(match);

  function pairingOf(
    round: number,
    slot: number,
    sides: ScheduledPairing['sides'],
    isKnown: boolean,
  ): ScheduledPairing {
    const matches = matchesAt[round]?.[slot] ?? [];
    const present = sides.filter((side) => side !== null);
    const goesThrough = state.format === 'knockout' ? (present[0] ?? null) : null;
    const bye = isKnown ? { outcome: 'bye' as const, winner: goesThrough, forfeited: [] } : undefined;
    return {
      round,
      slot,
      sides,
      matches,
      decision: present.length < sides.length ? bye : judge(state, present, matches),
    };
  }

  if (state.format === 'score-attack')
    return [seeded.map((entry, slot) => pairingOf(1, slot, [entry], true))];
  if (state.format === 'round-robin') {
    return roundRobin(seeded.length).map((pairs, index) =>
      pairs.map((pair, slot) => pairingOf(index + 1, slot, sidesOf(pair), true)),
    );
  }
  let pairings = bracket(seeded.length).map((pair, slot) => pairingOf(1, slot, sidesOf(pair), true));
  const rounds = [pairings];
  while (pairings.length > 1) {
    const before = pairings;
    pairings = Array.from({ length: before.length / 2 }, (_, slot) => {
      const feeders = before.slice(2 * slot, 2 * slot + 2).map(({ decision }) => decision);
      const sides = feeders.map((decision) => decision?.winner ?? null);
      return pairingOf(rounds.length + 1, slot, sides, !feeders.includes(undefined));
    });
    rounds.push(pairings);
  }
  return rounds;
}

function tookSeat({ roomId, progress, verdict }: ContestMatch, seat: number): boolean {
  if ((verdict ?? progress)?.scores.length) return true;
  if (!verdict) return progress?.present.includes(seat) ?? false;
  return verdict.came?.includes(seat) ?? (roomId !== null && !verdict.forfeited.includes(seat));
}

interface Attendance {
  forfeits: number;
  absent: boolean;
  seated: boolean;
}

/** What an entrant's matches say of whether they are there. */
export function attendanceOf(schedule: ScheduledPairing[][]): (entry: Entry) => Attendance {
  const seen = new Map<Entry | null, { forfeits: number; forfeitedLast: boolean }>();
  const seated = new Set<Entry | null>();
  for (const { sides, matches, decision } of schedule.flat()) {
    for (const [seat, side] of sides.entries())
      if (matches.some((match) => tookSeat(match, seat))) seated.add(side);
    // A bye or a walkover does not show whether its winner was there.
    const hadRoom = matches.some(({ roomId }) => roomId !== null);
    for (const side of decision ? sides : []) {
      const { forfeits = 0 } = seen.get(side) ?? {};
      if (decision?.forfeited.some((entry) => entry === side))
        seen.set(side, { forfeits: forfeits + 1, forfeitedLast: true });
      else if (hadRoom) seen.set(side, { forfeits, forfeitedLast: false });
    }
  }
  return (entry) => {
    const { forfeits = 0, forfeitedLast = false } = seen.get(entry) ?? {};
    const absent = entry.status === 'in' && forfeitedLast && forfeits > entry.forgiven;
    return { forfeits, absent, seated: seated.has(entry) };
  };
}
