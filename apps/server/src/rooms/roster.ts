import { refuse, type Player, type Reply, type Seat } from '@fairground/protocol';
import type { Member, Occupant, RoomData } from './store.ts';
import type { Viewer } from './viewer.ts';

const REMEMBERED_REMOVALS = 100;

/** Who is in a room, in which seat, and through which connection. A seat belongs to a player, not to a connection. */
export class Roster {
  private readonly connections = new Map<string, Viewer>();

  constructor(private readonly data: RoomData) {}

  get members(): readonly Member[] {
    return this.data.members;
  }

  /** Nobody has the creator's rights in a tournament's room. */
  get creator(): Member | undefined {
    return this.data.fixture ? undefined : this.members[0];
  }

  get connected(): number {
    return this.connections.size;
  }

  get someoneIsPlaying(): boolean {
    return this.members.some((member) => member.seat !== null && this.connections.has(member.playerId));
  }

  find(playerId: string | undefined): Member | undefined {
    return this.members.find((member) => member.playerId === playerId);
  }

  connectionOf(member: Member): Viewer | undefined {
    return this.connections.get(member.playerId);
  }

  /** The member that this connection plays for. */
  playedBy(viewer: Viewer): Member | undefined {
    const member = this.find(viewer.player?.id);
    return member && this.connectionOf(member) === viewer ? member : undefined;
  }

  /** A newcomer has no seat until `seatAll`, and is ready for the next match. */
  admit(player: Player, invite: string | null | undefined, capacity: number): Reply<{ member: Member }> {
    const { data } = this;
    if (data.fixture) return refuse('room_full', "The seats in a tournament's room are reserved.");
    if (data.removed.includes(player.id)) return refuse('removed');
    if (data.invite !== null && invite !== data.invite) return refuse('invite_required');
    if (data.members.length >= capacity) return refuse('room_full');
    const kind = player.bot ? 'bot' : 'person';
    if (data.origin === 'quick' && player.bot && data.members.some((other) => other.kind === 'person'))
      return refuse('people_only');
    const member: Member = { playerId: player.id, name: player.name, kind, seat: null, ready: true };
    data.members.push(member);
    return { ok: true, member };
  }

  connect(member: Member, viewer: Viewer | undefined): void {
    if (viewer) this.connections.set(member.playerId, viewer);
    else this.connections.delete(member.playerId);
  }

  release(member: Member): void {
    this.connect(member, undefined);
    this.data.members = this.data.members.filter((other) => other !== member);
  }

  bar(member: Member): void {
    this.data.removed = [...this.data.removed, member.playerId].slice(-REMEMBERED_REMOVALS);
  }

  rename(member: Member, name: string): void {
    member.name = name;
    const occupant = member.seat === null ? undefined : this.data.lineup[member.seat];
    if (occupant) occupant.name = name;
  }

  /** Seats every member for a match that has not started. */
  seatAll(): void {
    this.data.lineup = this.members.map((member, seat) => {
      member.seat = seat;
      member.ready = false;
      return { playerId: member.playerId, name: member.name, kind: member.kind };
    });
  }

  occupants(house: string | undefined): Occupant[] {
    const players = this.data.lineup.map((occupant) => ({ ...occupant }));
    return house === undefined ? players : [...players, { playerId: null, name: house, kind: 'house' }];
  }

  seats(house: string | undefined): Seat[] {
    return this.occupants(house).map((occupant, seat) =>
      occupant.kind === 'house'
        ? { ...occupant, connected: true, ready: true, left: false }
        : this.describe(
            occupant,
            this.members.find((member) => member.seat === seat),
          ),
    );
  }

  queue(): Seat[] {
    return this.members
      .filter((member) => member.seat === null)
      .map((member) => this.describe(member, member));
  }

  private describe({ name, playerId, kind }: Occupant, member: Member | undefined): Seat {
    const connected = member !== undefined && this.connections.has(member.playerId);
    return { name, connected, playerId, kind, ready: member?.ready ?? false, left: !member };
  }
}
