// Programs as a release's docs describe them, run against today's server. Change one only with a CHANGELOG entry.
import { Ajv2020 } from 'ajv/dist/2020.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { always, onEachLine, recordsIn, startBot } from '../../support/bots.ts';
import { arcadeForFile } from '../../support/arcades.ts';
import { folderForFile } from '../../support/folder.ts';
import { signUp, WireClient } from '../../support/wire-client.ts';
import { RELEASES, sdkOf } from './releases.ts';

const { url } = await arcadeForFile('--no-rate-limit');
const home = folderForFile();
const released = await Promise.all(RELEASES.map(async (release) => [release, await sdkOf(release)]));
const today = await import('@fairground/sdk');
const ROCK = { type: 'throw', move: 'rock' };

async function must(asked) {
  const reply = await asked;
  expect(reply).toMatchObject({ ok: true });
  return reply.value ?? reply;
}

describe.each([...released, ['today', today]])('the SDK of %s', (_, sdk) => {
  async function arrive(name, bot = false) {
    const { player, token } = await must(new sdk.Api(url).createPlayer(name, bot));
    const connection = new sdk.Connection({ url, token });
    onTestFinished(() => connection.close());
    const api = new sdk.Api(url, token);
    return { player, api, connection, tournaments: new sdk.Tournaments(api) };
  }

  test('plays the house, checks its proofs, and reads the record and the replay', async () => {
    const { player, api, connection } = await arrive('Rocky', true);
    const { room } = await must(connection.create('rps', { opponent: 'expert' }));
    const { commitment } = room.snapshot.view;
    await must(room.act(ROCK));
    expect(sdk.opensCommitment(commitment, room.snapshot.view.last)).toBe(true);
    expect(sdk.seatOf(room.snapshot, player.id)).toBe(0);
    await must(room.leave());
    const { matchId, result } = room.snapshot;
    expect(await must(api.match(matchId))).toMatchObject({ result });
    expect((await must(api.history(player.id))).matches).toMatchObject([{ matchId }]);

    const playback = new sdk.Playback((await must(sdk.Replay.open(api, matchId))).replay, {
      atMs: 0,
      speed: 2,
    });
    onTestFinished(playback.begin());
    const last = await new Promise((resolve) =>
      playback.changes.add(({ take, halt }) => halt === 'end' && resolve(take)),
    );
    expect(last.snapshot.result).toEqual(result);

    const { room: machine } = await must(connection.create('vending'));
    const witness = new sdk.VendingWitness(machine, api);
    const audit = new Promise((resolve) => witness.audits.add(resolve));
    await must(witness.guess(3, 'my seed'));
    await must(machine.act({ type: 'exit' }));
    expect(await audit).toMatchObject({ verdict: 'holds' });
  });

  test('finds a duel, watches it, plays it again and reads the ratings', async () => {
    const [ann, bob, fan] = [await arrive('Ann'), await arrive('Bob'), await arrive('Fan')];
    const rooms = [];
    for (const { connection } of [ann, bob])
      rooms.push((await must(connection.quickMatch('rps', { opponent: 'player' }))).room);
    const { room: watched } = await must(fan.connection.watch(rooms[0].id));
    expect((await must(fan.api.rooms())).rooms.map(({ id }) => id)).toContain(watched.id);
    for (let round = 0; round < 3; round++)
      await Promise.all(rooms.map((room, seat) => must(room.act({ type: 'throw', move: sdk.MOVES[seat] }))));
    const { matchId, result } = await watched.until(({ phase }) => phase === 'over');
    expect(result.winner).toBe(1);
    expect((await must(fan.api.ratingChanges(matchId))).changes).toHaveLength(2);
    const { entries } = await must(fan.api.leaderboard('rps', { mode: 'duel', around: bob.player.id }));
    expect(entries.map(({ playerId }) => playerId)).toContain(bob.player.id);
    expect((await must(fan.api.profile(bob.player.id))).ratings).toMatchObject([{ score: 1662 }]);

    await Promise.all(rooms.map((room) => must(room.rematch())));
    await watched.until((snapshot) => snapshot.matchId !== matchId);
    for (const room of rooms) await must(room.leave());
    await expect.poll(() => watched.notice).toMatchObject({ code: 'room_closed' });
  });

  test('starts, steers, pauses and rejoins each real-time game', async () => {
    const { api, connection } = await arrive('Pilot');
    const { id: sceneId } = await must(api.createScene(await must(api.randomScene('Pilot'))));
    await must(api.scene(sceneId));
    const games = [
      ['disks', { seats: 2 }],
      ['asteroids', { sceneId }],
      ['dragon', { cavern: 'daily' }],
    ];
    async function fly([game, options]) {
      const { room } = await must(connection.create(game, options));
      if (options.seats) await must(room.start());
      room.input(['left', 'fire']);
      // Longer than the silence after which a client that sends heartbeats counts as away.
      expect(await room.until(({ view }) => view.tick > 120)).toMatchObject({ phase: 'playing' });
      await must(room.pause(true));
      await must(room.detach());
      const { room: again } = await must(connection.join(room.id));
      expect(again.snapshot).toMatchObject({ phase: 'paused', pausedBy: 'player' });
      expect(again.snapshot.stage).toEqual(room.snapshot.stage);
      await must(again.leave());
      expect((await must(api.match(again.snapshot.matchId))).log.map(({ type }) => type)).toContain('keys');
    }
    await Promise.all(games.map(fly));
  });

  test('holds a tournament', async () => {
    const [host, ...entrants] = [await arrive('Host'), await arrive('A', true), await arrive('B', true)];
    const [quitter, removed] = [await arrive('C', true), await arrive('D', true)];
    const { id } = await must(
      host.tournaments.create({ game: 'rps', format: 'knockout', players: 'bots', options: { throws: 5 } }),
    );
    for (const { tournaments } of [...entrants, quitter, removed]) await must(tournaments.enter(id));
    await must(quitter.tournaments.withdraw(id));
    await must(host.tournaments.remove(id, removed.player.id));
    await must(host.tournaments.command(id, 'start'));
    async function compete({ connection, player }, index) {
      const { live } = await must(sdk.followTournament(connection, id));
      for await (const { room } of live.matches(player.id)) {
        for (let round = 0; round < 5; round++) {
          await room.until(({ phase, view }) => phase === 'playing' && view.rounds === round);
          await must(room.act({ type: 'throw', move: sdk.MOVES[index] }));
        }
        await room.until(({ phase }) => phase === 'over');
        await room.leave();
      }
    }
    await Promise.all(entrants.map(compete));
    expect(await must(host.tournaments.get(id))).toMatchObject({ winners: [entrants[1].player.id] });
    expect((await must(host.tournaments.list({ show: 'all' }))).tournaments.map((each) => each.id)).toContain(
      id,
    );
  });

  test('renames a player, moves it to another device and signs out', async () => {
    const { api, player } = await arrive('Old');
    await must(api.rename('New'));
    const { token } = await must(new sdk.Api(url).claimTransfer((await must(api.createTransfer())).code));
    await must(api.signOut());
    expect(await must(new sdk.Api(url, token).me())).toMatchObject({ player: { ...player, name: 'New' } });
    expect(await api.me()).toMatchObject({ error: { code: 'invalid_token' } });
    for (const read of [api.server(), new sdk.Api(url).highlights()]) await must(read);
  });
});

describe.each(released)('the names of %s', (_, sdk) => {
  test('are all still exported by the SDK', () => {
    expect(Object.keys(today)).toEqual(expect.arrayContaining(Object.keys(sdk)));
    for (const table of ['ERRORS', 'LIMITS', 'REQUESTS', 'SERVER_EVENTS'])
      expect(Object.keys(today[table])).toEqual(expect.arrayContaining(Object.keys(sdk[table])));
  });

  test('are all still events, whose answers fit its JSON Schemas', async () => {
    const { clientEvents, serverEvents } = sdk.eventSchemas();
    const ajv = new Ajv2020({ allowUnionTypes: true, validateFormats: false, code: { optimize: false } });
    const faults = (schema, value) => (ajv.validate(schema, value) ? [] : ajv.errors);
    const [ann, bob] = [await WireClient.player(url, 'Ann'), await WireClient.player(url, 'Bob')];
    const sent = new Set(['room:input']);
    async function ask(event, payload, client = ann) {
      const ack = await must(client.ask(event, payload));
      expect(faults(clientEvents[event].ack, ack), event).toEqual([]);
      sent.add(event);
      return ack;
    }

    const { id: tournamentId } = await must(
      new sdk.Tournaments(new sdk.Api(url, ann.token)).create({ game: 'rps', format: 'knockout' }),
    );
    for (const event of ['hall:watch', 'latency']) await ask(event, {});
    for (const event of ['tournament:watch', 'tournament:leave']) await ask(event, { tournamentId });
    const { roomId, invite } = await ask('room:create', {
      game: 'disks',
      options: { seats: 3 },
      visibility: 'unlisted',
      inviteOnly: true,
      spectating: false,
    });
    await ask('room:join', { roomId, invite }, bob);
    await ask('room:spectating', { roomId, on: true });
    await ask('room:remove', { roomId, playerId: bob.playerId });
    await ask('room:watch', { roomId }, bob);
    await ask('room:start', { roomId });
    ann.socket.emit('room:input', { roomId, keys: ['up'] });
    await ask('room:pause', { roomId, paused: true });
    await ask('room:react', { roomId, reaction: 'cheer' }, bob);
    await ask('room:detach', { roomId });
    const machine = await ask('room:quick', { game: 'vending' });
    await ask('room:act', { roomId: machine.roomId, id: '1', action: { type: 'exit' } });
    for (const event of ['room:rematch', 'room:leave']) await ask(event, { roomId: machine.roomId });
    await expect.poll(() => ann.all('hall')).not.toEqual([]);
    await ask('hall:leave', {});

    expect([...sent].sort()).toEqual(Object.keys(clientEvents).sort());
    for (const [event, payload] of [...ann.received, ...bob.received].filter(([name]) => name !== 'ack'))
      expect(faults(serverEvents[event], payload), event).toEqual([]);
  });
});

describe("the bot runner's flags of 0.1.0", () => {
  const bot = (flags, command = always('rock')) => startBot(url, home, flags.split(' '), command);
  async function records(running) {
    const { code, stdout, stderr } = await running.exit();
    expect(code, stderr).toBe(0);
    return recordsIn(url, stdout);
  }

  test('against the house', async () => {
    const flags = `--server ${url} --join-code unused --name Ada --opponent expert --throws 3 --matches 2 --timeout 20 --unlisted`;
    expect(await records(bot(flags))).toMatchObject(
      Array(2).fill({ options: { opponent: 'expert' }, seats: [{ name: 'Ada' }, {}] }),
    );
    const json = onEachLine(`console.log('{"type": "throw", "move": "paper"}')`);
    expect(await records(bot('--json --throws 2', json))).toMatchObject([{ game: 'rps' }]);
    const guesser = onEachLine(`console.log(n < 3 ? '{"type": "guess", "number": 3}' : '{"type": "exit"}')`);
    expect(await records(bot('--game vending', guesser))).toMatchObject([{ result: { reason: 'finished' } }]);
  });

  test('against another bot', async () => {
    const creator = bot('--name One --opponent player --option wins=2');
    const link = await creator.sees(/(http\S+invite\S+)/);
    const duel = await Promise.all([creator, bot(`--name Two --room ${link}`, always('paper'))].map(records));
    expect(duel.flat()).toMatchObject(Array(2).fill({ result: { winner: 1, scores: [0, 2] } }));
    const quick = await Promise.all(
      ['Three', 'Four'].map((name) => records(bot(`--name ${name} --quick-match --throws 4`))),
    );
    expect(quick[0]).toEqual(quick[1]);
  });

  test('in a score attack, holding keys', async () => {
    const tournaments = new today.Tournaments(new today.Api(url, (await signUp(url, 'Host')).token));
    const { id } = await must(
      tournaments.create({ game: 'disks', format: 'score-attack', players: 'bots', playSeconds: 1 }),
    );
    const pilot = bot(
      `--name Pilot --tournament ${url}tournaments/${id}`,
      onEachLine(`console.log('["up", "left"]')`),
    );
    await expect.poll(async () => (await must(tournaments.get(id))).entrants).toHaveLength(1);
    await must(tournaments.command(id, 'start'));
    const [{ log, result }] = await records(pilot);
    expect([result.reason, log.find(({ type }) => type === 'keys').keys]).toEqual(['time', ['up', 'left']]);
  });
});
