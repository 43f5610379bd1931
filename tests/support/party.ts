import {
  Api,
  Connection,
  followNight,
  MOVES,
  nightRoomOf,
  Nights,
  type Key,
  type Room,
} from '@fairground/sdk';
import { must } from './must.ts';

const WAYS: Key[][] = [
  ['up'],
  ['up', 'right'],
  ['right'],
  ['down', 'right'],
  ['down'],
  ['down', 'left'],
  ['left'],
  ['up', 'left'],
];

/** Plays as a restless thumb does: other keys six times a second, or a throw in each round. Returns the function that stops it. */
export function thumb(room: Room, seed: number) {
  let state = seed + 1;
  const random = (count: number) => (state = (state * 48_271) % 2_147_483_647) % count;
  let way = random(WAYS.length);
  let thrownIn = -1;
  const timer = setInterval(() => {
    const { game, phase, view } = room.snapshot;
    if (phase !== 'playing') return;
    if (game !== 'rps') {
      way = (way + ([1, 7, 1, 7, 2, 6][random(6)] ?? 0)) % WAYS.length;
      room.input([...(WAYS[way] ?? []), ...(random(3) === 0 ? [] : (['fire'] as const))]);
    } else if (view.rounds > thrownIn) {
      thrownIn = view.rounds;
      void room.act({ type: 'throw', move: MOVES[random(3)] ?? 'rock' });
    }
  }, 1000 / 6);
  return () => clearInterval(timer);
}

export async function signUp(url: string, name: string) {
  const { token, player } = must(await new Api(url).createPlayer(name)).value;
  const api = new Api(url, token);
  return { token, id: player.id, api, nights: new Nights(api) };
}

/** Enters a night, and plays each of its rounds from a pad until `close`. */
export async function joinNight(url: string, nightId: string, name: string, seed = 0) {
  const player = await signUp(url, name);
  must(await player.nights.enter(nightId));
  const connection = new Connection({ url, token: player.token, sparse: true });
  const { live } = must(await followNight(connection, nightId));
  const self = { ...player, connection, live, room: undefined as Room | undefined, close };
  let [roomId, stop] = ['', () => {}];
  async function takeSeat() {
    const next = nightRoomOf(live.contest, player.id);
    if (!next || next === roomId || live.stopped) return;
    roomId = next;
    const joined = await connection.join(next, { rejoin: true, pad: true });
    if (!joined.ok) return void ((roomId = ''), setTimeout(takeSeat, 200));
    stop();
    self.room = joined.room;
    stop = thumb(joined.room, seed);
  }
  function close() {
    stop();
    connection.close();
  }
  live.updates.add(takeSeat);
  void takeSeat();
  return self;
}
