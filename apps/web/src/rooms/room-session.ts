import { backoffMs, MAX_SEAT_WAIT_MS, type Connection, type Room } from '@fairground/client';
import { installedSnapshotSchema, seatOf, type ErrorBody, type Reply } from '@fairground/protocol';
import {
  createStore,
  freePlaces,
  isBusy,
  isTemporary,
  isUnreachable,
  membersOf,
  readFromHistory,
  RETRY_MS,
  retryMs,
  saveInHistory,
} from '@fairground/view';
import { z } from 'zod';
import { snapshotSchemas } from '../api/catalog.ts';
import { connect, disconnect } from '../api/connection.ts';
import { identity } from '../api/identity.ts';
import { serverIsBack } from '../api/retry.ts';
import { hasTouchScreen, padChoice } from '../party/pad-choice.ts';

/** After this long, Close shows the summary without the server's answer. */
const CLOSE_WAIT_MS = 2000;

const closedSchema = z.object({
  snapshot: z.union([installedSnapshotSchema, z.lazy(() => snapshotSchemas().find(undefined) ?? z.never())]),
  seat: z.int().optional(),
  /** The server has not confirmed that the player left. */
  unheard: z.boolean(),
});

export interface SessionState {
  /** Undefined until the room has been entered. */
  room?: Room;
  /** Whether this tab holds a seat, or a place in the next match. */
  seated: boolean;
  /** A seat is on offer, but the tab has no player, or its player is in the room already, from another tab. */
  asking?: 'name' | 'duplicate';
  /** Why the room could not be entered, or why a seat was refused or lost. */
  problem?: ErrorBody;
  /** Spectating is off, and this tab has no seat. */
  isPrivate?: boolean;
  /** Set once the player has closed the match. */
  closed?: z.infer<typeof closedSchema>;
}

/** Entering and leaving are queued, so that a late exit cannot undo the next entry to the same room. */
let entryQueue: Promise<unknown> = Promise.resolve();

/** An address that ends in `#invite=CODE` or `#join` asks for a seat. A big screen's QR code adds `&pad`. */
function seatRequestInAddress(): { invite?: string } | undefined {
  const hash = new URLSearchParams(location.hash.slice(1));
  return hash.has('invite') || hash.has('join') ? { invite: hash.get('invite') ?? undefined } : undefined;
}

function setHash(hash: string): void {
  history.replaceState(history.state, '', location.pathname + location.search + hash);
}

/** The state of a room's page, for one player or for a visitor with no name: entering, taking a seat and leaving. */
export class RoomSession {
  readonly state = createStore<SessionState>({ seated: false });
  private ended = false;
  private stopNotices: (() => void) | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  /** Attempts to enter that have failed in a row. */
  private failures = 0;

  constructor(
    private readonly roomId: string,
    private readonly playerId: string | undefined,
  ) {}

  /** Plays if the player has a seat here or the address asks for one, and otherwise watches. */
  begin(): void {
    this.ended = false;
    entryQueue = entryQueue.then(() => this.open());
  }

  /** A seat is kept for its grace period, as if the tab had been closed. */
  end(): void {
    this.ended = true;
    clearTimeout(this.retry);
    entryQueue = entryQueue.then(async () => {
      this.stopNotices?.();
      const { room, closed } = this.state.get();
      if (!closed) await room?.detach();
    });
  }

  /** Takes a free seat, or the player's own back from another tab. */
  readonly takeSeat = async (): Promise<void> => {
    if (this.playerId === undefined) {
      // Signing up begins a new session, which finds the request in the address.
      if (!seatRequestInAddress()) setHash('#join');
      return this.update({ asking: 'name' });
    }
    if (/[#&]pad\b/.test(location.hash)) padChoice.set({ id: this.roomId, isPad: hasTouchScreen() });
    const reply = await connect().join(this.roomId, { ...seatRequestInAddress(), pad: this.isPad });
    if (!reply.ok) {
      this.update({ asking: undefined, problem: reply.error });
      if (isUnreachable(reply.error)) void this.forgetOnceBack(reply.error);
      if (isBusy(reply.error)) this.later(this.takeSeat, retryMs(reply.error, ++this.failures));
      return;
    }
    // The address bar is what people copy to spectators, so it must not keep the invite.
    if (!this.ended) setHash('');
    this.enter(reply.room);
  };

  readonly setPad = (isPad: boolean): void => {
    padChoice.set({ id: this.roomId, isPad });
    void this.takeSeat();
  };

  /** Gives up on a seat that a busy arcade has put off. */
  readonly stopWaiting = (): void => {
    clearTimeout(this.retry);
    setHash('');
    this.update({ problem: undefined });
    if (this.state.get().isPrivate) this.showPrivate();
  };

  readonly justWatch = (): void => {
    setHash('');
    this.update({ asking: undefined });
  };

  /** Gives up the seat and disconnects. The summary stays through a reload. */
  readonly close = async (): Promise<Reply> => {
    const { room } = this.state.get();
    if (!room) return { ok: true };
    const before = room.snapshot;
    const seat = seatOf(before, this.playerId);
    const showSummary = (unheard: boolean): void => {
      if (this.ended) return;
      // Leaving a lobby ends a match that never began, and those who stay may already be in the lobby for another.
      const isPlayed = !before.lobby && room.snapshot.matchId === before.matchId;
      const closed = { snapshot: isPlayed ? room.snapshot : before, seat, unheard };
      saveInHistory('closed', closed);
      this.update({ closed });
    };
    const slow = setTimeout(showSummary, CLOSE_WAIT_MS, true);
    const reply = await room.leave();
    clearTimeout(slow);
    if (!this.ended) disconnect();
    showSummary(!reply.ok && isTemporary(reply.error));
    return { ok: true };
  };

  private get isPad(): boolean {
    const choice = padChoice.get();
    return choice?.id === this.roomId && choice.isPad;
  }

  private async open(): Promise<void> {
    if (this.ended || this.playerId !== identity.get()?.player.id) return;
    const closed = readFromHistory('closed', closedSchema);
    if (closed?.snapshot.roomId === this.roomId) return this.state.set({ seated: false, closed });
    const connection = connect();
    const seatRequest = seatRequestInAddress();
    if (!seatRequest && (await this.returnToSeat(connection))) return;
    const reply = await connection.watch(this.roomId);
    if (!reply.ok) {
      this.fail(reply.error);
      // A room that cannot be watched can still be joined.
      if (reply.error.code === 'spectating_off' && seatRequest && !this.ended) await this.takeSeat();
      return;
    }
    this.enter(reply.room);
    if (!seatRequest || this.ended) return;

    const { snapshot } = reply.room;
    const own = membersOf(snapshot).find((member) => member.playerId === this.playerId);
    const hasPlace = freePlaces(snapshot) > 0;
    if (own?.connected && hasPlace && !reply.room.seated) this.update({ asking: 'duplicate' });
    else if (this.playerId !== undefined || hasPlace) await this.takeSeat();
  }

  private async returnToSeat(connection: Connection): Promise<boolean> {
    if (this.playerId === undefined) return false;
    const reply = await connection.join(this.roomId, { rejoin: true, pad: this.isPad });
    if (reply.ok) this.enter(reply.room);
    // Watching instead would leave the player out of their own game, had the link merely been down.
    else if (reply.error.code === 'rate_limited')
      this.fail(reply.error, backoffMs(++this.failures, MAX_SEAT_WAIT_MS));
    else if (isTemporary(reply.error)) this.fail(reply.error);
    return reply.ok || isTemporary(reply.error);
  }

  private fail(problem: ErrorBody, waitMs: number = retryMs(problem, ++this.failures)): void {
    if (problem.code === 'spectating_off') return this.showPrivate();
    this.update({ problem, isPrivate: false, closed: undefined });
    if (isTemporary(problem)) this.later(() => this.open(), waitMs);
  }

  /** Hides the game, and asks to watch again until spectating is back on or the room has closed. */
  private showPrivate(): void {
    const { isPrivate, asking, problem } = this.state.get();
    this.state.set({ seated: false, isPrivate: true, ...(isPrivate && { asking, problem }) });
    this.later(async () => {
      const reply = await connect().watch(this.roomId);
      if (reply.ok) this.enter(reply.room);
      else if (isTemporary(reply.error)) this.showPrivate();
      else this.fail(reply.error);
    });
  }

  private later(attempt: () => Promise<void>, waitMs: number = RETRY_MS): void {
    clearTimeout(this.retry);
    if (!this.ended) this.retry = setTimeout(() => void (entryQueue = entryQueue.then(attempt)), waitMs);
  }

  private async forgetOnceBack(problem: ErrorBody): Promise<void> {
    await serverIsBack();
    if (this.state.get().problem === problem) this.update({ problem: undefined });
  }

  private enter(room: Room): void {
    clearTimeout(this.retry);
    this.failures = 0;
    this.stopNotices?.();
    this.stopNotices = room.notices.add((problem) =>
      problem.code === 'spectating_off' ? this.showPrivate() : this.update({ seated: false, problem }),
    );
    this.state.set({ room, seated: room.seated });
  }

  private update(change: Partial<SessionState>): void {
    this.state.set({ ...this.state.get(), ...change });
  }
}
