import type { Room } from '@fairground/client';
import { loadCommentaries } from '@fairground/games/text.ts';
import { seatOf, type Envelope, type Seat, type Snapshot } from '@fairground/protocol';
import { nameOf } from 'fairground/game';
import { describeResult, describeViewScores, titleOf } from '../common/scoreboard.ts';
import type { Session } from './session.ts';

const COMMENTARIES = await loadCommentaries();

/** A real-time game's score can change twenty times a second. */
const SCORE_EVERY_MS = 1000;

const PAUSES: Record<NonNullable<Envelope['pausedBy']>, string> = {
  player: 'Paused.',
  absence: 'Paused until the player is back.',
  organiser: "Paused by the tournament's organiser.",
  storage: 'Paused while the server catches up with saving.',
};

function describePhase({ phase, lobby, seats, capacity, pausedBy, result }: Envelope): string {
  if (result) return describeResult(seats, result);
  if (phase === 'paused') return PAUSES[pausedBy ?? 'player'];
  if (phase !== 'waiting') return 'Playing.';
  const taken = seats.filter(({ kind }) => kind !== 'house').length;
  return lobby ? `Waiting for players: ${taken} of ${capacity} seats taken.` : 'Get ready ...';
}

function describeSeat(was: Seat | undefined, seat: Seat): string | undefined {
  if (!was) return 'sits down';
  if (seat.left) return was.left ? undefined : 'leaves';
  if (seat.connected !== was.connected) return seat.connected ? 'is back' : 'has lost the connection';
  return seat.ready && !was.ready ? 'wants another match' : undefined;
}

function describeSeats(before: Snapshot | undefined, { game, seats }: Snapshot): string[] {
  if (!before) return [`${titleOf(game)}: ${seats.map((_, index) => nameOf(seats, index)).join(', ')}`];
  return seats.flatMap((seat, index) => {
    const was = before.seats.find(({ playerId }) => playerId === seat.playerId);
    const change = describeSeat(was, seat);
    return change ? [`${nameOf(seats, index)} ${change}.`] : [];
  });
}

/** Prints what happens in a room, in any game, from now on. Returns the function that stops it. */
export function commentate(session: Session, room: Room, playerId?: string): () => void {
  const { terminal } = session;
  let latest: Snapshot | undefined;
  let scores: string | undefined;

  function print(now: Snapshot): void {
    const before = latest?.matchId === now.matchId ? latest : undefined;
    if (latest && !before) terminal.say('', 'A new match.');
    latest = now;
    const phase = describePhase(now);
    const status = before && (before.result || describePhase(before) === phase) ? [] : [phase];
    const play = COMMENTARIES.get(now.game)?.(before, now, seatOf(now, playerId)) ?? [];
    if (now.result && status.length > 0) status.push(`Record: ${session.recordLink(now.matchId)}`);
    terminal.say(
      ...describeSeats(before, now),
      ...(now.result ? [...play, ...status] : [...status, ...play]),
    );
  }

  function printScores(): void {
    const { snapshot } = room;
    const line =
      COMMENTARIES.has(snapshot.game) || snapshot.result ? undefined : describeViewScores(snapshot);
    if (line && line !== scores) terminal.say(line);
    scores = line;
  }

  print(room.snapshot);
  printScores();
  const timer = setInterval(printScores, SCORE_EVERY_MS).unref();
  const unsubscribe = room.snapshots.add(print);
  return () => {
    clearInterval(timer);
    unsubscribe();
  };
}
