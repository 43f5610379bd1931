// Random sequences of all that players, organisers and the machine can do. `MODEL_RUNS=200` runs more, from `MODEL_SEED` on.
import { hasEnded, hashText, LIMITS } from '@fairground/protocol';
import { MOVES } from '@fairground/games/rps/spec.ts';
import { expect, test } from 'vitest';
import { openModel } from './support/model.ts';

const FIRST_SEED = Number(process.env.MODEL_SEED ?? 1);
const RUNS = Number(process.env.MODEL_RUNS ?? 3);
const STEPS = 150;
const MAX_ROOMS = 3;

const DUEL = { game: 'rps', options: { opponent: 'player', wins: 2, turnSeconds: 20 } };
const ROOMS = [
  DUEL,
  DUEL,
  DUEL,
  { game: 'rps', options: { opponent: 'player', wins: 1 } },
  { game: 'rps', options: {} },
  { game: 'vending', options: {} },
  { game: 'disks', options: {} },
  { game: 'disks', options: { seats: 3 } },
  { game: 'dragon', options: { seats: 2 } },
];
const TOURNAMENTS = [
  { game: 'rps', format: 'knockout', options: { wins: 2 }, breakSeconds: 3 },
  { game: 'rps', format: 'round-robin', options: { wins: 2 }, breakSeconds: 0 },
  { game: 'disks', format: 'score-attack', playSeconds: 4 },
];

/** The steps come from the seed. Ids, draws and layouts are the server's own, so a failure prints the steps it took. */
function randomFrom(seed) {
  let drawn = 0;
  return (list) => list[parseInt(hashText(`${seed} ${drawn++}`).slice(0, 8), 16) % list.length];
}

/** Each step's weight, and what it does to a room and one of its players, or to a tournament. */
function stepsOf({ arcade, players, tournaments }, pick) {
  const sockets = new Map();
  const socketOf = (player) => sockets.get(player) ?? sockets.set(player, arcade.connect(player)).get(player);
  let actions = 0;
  const act = (room, player, action) => room.act(socketOf(player), `${actions++}`, action);
  const listing = () => pick(['public', 'public', 'public', 'unlisted']);
  const ACTIONS = {
    rps: () => ({ type: 'throw', move: pick(MOVES) }),
    vending: () =>
      pick([
        { type: 'guess', number: 1 },
        { type: 'guess', number: 2 },
        { type: 'newPlayer', name: 'Guest' },
        { type: 'exit' },
      ]),
    dragon: () => ({ type: 'restart' }),
  };
  async function play({ room, snapshot, members }) {
    for (const player of members) {
      if (snapshot.game === 'disks')
        room.input(socketOf(player), pick([['fire'], ['fire', 'left'], []]), pick([true, false]));
      else await act(room, player, ACTIONS[snapshot.game]());
    }
    if ('tick' in snapshot.view) await arcade.pass(2000);
  }
  const inRoom = {
    join: [12, ({ room }) => room.join(socketOf(pick(players)), {})],
    gather: [5, ({ room, members }) => Promise.all(members.map((each) => room.join(socketOf(each), {})))],
    play: [28, play],
    act: [4, (at) => play({ ...at, members: [at.member] })],
    leave: [3, ({ room, member }) => room.leave(socketOf(member))],
    detach: [2, ({ room, member }) => room.detach(socketOf(member))],
    secondTab: [1, ({ room, member }) => room.join(arcade.connect(member), {})],
    watch: [3, ({ room }) => room.watch(arcade.connect())],
    pause: [2, ({ room, member }) => room.pause(socketOf(member), pick([true, false]))],
    playAgain: [5, ({ room, members }) => Promise.all(members.map((each) => room.rematch(socketOf(each))))],
    rematch: [3, ({ room, member }) => room.rematch(socketOf(member), pick([true, true, true, false]))],
    spectating: [5, ({ room, members }) => room.setSpectating(socketOf(members[0]), pick([true, false]))],
    start: [2, ({ room, members }) => room.start(socketOf(members[0]))],
    remove: [1, ({ room, member, members }) => room.remove(socketOf(member), pick(members).id)],
  };
  const inTournament = {
    command: [3, ({ id }) => arcade.command(id, pick(['pause', 'resume', 'resume', 'hurry', 'next']))],
    takeOut: [
      1,
      ({ id, organiser }, player = pick(players)) => arcade.takeOut(id, pick([organiser, player]), player.id),
    ],
  };
  const anywhere = {
    create: [
      12,
      () =>
        arcade.create(socketOf(pick(players)), {
          ...pick(ROOMS),
          visibility: listing(),
          spectating: pick([true, true, true, false]),
        }),
    ],
    quick: [2, () => arcade.quick(socketOf(pick(players)), { ...DUEL, visibility: listing() })],
    tournament: [
      1,
      async (organiser = pick(players)) => {
        const id = await arcade.createTournament(organiser, { ...pick(TOURNAMENTS), visibility: listing() });
        for (const player of players.slice(pick([0, 1, 2]))) await arcade.enter(id, player);
        tournaments.push({ id, organiser });
        await arcade.command(id, 'start');
      },
    ],
    drop: [
      3,
      (player = pick(players)) => {
        arcade.disconnect(socketOf(player));
        sockets.delete(player);
      },
    ],
    wait: [6, () => arcade.pass(pick([1000, 3500, 11_000, 21_000, LIMITS.sharedGraceMs + 1000]))],
    freeze: [1, () => arcade.freeze(120_000)],
    restart: [3, () => arcade.restart(pick(['stop', 'crash'])).then(() => sockets.clear())],
  };
  return { inRoom, inTournament, anywhere };
}

async function takeStep(model, steps, live, pick) {
  const snapshot = pick(live.flatMap((each) => Array(each.phase === 'over' ? 1 : 4).fill(each)));
  const tournament = model.tournaments.at(-1);
  const isOn = tournament && !hasEnded(await model.arcade.tournament(tournament.id));
  const { create, quick, tournament: another, ...always } = steps.anywhere;
  const possible = {
    ...always,
    ...(live.filter((each) => !each.tournament).length < MAX_ROOMS && { create, quick }),
    ...(snapshot && steps.inRoom),
    ...(isOn ? steps.inTournament : { tournament: another }),
  };
  const name = pick(Object.entries(possible).flatMap(([each, [weight]]) => Array(weight).fill(each)));
  const [, run] = possible[name];
  if (!(name in steps.inRoom))
    return { name, run: () => (name in steps.inTournament ? run(tournament) : run()) };

  const members = [...snapshot.seats, ...snapshot.queue]
    .filter(({ left, playerId }) => playerId && !left)
    .map(({ playerId }) => model.players.find(({ id }) => id === playerId));
  const at = { room: model.arcade.room(snapshot.roomId), snapshot, members, member: pick(members) };
  return {
    name: `${name} ${at.member.name} ${snapshot.game} ${snapshot.roomId} (${snapshot.phase})`,
    run: () => run(at),
  };
}

/** Left alone, every tournament ends, every room closes and every match has a result. */
async function expectAllToEnd({ arcade, tournaments, check }) {
  for (const { id } of tournaments) await arcade.command(id, 'resume');
  await arcade.restart('stop');
  for (let waits = 0; waits < 10; waits++) await arcade.pass(LIMITS.sharedGraceMs + 1000);
  await arcade.pass(LIMITS.soloGraceMs);
  expect(await check()).toEqual([]);
  expect((await arcade.matches()).filter(({ ended_at }) => ended_at === null)).toEqual([]);
  for (const { id } of tournaments) expect(await arcade.tournament(id)).toSatisfy(hasEnded);
}

test.each(Array.from({ length: RUNS }, (_, run) => FIRST_SEED + run))(
  'rooms and tournaments stay sound: seed %i',
  { timeout: 300_000 },
  async (seed) => {
    const model = await openModel(['Ann', 'Bob', 'Cy', 'Di', 'Ed']);
    const pick = randomFrom(seed);
    const steps = stepsOf(model, pick);
    const taken = [];
    try {
      for (let live = []; taken.length < STEPS; live = await model.check()) {
        const { name, run } = await takeStep(model, steps, live, pick);
        taken.push(name);
        await run();
      }
      await expectAllToEnd(model);
    } catch (error) {
      error.message += `\nAfter: ${taken.join('; ')}`;
      throw error;
    }
    expect(model.matches.size).toBeGreaterThan(0);
  },
);

async function startDuel({ arcade, players: [ann, bob] }) {
  const sockets = [ann, bob].map((player) => arcade.connect(player));
  const room = arcade.room((await arcade.create(sockets[0], { ...DUEL, visibility: 'public' })).roomId);
  await room.join(sockets[1], {});
  const round = (id) =>
    Promise.all(sockets.map((socket, seat) => room.act(socket, id, { type: 'throw', move: MOVES[seat] })));
  await round('1');
  return { room, sockets, round };
}

async function startSolo({ arcade, players: [ann] }, game, options = {}) {
  const socket = arcade.connect(ann);
  return {
    socket,
    room: arcade.room((await arcade.create(socket, { game, options, visibility: 'public' })).roomId),
  };
}

async function startRun({ arcade, players: [ann, bob], tournaments, check }, { joins = true } = {}) {
  const id = await arcade.createTournament(bob, TOURNAMENTS[2]);
  tournaments.push({ id, organiser: bob });
  await arcade.enter(id, ann);
  await arcade.command(id, 'start');
  const [{ roomId }] = await check();
  if (joins) await arcade.room(roomId).join(arcade.connect(ann), {});
  await arcade.settle();
  return (name) => arcade.command(id, name);
}

const SITUATIONS = {
  'a lobby': [{ lobby: true }, (model) => startSolo(model, 'rps', DUEL.options)],
  "a tournament's lobby": [{ lobby: true }, (model) => startRun(model, { joins: false })],
  'a countdown': [{ phase: 'waiting', lobby: false }, (model) => startSolo(model, 'disks')],
  'a turn': [{ phase: 'playing' }, startDuel],
  'a duel that has gone private': [
    { spectating: false },
    (model) => startDuel(model).then(({ room, sockets }) => room.setSpectating(sockets[0], false)),
  ],
  flight: [{ phase: 'playing' }, (model) => startSolo(model, 'disks').then(() => model.arcade.pass(4000))],
  "a player's pause": [
    { pausedBy: 'player' },
    (model) => startSolo(model, 'disks').then(({ room, socket }) => room.pause(socket, true)),
  ],
  'an absence': [
    { pausedBy: 'absence' },
    (model) => startSolo(model, 'disks').then(({ room, socket }) => room.detach(socket)),
  ],
  "an organiser's pause": [
    { pausedBy: 'organiser' },
    (model) => startRun(model).then((order) => order('pause')),
  ],
  'a win': [{ result: { reason: 'finished' } }, (model) => startDuel(model).then(({ round }) => round('2'))],
  'a forfeit': [
    { result: { reason: 'left' } },
    (model) => startDuel(model).then(({ room, sockets }) => room.leave(sockets[1])),
  ],
  'a no-show': [
    { result: { reason: 'left' } },
    (model) => startRun(model, { joins: false }).then((order) => order('hurry')),
  ],
  'a run that ended on time': [
    { result: { reason: 'time' } },
    (model) => startRun(model).then(() => model.arcade.pass(8000)),
  ],
  'a cancelled run': [
    { result: { reason: 'cancelled' } },
    (model) => startRun(model).then((order) => order('cancel')),
  ],
  'a restarted cavern': [
    { restarted: true },
    (model) =>
      startSolo(model, 'dragon').then(({ room, socket }) => room.act(socket, '1', { type: 'restart' })),
  ],
};

test.each(Object.keys(SITUATIONS))('%s comes through a stop and a crash, and then ends', async (name) => {
  const [expected, arrange] = SITUATIONS[name];
  const model = await openModel(['Ann', 'Bob']);
  await arrange(model);
  const before = await model.check();
  expect(before).toMatchObject([expected]);
  for (const how of ['stop', 'crash', 'stop']) {
    await model.arcade.restart(how);
    expect(await model.check()).toMatchObject([{ matchId: before[0].matchId }]);
  }
  await expectAllToEnd(model);
});
