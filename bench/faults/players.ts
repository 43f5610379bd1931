import { Api, Connection, type AnyGame, type Room as AnyRoom } from '@fairground/sdk';
import { randomInt, randomItem, type Stream } from '@fairground/engine';
import { KEYS, type JsonObject } from '@fairground/protocol';
import { MOVES, type Move } from '@fairground/games/rps/spec.ts';
import { setTimeout } from 'node:timers/promises';
import { must } from '../../tests/support/must.ts';

const THROW_EVERY_MS = 100;
const KEYS_EVERY_MS = 300;

type Room = AnyRoom<AnyGame>;

export interface Acked {
  matchId: string;
  entry: number | null;
  move: Move;
}

/** One player and one spectator of a room, both through the balancer, who play on whatever happens. */
export class Table {
  readonly acked: Acked[] = [];
  readonly matchIds = new Set<string>();
  /** Ticks by which play went back, each time that the room moved. */
  readonly setbacks: number[] = [];
  private stopped = false;
  private readonly playing: Promise<void>;

  private constructor(
    readonly room: Room,
    readonly watched: Room,
    private readonly connections: Connection<AnyGame>[],
    private readonly stream: Stream,
  ) {
    let last = room.snapshot;
    this.matchIds.add(last.matchId);
    room.snapshots.add((now) => {
      this.matchIds.add(now.matchId);
      if (now.epoch > last.epoch && now.matchId === last.matchId && 'tick' in now.view && 'tick' in last.view)
        this.setbacks.push(Math.max(0, Number(last.view.tick) - Number(now.view.tick)));
      last = now;
    });
    this.playing = 'tick' in last.view ? this.steer() : this.keepThrowing();
  }

  static async open(
    url: string,
    { game, options }: { game: string; options?: JsonObject },
    stream: Stream,
  ): Promise<Table> {
    const { token } = must(await new Api(url).createPlayer('Fault run', true)).value;
    const [player, spectator] = [new Connection<AnyGame>({ url, token }), new Connection<AnyGame>({ url })];
    const { room } = must(await player.create(game, options));
    return new Table(room, must(await spectator.watch(room.id)).room, [player, spectator], stream);
  }

  /** Resolves when the room is past this epoch, and its player is in it and not held up. False if that takes too long. */
  async resumedAfter(epoch: number, room = this.room): Promise<boolean> {
    return (await room.until((now) => now.epoch > epoch && now.phase !== 'paused')) !== undefined;
  }

  async close(): Promise<void> {
    this.stopped = true;
    await this.playing;
    must(await this.room.leave());
    for (const connection of this.connections) connection.close();
  }

  private async keepThrowing(): Promise<void> {
    while (!this.stopped) {
      const move = randomItem(this.stream, MOVES);
      const ack = await this.room.act({ type: 'throw', move });
      // A throw made while offline is refused before it is sent.
      if (ack.ok || ack.error.code !== 'offline') this.acked.push({ ...must(ack), move });
      await setTimeout(THROW_EVERY_MS);
    }
  }

  private async steer(): Promise<void> {
    while (!this.stopped) {
      if (this.room.snapshot.phase === 'over') await this.room.rematch();
      this.room.input(KEYS.filter(() => randomInt(this.stream, 3) === 0));
      await setTimeout(KEYS_EVERY_MS);
    }
  }
}
