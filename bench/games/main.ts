// What installed games cost a server: in play, when idle, and when they fail.
import { Connection, type AnyGame, type Room } from '@fairground/sdk';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { ADMIN_TOKEN } from '../../tests/support/admin.ts';
import { altered, newGame, pack, SHIPPED, upload, type Edit } from '../../tests/support/games.ts';
import { must } from '../../tests/support/must.ts';
import { signUp, thumb } from '../../tests/support/party.ts';
import { median, type Figure } from '../realtime/figures.ts';
import { printParts } from '../run.ts';
import { MeasuredServer } from '../server/measured.ts';

/** A room's cost is what more of them add, so that the server's own work is left out. */
const ROOMS = { few: 4, many: 24 };
const IDLE_GAMES = 40;
const STARTS = 5;
const WINDOW_MS = 10_000;
/** A player who holds still is sent a frame this often. */
const FRAME_MS = 50;

const scratch = mkdtempSync(join(tmpdir(), 'fairground-'));
const breakout = readFileSync(join(SHIPPED, 'breakout.fgame'));
const connections: Connection<AnyGame>[] = [];

function serve(name: string): Promise<MeasuredServer> {
  return MeasuredServer.serve(join(scratch, name), {
    flags: ['--no-rate-limit', '--admin-token', ADMIN_TOKEN],
  });
}

async function stop(server: MeasuredServer): Promise<void> {
  for (const connection of connections.splice(0)) connection.close();
  await server.stop();
}

async function install({ url }: MeasuredServer, bytes: Buffer): Promise<void> {
  const answer = z.looseObject({ status: z.int() }).parse(await upload(url, bytes));
  if (answer.status !== 201) throw new Error(`The upload failed: ${JSON.stringify(answer)}`);
}

async function play({ url }: MeasuredServer, game: string, sparse: boolean = false): Promise<Room<AnyGame>> {
  const { token } = await signUp(url, `Player ${connections.length}`);
  const connection = new Connection<AnyGame>({ url, token, sparse });
  connections.push(connection);
  const { room } = must(await connection.create(game));
  await room.until(({ phase }) => phase === 'playing');
  return room;
}

/** Plays again whenever a match ends, so that the room is always ticking. */
function keepPlaying(room: Room<AnyGame>, seed: number): () => void {
  room.snapshots.add(({ phase }) => void (phase === 'over' && room.rematch()));
  return thumb(room, seed);
}

async function roomCost(game: string, target?: number): Promise<Figure> {
  const server = await serve(game);
  if (game === 'breakout') await install(server, breakout);
  const stops: (() => void)[] = [];
  const shareWith = async (rooms: number): Promise<number> => {
    while (stops.length < rooms) stops.push(keepPlaying(await play(server, game, true), stops.length));
    await sleep(WINDOW_MS / 2);
    const before = await server.read();
    await sleep(WINDOW_MS);
    const after = await server.read();
    return (100 * (after.cpuMs - before.cpuMs)) / (after.atMs - before.atMs);
  };
  // The first window warms the code up.
  await shareWith(ROOMS.few);
  const [few, many] = [await shareWith(ROOMS.few), await shareWith(ROOMS.many)];
  for (const each of stops) each();
  await stop(server);
  const value = (many - few) / (ROOMS.many - ROOMS.few);
  return { what: `A room of ${game}`, value, unit: '% of a core', target };
}

async function startCost(name: string): Promise<{ ms: number; megabytes: number }> {
  const began = performance.now();
  const server = await serve(name);
  const ms = performance.now() - began;
  await sleep(1000);
  const { rss } = await server.read(true);
  await stop(server);
  return { ms, megabytes: rss / 1e6 };
}

async function idleCost(): Promise<Figure[]> {
  await stop(await serve('none'));
  const server = await serve('many');
  for (let count = 0; count < IDLE_GAMES; count++) {
    const copy = altered(breakout, ({ manifest }) => void Object.assign(manifest ?? {}, { id: `g${count}` }));
    await install(server, copy);
  }
  await stop(server);
  const [ms, megabytes]: [number[], number[]] = [[], []];
  for (let count = 0; count < STARTS; count++) {
    const [none, many] = [await startCost('none'), await startCost('many')];
    ms.push(many.ms - none.ms);
    megabytes.push(many.megabytes - none.megabytes);
  }
  return [
    { what: `${IDLE_GAMES} idle games add to a start`, value: median(ms), unit: 'ms', target: 200 },
    { what: `${IDLE_GAMES} idle games add to the memory`, value: median(megabytes), unit: 'MB', target: 20 },
  ];
}

/** How much later than it was due a bystander's worst frame came, while something else was done. */
async function stallDuring(bystander: Room<AnyGame>, work: () => Promise<unknown>): Promise<number> {
  let [last, worst] = [performance.now(), 0];
  const unsubscribe = bystander.snapshots.add(() => {
    worst = Math.max(worst, performance.now() - last);
    last = performance.now();
  });
  await work();
  await sleep(1000);
  unsubscribe();
  return Math.max(0, worst - FRAME_MS);
}

async function stalls(): Promise<Figure[]> {
  // The check never sends this number, so the game passes it.
  const trap: Edit[] = [
    ["type: z.literal('mark'),", "type: z.literal('mark'), trap: z.int().optional(),"],
    [
      'state.turn = 1 - seat;',
      'state.turn = 1 - seat; if (action.trap === 987654) Array(2 ** 31).indexOf(1);',
    ],
  ];
  const setUp = await serve('stalls');
  await install(setUp, breakout);
  await install(setUp, (await pack(await newGame(scratch, 'trap', 'turns', ...trap))).bytes);
  await stop(setUp);
  const server = await serve('stalls');
  const bystander = await play(server, 'dragon');
  await sleep(2000);
  const quiet = await stallDuring(bystander, () => sleep(1000));
  const first = await stallDuring(bystander, () => play(server, 'breakout'));
  const trapped = await play(server, 'trap');
  const loop = await stallDuring(bystander, () => trapped.act({ type: 'mark', cell: 0, trap: 987654 }));
  if (trapped.snapshot.result?.reason !== 'error') throw new Error('The trap did not go off');
  await stop(server);
  return [
    { what: "A bystander's latest frame, with nothing else going on", value: quiet, unit: 'ms late' },
    { what: "The same as a package's first room opens", value: first, unit: 'ms late', target: 50 },
    { what: 'The same as rules loop for ever', value: loop, unit: 'ms late', target: 100 },
  ];
}

await printParts(
  'bench:games',
  { rooms: async () => [await roomCost('breakout', 2), await roomCost('asteroids')], idle: idleCost, stalls },
  process.argv.slice(2),
).finally(() => rmSync(scratch, { recursive: true, force: true }));
