import { LIMITS, type Envelope } from '@fairground/protocol';
import type { Alarm, Alarms } from './alarms.ts';
import { COUNTDOWN_MS } from './live-match.ts';
import type { Table } from './table.ts';

/** The timers that a table needs as it stands. Each `ring` only changes the table, and the room does the rest. */
export function deadlinesOf(table: Table): Map<string, Alarm> {
  const { live, match, roster, absences, umpire } = table;
  const { phase } = table.status;
  const wanted = new Map<string, Alarm>(umpire?.deadlines());

  if (phase === 'waiting' && match.started) {
    wanted.set(`countdown ${live.id} ${live.interruptions}`, {
      ms: COUNTDOWN_MS,
      ring: () => (live.countdownDue = false),
    });
  }
  // After a restart, the first player back must not win rounds from one who is still reconnecting.
  const isTimed = phase === 'playing' && roster.seated.every((member) => roster.hasArrived(member));
  const turn = isTimed ? match.turn() : undefined;
  if (turn) {
    wanted.set(`turn ${live.id} ${turn.key} ${live.interruptions}`, {
      ms: turn.seconds * 1000,
      ring: () => (umpire ? umpire.expireTurn() : live.apply({ type: 'timeout' })),
    });
  }
  // A real-time match counts its own time, in ticks.
  if (match.started && !match.result && !match.game.realtime && (!umpire || phase === 'playing')) {
    // It starts afresh after a restart, and in a tournament after a pause.
    const ms = umpire?.matchMs ?? LIMITS.matchMs;
    wanted.set(`limit ${live.id}`, { ms, ring: () => table.end('limit') });
  }
  if (umpire) return wanted;
  const isShared = roster.members.length > 1;
  for (const member of roster.members) {
    const pausesOthers = roster.seated.length > 1 && absences.running.some((seat) => seat === member.seat);
    if (roster.connectionOf(member) && !pausesOthers) continue;
    const graceMs = isShared ? LIMITS.sharedGraceMs : LIMITS.soloGraceMs;
    // The others wait for so long in all, however often a player drops.
    const spentMs = pausesOthers ? absences.spent(member.seat ?? 0) : 0;
    wanted.set(`grace ${member.playerId} ${graceMs}`, {
      ms: Math.max(0, Math.ceil(graceMs - spentMs)),
      ring: () => table.giveUpOn(member),
    });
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
