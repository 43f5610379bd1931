import { refuse, type ErrorCode } from '@fairground/protocol';
import type { Audience } from './parts/broadcaster.ts';
import type { RoomRunner } from './room-runner.ts';
import type { Member } from './store.ts';
import type { Table } from './room-state.ts';
import type { Standing, Viewer } from './viewer.ts';

/** Which connection plays which seat, through takeovers, drops and a room's move. */
export class Presence {
  private readonly table: Table;
  private readonly audience: Audience;

  constructor(private readonly runner: RoomRunner) {
    this.table = runner.table;
    this.audience = runner.audience;
  }

  /** Undefined for a connection that is not in the room. */
  standingOf(viewer: Viewer): Standing | undefined {
    if (!this.audience.has(viewer)) return undefined;
    const member = this.table.roster.playedBy(viewer);
    return { playing: member !== undefined, keys: member ? this.table.keysOf(member) : [] };
  }

  /** Takes every connection out, and says where each stood. */
  empty(): Map<Viewer, Standing> {
    const standings = new Map<Viewer, Standing>();
    for (const viewer of this.audience.viewers) {
      const standing = this.standingOf(viewer);
      if (standing) standings.set(viewer, standing);
      this.audience.remove(viewer);
    }
    return standings;
  }

  restore(viewer: Viewer, { playing, keys }: Standing): void {
    const { roster } = this.table;
    this.audience.add(viewer);
    if (!playing) return;
    const member = roster.find(viewer.player?.id);
    if (!member) return this.notify(viewer, 'not_seated');
    if ((roster.connectionOf(member) ?? viewer) !== viewer) return this.notify(viewer, 'seat_taken_over');
    roster.connect(member, viewer);
    this.table.hold(member, keys);
  }

  connect(member: Member, viewer: Viewer): void {
    const older = this.table.roster.connectionOf(member);
    if (older && older !== viewer) {
      this.disconnect(older);
      this.notify(older, 'seat_taken_over');
    }
    this.table.roster.connect(member, viewer);
    this.audience.add(viewer);
    this.runner.notePlayerActive();
  }

  /** Says whether the connection was playing. */
  disconnect(viewer: Viewer): boolean {
    const member = this.table.roster.playedBy(viewer);
    if (!member) return false;
    this.table.hold(member, []);
    this.table.roster.connect(member, undefined);
    return true;
  }

  notify(viewer: Viewer | undefined, code: ErrorCode): void {
    if (viewer) this.runner.send(() => this.audience.notify(viewer, refuse(code).error));
  }
}
