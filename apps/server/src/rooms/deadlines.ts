import { LIMITS, type Envelope } from '@fairground/protocol';
import type { Alarm, Alarms } from './alarms.ts';
import type { Table } from './table.ts';

const COUNTDOWN_MS = 3000;

/** The timers that a table needs as it stands. Each `ring` only changes the table, and the room does the rest. */
export function deadlinesOf(table: Table, now: number): Map<string, Alarm> {
  const { live, match, roster, data, umpire } = table;
  const { phase } = table.status;
  const wanted = new Map<string, Alarm>(umpire?.deadlines());

  if (phase === 'waiting' && match.started) {
    wanted.set(`countdown ${live.id}`, { ms: COUNTDOWN_MS, ring: () => (live.countdownDue = false) });
  }
  const turn = phase === 'playing' ? match.turn() : undefined;
  if (turn) {
    wanted.set(`turn ${live.id} ${turn.key}`, {
      ms: turn.seconds * 1000,
      ring: () => (umpire ? umpire.expireTurn() : live.apply({ type: 'timeout' })),
    });
  }
  // A real-time match counts its own time, in ticks.
  if (match.started && !match.result && !match.game.realtime && (!umpire || phase === 'playing')) {
    // A tournament's match must outlast any pause, and any downtime.
    const ms = umpire?.matchMs ?? Math.max(0, data.matchBeganAt + LIMITS.matchMs - now);
    wanted.set(`limit ${live.id}`, { ms, ring: () => table.end('limit') });
  }
  if (umpire) return wanted;
  const graceMs = roster.members.length > 1 ? LIMITS.sharedGraceMs : LIMITS.soloGraceMs;
  for (const member of roster.members) {
    if (roster.connectionOf(member)) continue;
    wanted.set(`grace ${member.playerId} ${graceMs}`, { ms: graceMs, ring: () => table.release(member) });
  }
  return wanted;
}

/** The timer that players are shown. */
export function visibleTimer(alarms: Alarms): Envelope['timer'] {
  for (const kind of ['countdown', 'turn', 'show-up'] as const) {
    const time = alarms.read(kind);
    if (time) return { kind, ...time };
  }
  return undefined;
}
