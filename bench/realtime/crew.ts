import { Api, Connection, type GameId, type Room, type Snapshot } from '@fairground/sdk';
import type { JsonObject, Key } from '../../packages/protocol/src/index.ts';
import { must } from '../../tests/support/must.ts';

/** About a person's pace: each pilot thinks again this often. */
const THINK_MS = 125;

export interface Scenario {
  label: string;
  game: GameId;
  options: JsonObject;
  /** Stores whatever further options refer to, and gives those options. */
  prepare?(api: Api): Promise<JsonObject>;
  /** The keys that a seat holds now, after those that it `held`. */
  pilot(snapshot: Snapshot, seat: number, held: Key[]): Key[];
}

/** Fills a room with pilots, who play again whenever a match ends. */
export async function startCrew(url: string, scenario: Scenario): Promise<{ room: Room; stop(): void }> {
  const stops: (() => void)[] = [];
  async function board(seat: number, roomId?: string): Promise<Room> {
    const { token } = must(await new Api(url).createPlayer(`Pilot ${seat + 1}`, true)).value;
    const options = { ...scenario.options, ...(await scenario.prepare?.(new Api(url, token))) };
    const connection = new Connection({ url, token });
    const { room } = must(
      await (roomId ? connection.join(roomId) : connection.create(scenario.game, options)),
    );
    let held: Key[] = [];
    const thinking = setInterval(() => {
      if (room.snapshot.phase === 'over') void room.rematch();
      const keys = scenario.pilot(room.snapshot, seat, held);
      if (keys.join() !== held.join()) room.input(keys);
      held = keys;
    }, THINK_MS + seat);
    stops.push(() => {
      clearInterval(thinking);
      void room.leave().then(() => connection.close());
    });
    return room;
  }

  const room = await board(0);
  for (let seat = 1; seat < room.snapshot.capacity; seat++) await board(seat, room.id);
  await room.until(({ phase }) => phase === 'playing');
  return { room, stop: () => stops.forEach((stop) => stop()) };
}
