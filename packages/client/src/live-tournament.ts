import {
  hasEnded,
  readyMatchOf,
  tournamentSchema,
  type GameSpec,
  type Pairing,
  type Reply,
  type Tournament,
} from '@fairground/protocol';
import type { Connection } from './connection.ts';
import { follow, LiveContest, RETRY_MS, WAIT_MS, type ContestEvents } from './live-contest.ts';
import type { Room } from './room.ts';

const EVENTS: ContestEvents<Tournament> = {
  event: 'tournament',
  schema: tournamentSchema,
  ask: (link, verb, tournamentId) => link.request(`tournament:${verb}`, { tournamentId }),
};

/** An entrant's match, with their seat already taken. It begins once its other player has come too. */
export interface ReadyMatch<Spec extends GameSpec = GameSpec> {
  room: Room<Spec>;
  round: number;
  pairing: Pairing;
}

/** A tournament that keeps itself up to date, through drops and restarts. Get one from `followTournament`. */
export class LiveTournament<Spec extends GameSpec = GameSpec> extends LiveContest<Tournament> {
  constructor(
    private readonly connection: Connection<Spec>,
    tournament: Tournament,
  ) {
    super(connection, EVENTS, tournament);
  }

  /** Always the latest, and always whole. */
  get tournament(): Tournament {
    return this.contest;
  }

  /**
   * Joins each of an entrant's matches as it becomes ready. Play it until its phase is `over` or the room is lost,
   * `leave` the room, and ask for the next. It ends with the tournament, when the player is out of it, or on `stop`.
   *
   *     for await (const { room } of live.matches(player.id)) await play(room);
   */
  async *matches(playerId: string): AsyncGenerator<ReadyMatch<Spec>, void> {
    let lastRoomId: string | undefined;
    const isIn = (): boolean =>
      this.tournament.entrants.some((entrant) => entrant.playerId === playerId && entrant.status === 'in');
    // The reply to `enter` can arrive before the update that lists the entrant.
    while (!this.stopped && this.tournament.status === 'open' && !isIn())
      await this.updates.next(() => true, WAIT_MS);
    while (!this.stopped && !hasEnded(this.tournament) && isIn()) {
      const { round } = this.tournament;
      const pairing = readyMatchOf(this.tournament, playerId);
      if (!pairing || pairing.roomId === lastRoomId) {
        await this.updates.next(() => true, WAIT_MS);
        continue;
      }
      const joined = await this.connection.join(pairing.roomId, { rejoin: true });
      if (joined.ok) {
        lastRoomId = pairing.roomId;
        yield { room: joined.room, round, pairing };
      } else if (joined.error.code === 'token_required') {
        this.stop(joined.error);
      } else {
        // The room may be on its way back after a restart. If it is over, an update will say so.
        await this.updates.next(() => true, RETRY_MS);
      }
    }
  }
}

/** Follows a tournament live, until `stop` or the connection's `close`. It needs no token. */
export function followTournament<Spec extends GameSpec>(
  connection: Connection<Spec>,
  id: string,
): Promise<Reply<{ live: LiveTournament<Spec> }>> {
  return follow(connection, EVENTS, id, (first) => new LiveTournament(connection, first));
}
