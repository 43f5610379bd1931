import { Api, Connection, type GameId, type Room, type Snapshot } from '@fairground/sdk';
import { TICKS_PER_SECOND, type JsonObject, type Key } from '../../packages/protocol/src/index.ts';
import { predictView } from '../../packages/view/src/stage/render/predict.ts';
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

/** A pilot on sparse frames steers by where things are now, as a person at a browser does. */
function predicted<S extends Snapshot>(snapshot: S, ageMs: number): S {
  const { view, phase } = snapshot;
  if (!('entities' in view) || phase !== 'playing') return snapshot;
  return {
    ...snapshot,
    view: predictView(view, view.tick + Math.floor((ageMs * TICKS_PER_SECOND) / 1000), {}),
  };
}

/** Fills a room with pilots, who play again whenever a match ends. They take sparse frames, as browsers do. */
export async function startCrew(
  url: string,
  scenario: Scenario,
  sparse: boolean = true,
): Promise<{ room: Room; stop(): void }> {
  const stops: (() => void)[] = [];
  async function board(seat: number, roomId?: string): Promise<Room> {
    const { token } = must(await new Api(url).createPlayer(`Pilot ${seat + 1}`, true)).value;
    const options = { ...scenario.options, ...(await scenario.prepare?.(new Api(url, token))) };
    const connection = new Connection({ url, token, sparse });
    const { room } = must(
      await (roomId ? connection.join(roomId) : connection.create(scenario.game, options)),
    );
    let held: Key[] = [];
    let heardAt = performance.now();
    room.snapshots.add(() => (heardAt = performance.now()));
    const thinking = setInterval(() => {
      if (room.snapshot.phase === 'over') void room.rematch();
      const seen = sparse ? predicted(room.snapshot, performance.now() - heardAt) : room.snapshot;
      const keys = scenario.pilot(seen, seat, held);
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
