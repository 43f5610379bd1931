// Adds a release to the upgrade test: `npx tsx tests/integration/upgrade/record.ts CHECKOUT`, where CHECKOUT is that release, built.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';

const dist = resolve(process.argv[2], 'dist');
const { version } = JSON.parse(readFileSync(join(dist, '../package.json'), 'utf8'));
const { Api, Connection, Tournaments } = await import(pathToFileURL(join(dist, 'client.js')).href);
const target = fileURLToPath(new URL(`releases/${version}/`, import.meta.url));
const dataDir = mkdtempSync(join(tmpdir(), 'fairground-'));

const flags = [
  '--host',
  '127.0.0.1',
  '--port',
  '0',
  '--line-port',
  '0',
  '--data-dir',
  dataDir,
  '--no-rate-limit',
];
const server = spawn(process.execPath, [join(dist, 'fairground.js'), 'serve', ...flags]);
process.on('exit', () => server.kill());
let output = '';
server.stdout.on('data', (chunk) => (output += chunk));
await until(() => output.includes('Ctrl-C'));
const [, url] = /is open at (\S+)/.exec(output);

async function until(isSo) {
  while (!(await isSo())) await setTimeout(50);
}

async function must(asked) {
  const reply = await asked;
  if (!reply.ok) throw new Error(reply.error.message);
  return reply.value ?? reply.room;
}

const get = async (path) => (await fetch(`${url}api/v1/${path}`)).json();

async function signUp(name, bot = false) {
  const { player, token } = await must(new Api(url).createPlayer(name, bot));
  const api = new Api(url, token);
  return {
    ...player,
    token,
    api,
    tournaments: new Tournaments(api),
    connection: new Connection({ url, token }),
  };
}

const [ann, bob, cy, di] = [
  await signUp('Åsa "李" 🎲'),
  await signUp('Bob'),
  await signUp('Cy'),
  await signUp('Di'),
];
const bot = await signUp('Rocky', true);
const players = [ann, bob, cy, di, bot];
const scene = await must(ann.api.createScene(await must(ann.api.randomScene('Åsa'))));

async function winRounds([winner, loser], rounds) {
  for (let round = 0; round < rounds; round++) {
    await must(loser.act({ type: 'throw', move: 'rock' }));
    await must(winner.act({ type: 'throw', move: 'paper' }));
  }
}

async function repeat(room, times, action) {
  for (let done = 0; done < times; done++) await must(room.act(action, `action-${done}`));
}

async function fly(rooms) {
  for (const room of rooms) room.input(['fire', 'left']);
  await rooms[0].until(({ view }) => view.tick > 150);
}

/** The players, the game and its options, and what is played of it. */
const MATCHES = [
  [[ann], 'rps', { opponent: 'expert' }, ([room]) => repeat(room, 50, { type: 'throw', move: 'rock' })],
  [[bot], 'rps', {}, ([room]) => repeat(room, 3, { type: 'throw', move: 'paper' })],
  [[ann, bob], 'rps', { opponent: 'player', turnSeconds: 600 }, (rooms) => winRounds(rooms, 2)],
  [[bob], 'vending', {}, ([room]) => repeat(room, 20, { type: 'guess', number: 2, clientSeed: 'seed ✓' })],
  [[cy], 'disks', {}, fly],
  [[cy, di], 'asteroids', { seats: 2 }, fly],
  [[ann], 'asteroids', { sceneId: scene.id }, fly],
  [[di], 'dragon', { cavern: 'daily' }, fly],
];

async function begin([[first, ...others], game, options, play]) {
  const rooms = [await must(first.connection.create(game, options))];
  for (const other of others) rooms.push(await must(other.connection.join(rooms[0].id)));
  await play(rooms);
  return rooms;
}

async function finish(match) {
  const rooms = await begin(match);
  for (const room of rooms.toReversed()) await room.leave();
  return rooms[0].snapshot.matchId;
}

const finished = await Promise.all(MATCHES.map(finish));
for (const rival of [bob, cy, di, bob])
  finished.push(await finish([[ann, rival], 'rps', { opponent: 'player' }, (rooms) => winRounds(rooms, 3)]));

/** Gives its id, and the first round's rooms of those who sit down, by pairing. */
async function startTournament(request, entrants, sitting = entrants) {
  const { id } = await must(bot.tournaments.create({ showUpSeconds: 600, breakSeconds: 0, ...request }));
  for (const entrant of entrants) await must(entrant.tournaments.enter(id));
  await must(bot.tournaments.command(id, 'start'));
  const pairings = async () => (await get(`tournaments/${id}`)).rounds[0].pairings;
  await until(async () => (await pairings()).every(({ roomId }) => roomId));
  const sit = ({ players: ids, roomId }) =>
    Promise.all(
      sitting.filter((each) => ids.includes(each.id)).map(({ connection }) => must(connection.join(roomId))),
    );
  return { id, rooms: await Promise.all((await pairings()).map(sit)) };
}

const knockout = await startTournament(
  { game: 'rps', format: 'knockout', options: { wins: 2, turnSeconds: 600 } },
  [ann, bob, cy, di],
);
await winRounds(knockout.rooms[0], 2);
await winRounds(knockout.rooms[1], 1);
// One run ends on time just before the stop, and the other's player has yet to come.
const attack = await startTournament(
  { game: 'disks', format: 'score-attack', playSeconds: 2 },
  [ann, bob],
  [ann],
);
const [run] = attack.rooms.flat();
await run.until(({ phase }) => phase === 'over');
finished.push(run.snapshot.matchId, knockout.rooms[0][0].snapshot.matchId);

const running = await Promise.all(
  MATCHES.map(async (match) => {
    const rooms = await begin(match);
    await Promise.all(rooms.map((room) => room.detach()));
    return { roomId: rooms[0].id, playerIds: match[0].map(({ id }) => id) };
  }),
);
for (const match of running) {
  const { matchId, game, view } = (await must(bot.connection.watch(match.roomId))).snapshot;
  Object.assign(match, { matchId, game, view });
}

const boards = ['rps', 'rps?mode=duel', 'vending', 'disks', 'asteroids?team=coop', 'dragon'].map(
  (board) => `leaderboards/${board}`,
);
await until(async () => {
  const entries = (await Promise.all(boards.map(get))).flatMap((board) => board.entries);
  return entries.every(({ verified, rating }) => verified || rating);
});
const paths = [
  ...boards,
  `scenes/${scene.id}`,
  ...[knockout, attack].map(({ id }) => `tournaments/${id}`),
  ...players.flatMap(({ id }) => [`players/${id}`, `players/${id}/matches`]),
  ...finished.flatMap((id) => ['', '/replay', '/ratings'].map((part) => `matches/${id}${part}`)),
];
const sample = {
  players: players.map(({ id, name, bot, token }) => ({ player: { id, name, bot }, token })),
  finished,
  running,
  tournaments: [knockout.id, attack.id],
  answers: Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await get(path)]))),
};
server.kill();
await once(server, 'exit');
for (const { connection } of players) connection.close();

// This fails for a release that is there already: what was recorded is never replaced.
mkdirSync(target);
mkdirSync(join(target, 'data'));
const pack = (from, to) => writeFileSync(join(target, to), gzipSync(readFileSync(from), { level: 9 }));
for (const file of readdirSync(dataDir)) pack(join(dataDir, file), `data/${file}.gz`);
pack(join(dist, 'client.js'), 'client.js.gz');
// These two say who is connected and how long ago a rating moved, and so change by themselves.
const lasting = (key, value) => (key === 'present' || key === 'deviation' ? undefined : value);
writeFileSync(join(target, 'sample.golden.json'), `${JSON.stringify(sample, lasting)}\n`);
rmSync(dataDir, { recursive: true });
