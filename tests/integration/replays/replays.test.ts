import { Api, Connection, Replay } from '@fairground/sdk';
import { GAMES } from '@fairground/games';
import { expect, onTestFinished, test } from 'vitest';
import { loadSample } from '../../../packages/games/testing/sample.ts';
import { arcadeForFile, arcadeForTest, getJson } from '../../support/arcades.ts';
import { refusal, WireClient } from '../../support/wire-client.ts';

const arcade = await arcadeForFile();
const ROCK = { type: 'throw', move: 'rock' };

/** A player, and a spectator who keeps every snapshot. */
async function start(url: string, game: string, options = {}, onFinished = onTestFinished) {
  const { token } = (await new Api(url).createPlayer('Ann')).value;
  const connections = [new Connection({ url, token }), new Connection({ url })];
  onFinished(() => connections.forEach((connection) => connection.close()));
  const { room } = await connections[0].create(game, options);
  const { room: watched } = await connections[1].watch(room.id);
  const seen = [];
  watched.snapshots.add((snapshot) => seen.push(snapshot));
  const finish = async () => {
    await room.leave();
    await watched.until(({ phase }) => phase === 'over');
    return (await Replay.open(new Api(url), room.snapshot.matchId)).replay;
  };
  return { room, watched, seen, finish };
}

async function playThrough(replay: Replay) {
  const moments = [];
  for (const place of replay.index.segments.keys()) moments.push(...(await replay.segment(place)).moments);
  return moments;
}

const withoutRoom = (snapshot) => ({ ...snapshot, roomId: '', creatorId: '' });

test.concurrent.for(GAMES.map(({ id, realtime }) => [id, realtime]))(
  'a replay of %s is what a live spectator got, and a seek gives what playing up to there does',
  async ([game, realtime], { expect, onTestFinished }) => {
    const { player } = await loadSample(game);
    const { room, seen, finish } = await start(arcade.url, game, {}, onTestFinished);
    await room.until(({ phase }) => phase === 'playing');
    for (let turn = 0; turn < 20 && room.snapshot.phase === 'playing'; turn++) {
      const { view, stage } = room.snapshot;
      const play = player({ view, stage, seat: 0, random: () => (0.3 + turn * 0.13) % 0.8 });
      if (play?.action) await room.act(play.action);
      if (play?.keys) room.input(play.keys);
      if (realtime) await room.until((next) => next.view.tick > view.tick + 3 || next.phase === 'over');
    }
    const replay = await finish();
    const moments = await playThrough(replay);

    const untilOver = seen.slice(0, seen.findIndex(({ phase }) => phase === 'over') + 1);
    expect(untilOver.length).toBeGreaterThan(10);
    expect(moments.slice(-untilOver.length).map(({ snapshot }) => snapshot)).toEqual(
      untilOver.map(withoutRoom),
    );
    for (const share of [0.9, 0, 0.5, 1]) {
      const atMs = share * replay.index.durationMs;
      const { replay: fresh } = await Replay.open(new Api(arcade.url), replay.index.matchId);
      expect((await fresh.at(atMs)).moment).toEqual(moments.findLast((moment) => moment.atMs <= atMs));
    }
  },
);

test('a seek in a long match fetches one segment, and the scores are marked', async () => {
  const { room, finish } = await start(arcade.url, 'rps');
  await Promise.all(Array.from({ length: 900 }, () => room.act(ROCK)));
  const { index } = await finish();
  const api = new Api(arcade.url);
  const fetched = [];
  const { replay } = await Replay.open(
    {
      replayIndex: (id) => api.replayIndex(id),
      replaySegment: (id, segment) => fetched.push(segment) && api.replaySegment(id, segment),
    },
    index.matchId,
  );
  const marker = index.markers[100];
  const [{ moment }, { moment: before }] = [await replay.at(marker.atMs), await replay.at(marker.atMs - 1)];
  expect(moment.snapshot.view.scores[marker.seat] - before.snapshot.view.scores[marker.seat]).toBe(1);
  expect(index.segments.length).toBeGreaterThanOrEqual(5);
  expect(fetched.length).toBeLessThanOrEqual(2);
  expect(index.markers.length).toBeLessThanOrEqual(200);
});

test('a running match can be rewound, without its seed', async () => {
  const { room } = await start(arcade.url, 'rps');
  await room.act(ROCK);
  const { replay } = await Replay.open(new Api(arcade.url), room.snapshot.matchId);
  expect((await replay.at(0)).moment.snapshot.view.rounds).toBe(0);
  await room.act(ROCK);
  await replay.refresh();
  expect(replay.index.result).toBeNull();
  expect((await replay.at(replay.index.durationMs)).moment.snapshot).toEqual(withoutRoom(room.snapshot));
});

test('matches that lived through kill -9 replay whole', async () => {
  const own = await arcadeForTest();
  const [rps, disks] = [await start(own.url, 'rps'), await start(own.url, 'disks', { mode: 'classic' })];
  await disks.room.until(({ view }) => view.tick > 70);
  await Promise.all([rps.room.act(ROCK), rps.room.act(ROCK)]);
  await own.kill();
  await own.restart();
  await disks.watched.until(({ epoch, view }) => epoch === 2 && view.tick > 150);
  await rps.watched.until(({ epoch, phase }) => epoch === 2 && phase === 'playing');
  await rps.room.act(ROCK);

  const viewsOf = async ({ finish }) =>
    (await playThrough(await finish())).map(({ snapshot }) => snapshot.view);
  expect([...new Set((await viewsOf(rps)).map(({ rounds }) => rounds))]).toEqual([0, 1, 2, 3]);
  const ticks = (await viewsOf(disks)).map(({ tick }) => tick);
  expect([ticks[0], ticks.at(-1)]).toEqual([0, disks.room.snapshot.view.tick]);
  expect(ticks.slice(1).filter((tick, index) => tick < ticks[index] || tick > ticks[index] + 3)).toEqual([]);
});

test('a room with spectating off shows nothing by any route, except to its players', async () => {
  const { url } = await arcadeForTest();
  const [ann, bob] = [await WireClient.player(url, 'Ann'), await WireClient.player(url, 'Bob')];
  const preview = await WireClient.connect(url, { preview: true });
  const { roomId } = await ann.ask('room:create', { game: 'rps', options: { opponent: 'expert' } });
  const { matchId } = ann.snapshot;
  for (const client of [bob, preview]) await client.ask('room:watch', { roomId });
  expect(await bob.ask('room:spectating', { roomId, on: false })).toMatchObject(refusal('not_seated'));
  await ann.ask('room:spectating', { roomId, on: false });
  await Promise.all(Array.from({ length: 50 }, () => ann.throw(roomId, 'rock')));
  await ann.ask('room:react', { roomId, reaction: 'wow' });

  for (const client of [bob, preview]) {
    expect(await client.ask('room:watch', { roomId })).toMatchObject(refusal('spectating_off'));
    expect(client.received.filter(([event]) => event !== 'ack').at(-1)).toMatchObject([
      'room:notice',
      { code: 'spectating_off' },
    ]);
    expect(client.snapshot.view.rounds).toBe(0);
  }
  await bob.ask('hall:watch');
  expect(bob.all('hall')).toMatchObject([{ rooms: [], total: 0 }]);
  const statuses = (token) =>
    Promise.all(
      ['', '/replay', '/replay/0'].map(async (path) => {
        const headers = token ? { authorization: `Bearer ${token}` } : {};
        return (await fetch(`${url}api/v1/matches/${matchId}${path}`, { headers })).status;
      }),
    );
  expect(await statuses()).toEqual([403, 403, 403]);
  await ann.ask('room:leave', { roomId });
  expect([await statuses(), await statuses(bob.token), await statuses(ann.token)].join(' ')).toBe(
    '403,403,403 403,403,403 200,200,200',
  );
  for (const path of [
    'rooms',
    'leaderboards/rps',
    'highlights',
    `players/${ann.playerId}`,
    `players/${ann.playerId}/matches`,
  ]) {
    expect(JSON.stringify(await getJson(`${url}api/v1/${path}`))).not.toMatch(
      new RegExp(`${matchId}|${roomId}|error`),
    );
  }
});

test('a reaction reaches the room, from a fixed set and at a limited rate', async () => {
  const [ann, watcher] = [await WireClient.player(arcade.url, 'Ann'), await WireClient.connect(arcade.url)];
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  const react = (client, reaction) => client.ask('room:react', { roomId, reaction });
  expect(await react(watcher, 'cheer')).toMatchObject(refusal('not_seated'));
  await watcher.ask('room:watch', { roomId });
  expect(await react(watcher, 'hello everyone')).toMatchObject(refusal('invalid_request'));
  await react(watcher, 'cheer');
  await react(ann, 'wow');
  await expect
    .poll(() => watcher.all('reaction'))
    .toEqual([
      { roomId, reaction: 'cheer', seat: null },
      { roomId, reaction: 'wow', seat: 0 },
    ]);
  const flood = await Promise.all(Array.from({ length: 15 }, () => react(ann, 'wow')));
  expect(flood.at(-1)).toMatchObject(refusal('rate_limited'));
});
