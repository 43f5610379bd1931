import { idSchema, Listeners, parseOrRefuse, refuse, type ErrorBody, type Reply } from '@fairground/protocol';
import type { z } from 'zod';
import { backoffMs, isBusy } from './busy.ts';
import type { Connection } from './connection.ts';
import type { Link } from './link.ts';
import { sleep } from './sleep.ts';

const CONNECT_WAIT_MS = 15_000;
export const RETRY_MS = 500;
export const WAIT_MS = 30_000;

export interface Followable {
  id: string;
  rounds: { number: number }[];
  /** Where the list of rounds can get shorter. */
  roundCount?: number;
}

/** How the contests of one kind are watched. */
export interface ContestEvents<Contest> {
  event: 'tournament' | 'night';
  schema: z.ZodType<Contest>;
  ask(link: Link, verb: 'watch' | 'leave', id: string): Promise<Reply>;
}

interface Source extends Pick<Connection, 'errors' | 'statuses'> {
  /** @internal */
  readonly link: Link;
}

/** Several parts of a page can follow one contest on one connection, and the last to stop tells the server. */
const following = new Map<{ contest: Followable }, Link>();

/** A contest that keeps itself up to date, through drops and restarts. */
export class LiveContest<Contest extends Followable> {
  /** Each new state. It also fires once when following stops. */
  readonly updates = new Listeners<Contest>();
  /** Why following stopped, if it was not by `stop`: the contest is gone, or the connection was refused. */
  error: ErrorBody | undefined;
  private readonly stopListening: () => void;

  /** `contest` is always the latest, and always whole. */
  constructor(
    private readonly source: Source,
    private readonly events: ContestEvents<Contest>,
    public contest: Contest,
  ) {
    following.set(this, source.link);
    const stops = [
      onUpdate(source, events, contest.id, (update) => this.receive(update)),
      source.statuses.add(({ state, error }) => {
        if (state === 'online') void this.watchAgain();
        else if (source.link.ended) this.stop(error);
      }),
    ];
    this.stopListening = () => stops.forEach((stop) => stop());
  }

  get stopped(): boolean {
    return !following.has(this);
  }

  /** The first state, from the current one on, that passes the test. Undefined if none does in time, or before `stop`. */
  async until(
    test: (contest: Contest) => boolean,
    timeoutMs: number = WAIT_MS,
  ): Promise<Contest | undefined> {
    if (test(this.contest)) return this.contest;
    if (this.stopped) return undefined;
    const next = await this.updates.next((contest) => this.stopped || test(contest), timeoutMs);
    return next && test(next) ? next : undefined;
  }

  stop(error?: ErrorBody): void {
    if (!following.delete(this)) return;
    const { source, contest } = this;
    this.error = error;
    this.stopListening();
    const isShared = [...following].some(
      ([other, link]) => link === source.link && other.contest.id === contest.id,
    );
    if (!isShared) void this.events.ask(source.link, 'leave', contest.id);
    this.updates.emit(contest);
  }

  private receive(update: Contest): void {
    const latest = new Map([...this.contest.rounds, ...update.rounds].map((round) => [round.number, round]));
    const rounds = [...latest.values()].sort((a, b) => a.number - b.number).slice(0, update.roundCount);
    this.contest = { ...update, rounds };
    this.updates.emit(this.contest);
  }

  private async watchAgain(): Promise<void> {
    const { link } = this.source;
    for (let refusals = 1; !this.stopped && link.online; refusals++) {
      const reply = await this.events.ask(link, 'watch', this.contest.id);
      if (reply.ok) return;
      if (reply.error.code === `${this.events.event}_not_found`) return this.stop(reply.error);
      await sleep(isBusy(reply.error) ? backoffMs(refusals) : RETRY_MS);
    }
  }
}

function onUpdate<Contest extends Followable>(
  { link, errors }: Source,
  { event, schema }: ContestEvents<Contest>,
  id: string,
  hear: (update: Contest) => void,
): () => void {
  const listener = (payload: unknown): void => {
    const parsed = parseOrRefuse(schema, payload, 'invalid_reply');
    if (!parsed.ok) errors.emit(parsed.error);
    else if (parsed.value.id === id) hear(parsed.value);
  };
  link.socket.on(event, listener);
  return () => void link.socket.off(event, listener);
}

/** Starts following a contest. `make` is given its first state. */
export async function follow<Contest extends Followable, Live extends LiveContest<Contest>>(
  source: Source,
  events: ContestEvents<Contest>,
  givenId: string,
  make: (first: Contest) => Live,
): Promise<Reply<{ live: Live }>> {
  const id = parseOrRefuse(idSchema, givenId, 'invalid_request');
  if (!id.ok) return id;
  await source.link.settle(CONNECT_WAIT_MS);
  // The contest comes before the ack. So can updates for another follower, which leave rounds out.
  let live: Live | undefined;
  const stopWaiting = onUpdate(source, events, id.value, (contest) => (live ??= make(contest)));
  const reply = await events.ask(source.link, 'watch', id.value);
  stopWaiting();
  if (reply.ok && live) return { ok: true, live };
  live?.stop();
  return reply.ok ? refuse('invalid_reply') : reply;
}
