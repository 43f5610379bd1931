import { backoffMs, isBusy } from './busy.ts';
import type { Connection } from './connection.ts';
import {
  hasEnded,
  idSchema,
  Listeners,
  parseOrRefuse,
  readyMatchOf,
  refuse,
  tournamentSchema,
  type ErrorBody,
  type GameSpec,
  type Pairing,
  type Reply,
  type Tournament,
} from '@fairground/protocol';
import type { Link } from './link.ts';
import type { Room } from './room.ts';
import { sleep } from './sleep.ts';

const CONNECT_WAIT_MS = 15_000;
const RETRY_MS = 500;
const WAIT_MS = 30_000;

/** Several parts of a page can follow one tournament on one connection, and the last to stop tells the server. */
const following = new Map<{ tournament: Tournament }, Link>();

/** An entrant's match, with their seat already taken. It begins once its other player has come too. */
export interface ReadyMatch<Spec extends GameSpec = GameSpec> {
  room: Room<Spec>;
  round: number;
  pairing: Pairing;
}

/** A tournament that keeps itself up to date, through drops and restarts. Get one from `followTournament`. */
export class LiveTournament<Spec extends GameSpec = GameSpec> {
  /** Each new state. It also fires once when following stops. */
  readonly updates = new Listeners<Tournament>();
  /** Why following stopped, if it was not by `stop`: the tournament is gone, or the connection was refused. */
  error: ErrorBody | undefined;
  private readonly stopListening: () => void;

  /** `tournament` is always the latest, and always whole. */
  constructor(
    private readonly connection: Connection<Spec>,
    public tournament: Tournament,
  ) {
    following.set(this, connection.link);
    const stops = [
      onTournament(connection, tournament.id, (update) => this.receive(update)),
      connection.statuses.add(({ state, error }) => {
        if (state === 'online') void this.watchAgain();
        else if (connection.link.ended) this.stop(error);
      }),
    ];
    this.stopListening = () => stops.forEach((stop) => stop());
  }

  get stopped(): boolean {
    return !following.has(this);
  }

  /** The first state, from the current one on, that passes the test. Undefined if none does in time, or before `stop`. */
  async until(
    test: (tournament: Tournament) => boolean,
    timeoutMs: number = WAIT_MS,
  ): Promise<Tournament | undefined> {
    if (test(this.tournament)) return this.tournament;
    if (this.stopped) return undefined;
    const next = await this.updates.next((tournament) => this.stopped || test(tournament), timeoutMs);
    return next && test(next) ? next : undefined;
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

  stop(error?: ErrorBody): void {
    if (!following.delete(this)) return;
    const { connection, tournament } = this;
    this.error = error;
    this.stopListening();
    const isShared = [...following].some(
      ([other, link]) => link === connection.link && other.tournament.id === tournament.id,
    );
    if (!isShared) void connection.link.request('tournament:leave', { tournamentId: tournament.id });
    this.updates.emit(tournament);
  }

  private receive(update: Tournament): void {
    const latest = new Map(
      [...this.tournament.rounds, ...update.rounds].map((round) => [round.number, round]),
    );
    const rounds = [...latest.values()].sort((a, b) => a.number - b.number);
    this.tournament = { ...update, rounds };
    this.updates.emit(this.tournament);
  }

  private async watchAgain(): Promise<void> {
    const { link } = this.connection;
    for (let refusals = 1; !this.stopped && link.online; refusals++) {
      const reply = await link.request('tournament:watch', { tournamentId: this.tournament.id });
      if (reply.ok) return;
      if (reply.error.code === 'tournament_not_found') return this.stop(reply.error);
      await sleep(isBusy(reply.error) ? backoffMs(refusals) : RETRY_MS);
    }
  }
}

function onTournament(
  connection: Pick<Connection, 'link' | 'errors'>,
  id: string,
  hear: (update: Tournament) => void,
): () => void {
  const listener = (payload: unknown): void => {
    const parsed = parseOrRefuse(tournamentSchema, payload, 'invalid_reply');
    if (!parsed.ok) connection.errors.emit(parsed.error);
    else if (parsed.value.id === id) hear(parsed.value);
  };
  connection.link.socket.on('tournament', listener);
  return () => void connection.link.socket.off('tournament', listener);
}

/** Follows a tournament live, until `stop` or the connection's `close`. It needs no token. */
export async function followTournament<Spec extends GameSpec>(
  connection: Connection<Spec>,
  id: string,
): Promise<Reply<{ live: LiveTournament<Spec> }>> {
  const tournamentId = parseOrRefuse(idSchema, id, 'invalid_request');
  if (!tournamentId.ok) return tournamentId;
  await connection.link.settle(CONNECT_WAIT_MS);
  // The tournament comes before the ack. So can updates for another follower, which leave rounds out.
  let live: LiveTournament<Spec> | undefined;
  const stopWaiting = onTournament(connection, tournamentId.value, (tournament) => {
    live ??= new LiveTournament(connection, tournament);
  });
  const reply = await connection.link.request('tournament:watch', { tournamentId: tournamentId.value });
  stopWaiting();
  if (reply.ok && live) return { ok: true, live };
  live?.stop();
  return reply.ok ? refuse('invalid_reply') : reply;
}
