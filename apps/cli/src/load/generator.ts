import { Api } from '@fairground/client';
import type { ConnectOptions } from '@fairground/client/link';
import type { JsonObject, Reply, Visibility } from '@fairground/protocol';
import { Failure } from 'fairground/game';
import { CATALOG } from '../common/catalog.ts';
import { withAccessHint } from '../common/address.ts';
import { LoadClient, type Meter } from './client.ts';
import { playActions, playKeys } from './play.ts';
import { LIMITS_ADVICE } from './report.ts';
import { Stats } from './stats.ts';

/** How many connect, or leave, at a time. */
const CONCURRENCY = 25;

export interface Plan {
  connect: Omit<ConnectOptions, 'url' | 'token'> & { url: URL };
  /** Rooms take these in turn. */
  games: string[];
  players: number;
  spectators: number;
  /** Players to a room, in the games that are played with keys. */
  seats: number;
  /** Actions a second for each player, in the other games. */
  rate: number;
  /** One change of keys in this many is timed, which takes a request. */
  timeEvery: number;
  visibility: Visibility;
  options?: JsonObject;
}

/** Runs a job for each item, a few at a time. After a failure it starts no more, and throws once the rest have ended. */
export async function forEachLimited<Item>(
  items: Item[],
  job: (item: Item) => Promise<unknown>,
): Promise<void> {
  const left = items.toReversed();
  const failures: unknown[] = [];
  async function work(): Promise<void> {
    for (let item = left.pop(); item !== undefined && failures.length === 0; item = left.pop())
      await job(item).catch((error: unknown) => failures.push(error));
  }
  await Promise.all(Array.from({ length: CONCURRENCY }, work));
  if (failures.length > 0) throw failures[0];
}

export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

/** Each room's game, and the numbers of its players. */
function planRooms({ games, players, seats }: Plan): { game: string; members: number[] }[] {
  const rooms: { game: string; members: number[] }[] = [];
  for (const left = upTo(players); left.length > 0;) {
    for (const game of games)
      if (left.length > 0)
        rooms.push({ game, members: left.splice(0, CATALOG.find(game)?.drill ? 1 : seats) });
  }
  return rooms;
}

/** The players and spectators of one run. All its players are bots. */
export class LoadGenerator implements Meter {
  stats = new Stats();
  readonly roomIds: string[] = [];
  /** How many have entered their room. */
  entered = 0;
  private readonly clients: LoadClient[] = [];
  private readonly starts: (() => () => void)[] = [];
  private stops: (() => void)[] = [];

  constructor(private readonly plan: Plan) {}

  /** Brings everyone in and sets the players going. Call `stop` afterwards, even if this throws. */
  async start(signal?: AbortSignal): Promise<void> {
    await forEachLimited(planRooms(this.plan), async ({ game, members }) => {
      if (!signal?.aborted) await this.openRoom(game, members);
    });
    await forEachLimited(upTo(this.plan.spectators), async (index) => {
      const roomId = this.roomIds[index % this.roomIds.length];
      if (!roomId || signal?.aborted) return;
      this.orFail(await this.connect().enter('room:watch', { roomId }));
      this.entered++;
    });
    this.stops = this.starts.map((start) => start());
  }

  /** Forgets all that was counted so far. */
  beginMeasuring(): Stats {
    return (this.stats = new Stats());
  }

  /** Closes every room and connection. Gives the number of players who could not give up their seat. */
  async stop(): Promise<number> {
    for (const stop of this.stops) stop();
    // What happens from here on is no part of the run.
    this.beginMeasuring();
    let stranded = 0;
    await forEachLimited(this.clients.splice(0).reverse(), async (client) => {
      if (!(await client.leave())) stranded++;
    });
    return stranded;
  }

  private connect(token?: string): LoadClient {
    const client = new LoadClient({ ...this.plan.connect, token }, this);
    this.clients.push(client);
    return client;
  }

  private async openRoom(game: string, members: number[]): Promise<void> {
    const { connect, rate, timeEvery, visibility } = this.plan;
    const drill = CATALOG.find(game)?.drill;
    const options = { ...this.plan.options, ...(members.length > 1 && { seats: members.length }) };
    const api = new Api(connect.url, undefined, connect.joinCode);
    let opened: string | undefined;
    for (const index of members) {
      const { token } = this.orFail(await api.createPlayer(`Load ${index + 1}`, true)).value;
      const client = this.connect(token);
      const { roomId }: { roomId: string } = this.orFail(
        await (opened
          ? client.enter('room:join', { roomId: opened })
          : client.enter('room:create', { game, options, visibility })),
      );
      if (!opened) this.roomIds.push((opened = roomId));
      this.entered++;
      const player = { client, index, roomId };
      this.starts.push(() => (drill ? playActions(player, rate, drill) : playKeys(player, timeEvery)));
    }
  }

  private orFail<Fields extends object>(reply: Reply<Fields>): Fields {
    if (reply.ok) return reply;
    const { code } = reply.error;
    if (code === 'rate_limited')
      throw new Failure(
        `The server's rate limits stopped the run after ${this.entered} clients. ${LIMITS_ADVICE}`,
      );
    // A connection over an address's limit is closed with no error.
    if (code === 'offline' && this.entered > 0) {
      throw new Failure(
        `The server took no more connections after ${this.entered}. ${LIMITS_ADVICE} Both ends need a limit of open files (ulimit -n) above the number of clients.`,
      );
    }
    if (code === 'login_required')
      throw new Failure('A load test makes guests, so switch members only off for it.');
    throw new Failure(withAccessHint(reply.error));
  }
}
