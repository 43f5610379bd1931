import type { Connection, Room } from '@fairground/client';
import { seatOf, type ErrorBody, type Snapshot } from '@fairground/protocol';
import { connect, disconnect } from '../arcade/connection.ts';
import { createStore } from '../arcade/store.ts';
import { identity } from '../player/identity.ts';
import { freePlaces, membersOf } from './seating.ts';

export interface VisitState {
  /** Undefined until the room has been entered. */
  room?: Room;
  /** Whether this tab holds a seat, or a place in the next match. */
  seated: boolean;
  /** A seat is on offer, but the tab has no player, or its player is in the room already, from another tab. */
  asking?: 'name' | 'twin';
  /** Why the room could not be entered, or why a seat was refused or lost. */
  problem?: ErrorBody;
  /** Spectating is off, and this tab has no seat. */
  barred?: boolean;
  /** Set once the player has closed the match. */
  closed?: { snapshot: Snapshot; seat: number | undefined };
}

/** Entries and exits go one at a time, so that a late exit cannot undo the next entry to the same room. */
let door: Promise<unknown> = Promise.resolve();

/** An address that ends in `#invite=CODE` or `#join` asks for a seat. */
function wishInAddress(): { invite?: string } | undefined {
  const hash = new URLSearchParams(location.hash.slice(1));
  return hash.has('invite') || hash.has('join') ? { invite: hash.get('invite') ?? undefined } : undefined;
}

function setHash(hash: string): void {
  history.replaceState(history.state, '', location.pathname + location.search + hash);
}

/** One stay on a room's page, by one player or by nobody. */
export class Visit {
  readonly state = createStore<VisitState>({ seated: false });
  private ended = false;
  private stopNotices: (() => void) | undefined;

  constructor(
    private readonly roomId: string,
    private readonly playerId: string | undefined,
  ) {}

  /** Plays if the player has a seat here or the address asks for one, and otherwise watches. */
  begin(): void {
    this.ended = false;
    door = door.then(() => this.arrive());
  }

  /** A seat is kept for its grace period, as if the tab had been closed. */
  end(): void {
    this.ended = true;
    door = door.then(async () => {
      this.stopNotices?.();
      const { room, closed } = this.state.get();
      if (!closed) await room?.detach();
    });
  }

  /** Takes a free seat, or the player's own back from another tab. */
  readonly takeSeat = async (): Promise<void> => {
    if (this.playerId === undefined) {
      // Signing up begins a new visit, which finds the wish in the address.
      if (!wishInAddress()) setHash('#join');
      return this.update({ asking: 'name' });
    }
    const reply = await connect().join(this.roomId, wishInAddress());
    if (!reply.ok) return this.update({ asking: undefined, problem: reply.error });
    // The address bar is what people copy to spectators, so it must not keep the invite.
    if (!this.ended) setHash('');
    this.enter(reply.room);
  };

  readonly justWatch = (): void => {
    setHash('');
    this.update({ asking: undefined });
  };

  /** Gives up the seat and disconnects. */
  readonly close = async (): Promise<void> => {
    const { room } = this.state.get();
    if (!room) return;
    const before = room.snapshot;
    const seat = seatOf(before, this.playerId);
    const reply = await room.leave();
    if (this.ended) return;
    disconnect();
    // Those who stay may already be in the lobby for another match.
    const snapshot = room.snapshot.matchId === before.matchId ? room.snapshot : before;
    this.update({ closed: { snapshot, seat }, problem: reply.ok ? undefined : reply.error });
  };

  private async arrive(): Promise<void> {
    if (this.ended || this.playerId !== identity.get()?.player.id) return;
    const connection = connect();
    const wish = wishInAddress();
    if (!wish && (await this.returnToSeat(connection))) return;
    const reply = await connection.watch(this.roomId);
    if (!reply.ok) {
      this.fail(connection, reply.error);
      // A room that cannot be watched can still be joined.
      if (reply.error.code === 'spectating_off' && wish && !this.ended) await this.takeSeat();
      return;
    }
    this.enter(reply.room);
    if (!wish || this.ended) return;

    const { snapshot } = reply.room;
    const own = membersOf(snapshot).find((member) => member.playerId === this.playerId);
    const hasPlace = freePlaces(snapshot) > 0;
    if (own?.connected && hasPlace && !reply.room.seated) this.update({ asking: 'twin' });
    else if (this.playerId !== undefined || hasPlace) await this.takeSeat();
  }

  private async returnToSeat(connection: Connection): Promise<boolean> {
    if (this.playerId === undefined) return false;
    const reply = await connection.join(this.roomId, { rejoin: true });
    if (reply.ok) this.enter(reply.room);
    // Watching instead would leave the player out of their own game, had the link merely been down.
    else if (reply.error.code === 'offline') this.fail(connection, reply.error);
    return reply.ok || reply.error.code === 'offline';
  }

  private fail(connection: Connection, problem: ErrorBody): void {
    this.update({ problem, barred: problem.code === 'spectating_off' });
    if (problem.code !== 'offline') return;
    const stop = connection.statuses.add(({ state }) => {
      if (state !== 'online') return;
      stop();
      if (!this.ended) this.begin();
    });
  }

  private enter(room: Room): void {
    this.stopNotices?.();
    this.stopNotices = room.notices.add((problem) =>
      this.update({ seated: false, problem, barred: problem.code === 'spectating_off' }),
    );
    this.state.set({ room, seated: room.seated });
  }

  private update(change: Partial<VisitState>): void {
    this.state.set({ ...this.state.get(), ...change });
  }
}
