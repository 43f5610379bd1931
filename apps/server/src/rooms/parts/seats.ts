import { freeEmblem, LIMITS, TICKS_PER_SECOND, type Key, type Player, type Seat } from '@fairground/protocol';
import type { AcceptedAction, Member, Occupant, RoomData } from '../store.ts';
import type { Viewer } from '../viewer.ts';
import { ActionIds } from './action-ids.ts';

const REMEMBERED_REMOVALS = 100;
const NOBODY: readonly Member[] = [];
const SILENT_TICKS = (LIMITS.silenceMs * TICKS_PER_SECOND) / 1000;

/** Who is in a room, in which seat, and through which connection. A seat belongs to a player, not to a connection. */
export class Seats {
  readonly actionIds: ActionIds;
  /** By player, since seats are dealt again for each match. */
  private readonly heldKeys = new Map<string, readonly Key[]>();
  private readonly connections = new Map<string, Viewer>();
  /** For each player whose connection sends heartbeats: the ticks played since the last. */
  private readonly quietTicks = new Map<string, number>();
  /** The players who have connected since the room was opened, or was loaded from storage. */
  readonly arrived = new Set<string>();
  /** Play goes on without those who have not arrived. */
  hasStoppedWaiting = false;

  constructor(
    private readonly data: RoomData,
    accepted: AcceptedAction[],
  ) {
    this.actionIds = new ActionIds(accepted);
  }

  get members(): readonly Member[] {
    return this.data.members;
  }

  get connected(): number {
    return this.connections.size;
  }

  /** The members' connections. */
  get viewers(): Viewer[] {
    return [...this.connections.values()];
  }

  /** The connected players who have a seat, and play from a pad. */
  get pads(): { seat: number; viewer: Viewer }[] {
    return this.members.flatMap(({ playerId, seat, pad }) => {
      const viewer = this.connections.get(playerId);
      return pad && viewer && seat !== null ? { seat, viewer } : [];
    });
  }

  get seated(): Member[] {
    return this.members.filter((member) => member.seat !== null);
  }

  /** Connected, and not silent. */
  isPresent({ playerId }: Member): boolean {
    return this.connections.has(playerId) && (this.quietTicks.get(playerId) ?? 0) < SILENT_TICKS;
  }

  hasArrived({ playerId }: Pick<Occupant, 'playerId'>): boolean {
    return playerId !== null && this.arrived.has(playerId);
  }

  isAwaited(member: Member): boolean {
    return !this.hasStoppedWaiting && !this.hasArrived(member);
  }

  noteHeartbeat({ playerId }: Member): void {
    this.quietTicks.set(playerId, 0);
  }

  /** Gives the members who have just fallen silent. Silence is counted in ticks, so a stalled server adds none. */
  countTick(): readonly Member[] {
    let silent = NOBODY;
    for (const [playerId, ticks] of this.quietTicks) {
      this.quietTicks.set(playerId, ticks + 1);
      const member = ticks + 1 === SILENT_TICKS && this.find(playerId);
      if (member) silent = [...silent, member];
    }
    return silent;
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

  /** A newcomer has no seat until seats are dealt, and is ready for the next match. */
  add({ id, name, bot }: Player, hasEmblem: boolean): Member {
    const member: Member = { playerId: id, name, kind: bot ? 'bot' : 'person', seat: null, ready: true };
    if (hasEmblem) member.emblem = freeEmblem(this.members);
    this.data.members.push(member);
    return member;
  }

  keysOf({ playerId }: Member): readonly Key[] {
    return this.heldKeys.get(playerId) ?? [];
  }

  holdKeys({ playerId }: Member, keys: readonly Key[]): void {
    this.heldKeys.set(playerId, keys);
  }

  /** Takes back requests for the next match. */
  withdrawVotes(members: readonly Member[] = this.members): void {
    for (const member of members) if (member.seat !== null) member.ready = false;
    this.data.keepLayout &&= this.seated.some(({ ready }) => ready);
  }

  connect(member: Member, viewer: Viewer | undefined): void {
    this.quietTicks.delete(member.playerId);
    if (!viewer) return void this.connections.delete(member.playerId);
    this.connections.set(member.playerId, viewer);
    this.arrived.add(member.playerId);
  }

  release(member: Member): void {
    this.connect(member, undefined);
    this.heldKeys.delete(member.playerId);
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

  /** Deals the seats of a match that has not started. Any other member plays in the next. */
  deal(players: readonly Member[] = this.members): void {
    for (const member of this.members) Object.assign(member, { seat: null, ready: true });
    this.data.lineup = players.map((member, seat) => {
      member.seat = seat;
      member.ready = false;
      return { playerId: member.playerId, name: member.name, kind: member.kind, emblem: member.emblem };
    });
  }

  /** `computers` are the names of the seats that follow the players'. */
  occupants(computers: readonly string[]): Occupant[] {
    const seats = this.data.lineup.map((occupant) => ({ ...occupant }));
    const hasEmblems = seats[0]?.emblem !== undefined;
    for (const name of computers)
      seats.push({ playerId: null, name, kind: 'house', emblem: hasEmblems ? freeEmblem(seats) : undefined });
    return seats;
  }

  describeSeats(computers: readonly string[]): Seat[] {
    return this.occupants(computers).map((occupant, seat) =>
      occupant.kind === 'house'
        ? { ...occupant, connected: true, ready: true, left: false }
        : this.describe(
            occupant,
            this.members.find((member) => member.seat === seat),
          ),
    );
  }

  describeQueue(): Seat[] {
    return this.members
      .filter((member) => member.seat === null)
      .map((member) => this.describe(member, member));
  }

  private describe({ name, playerId, kind, emblem }: Occupant, member: Member | undefined): Seat {
    const connected = member !== undefined && this.isPresent(member);
    return { name, connected, playerId, kind, ready: member?.ready ?? false, left: !member, emblem };
  }
}
