import { Api, Connection } from '@fairground/sdk';
import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { SCENE } from '../../packages/games/asteroids/testing/sample.ts';

const ROCK = { type: 'throw', move: 'rock' };
const RANKED_THROWS = 50;
const OPEN_THROWS = 3;
const POLL_MS = 50;

async function get(url: string, path: string) {
  return (await fetch(`${url}api/v1/${path}`)).json();
}

async function arrive(url: string, name: string) {
  const { player, token } = (await new Api(url).createPlayer(name)).value;
  return { player, token, connection: new Connection({ url, token }) };
}

/** A knockout of these players, who forfeit it. Gives its path. */
async function holdTournament(url: string, players: { token: string }[]) {
  const post = async (path: string, { token }, body = {}) => {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` };
    return (
      await fetch(`${url}api/v1/${path}`, { method: 'POST', headers, body: JSON.stringify(body) })
    ).json();
  };
  const path = `tournaments/${(await post('tournaments', players[0], { game: 'rps', format: 'knockout' })).id}`;
  for (const player of players) await post(`${path}/entrants`, player);
  const { error } = await post(`${path}/start`, players[0]);
  if (error) throw new Error(error.message);
  while ((await get(url, path)).status !== 'finished')
    await post(`${path}/hurry`, players[0]).then(() => setTimeout(POLL_MS));
  return path;
}

/** Plays a little of everything that is stored, and leaves two matches running. Gives what `expectWhole` needs. */
export async function fillArcade(url: string) {
  const [ann, bob] = [await arrive(url, `Åsa "李" \\ 🎲`), await arrive(url, 'Bob')];
  const scene = (await new Api(url, ann.token).createScene({ author: 'Åsa', ...SCENE })).value;

  const tournament = await holdTournament(url, [ann, bob]);

  const { room: ranked } = await ann.connection.create('rps', { opponent: 'expert' });
  for (let round = 0; round < RANKED_THROWS; round++) await ranked.act(ROCK);
  await ranked.leave();

  const { room: duel } = await ann.connection.create('rps', { opponent: 'player' });
  const { room: rival } = await bob.connection.join(duel.id);
  while (duel.snapshot.phase !== 'over')
    await rival.act({ type: 'throw', move: 'paper' }).then(() => duel.act(ROCK));
  await Promise.all([duel.leave(), rival.leave()]);

  const { room: flight } = await ann.connection.create('disks');
  await flight.until(({ view }) => view.tick > 5);
  await flight.pause(true);
  const { room: open } = await ann.connection.create('rps');
  for (let round = 0; round < OPEN_THROWS; round++) await open.act(ROCK, `throw-${round}`);

  const finished = [ranked, duel].map((room) => room.snapshot.matchId);
  const running = [open, flight].map(({ id, snapshot }) => ({ roomId: id, matchId: snapshot.matchId }));
  const { tick } = flight.snapshot.view;
  for (const { connection } of [ann, bob]) connection.close();

  const board = 'leaderboards/rps?period=all';
  while (!(await get(url, board)).entries[0].verified) await setTimeout(POLL_MS);
  const paths = [
    board,
    `scenes/${scene.id}`,
    `players/${ann.player.id}/matches`,
    ...finished.flatMap((id) => ['', '/replay', '/replay/0', '/ratings'].map((end) => `matches/${id}${end}`)),
  ];
  const answers = await Promise.all(paths.map(async (path) => [path, await get(url, path)]));
  const { status, entrants, winners } = await get(url, tournament);
  answers.push([tournament, { status, entrants, winners }]);
  const failed = answers.find(([, body]) => body.error);
  if (failed) throw new Error(`The sample is incomplete: ${JSON.stringify(failed)}`);
  return {
    player: ann.player,
    token: ann.token,
    finished,
    running,
    tick,
    answers: Object.fromEntries(answers),
  };
}

/** Checks a server that was given a copy of that data. Running matches that are `stale` have run out of time since. */
export async function expectWhole(url: string, sample, { stale = false } = {}) {
  const { player, token, finished, running, tick, answers } = sample;
  expect((await new Api(url, token).me()).value.player).toMatchObject(player);
  for (const [path, body] of Object.entries(answers)) {
    // A stale match ends as the server starts, and so joins the history.
    if (stale && path.endsWith('/matches'))
      expect((await get(url, path)).matches.slice(-body.matches.length)).toMatchObject(body.matches);
    else expect(await get(url, path), path).toMatchObject(body);
  }

  const connection = new Connection({ url, token });
  const [open, flight] = await Promise.all(
    running.map(async ({ roomId }) => (await connection.join(roomId)).room),
  );
  if (!stale) {
    expect([open, flight].map(({ snapshot }) => snapshot.matchId)).toEqual(
      running.map(({ matchId }) => matchId),
    );
    // The first was stored before, and counts once.
    for (const id of ['throw-0', 'new']) expect(await open.act(ROCK, id)).toMatchObject({ ok: true });
    expect(open.snapshot.view.rounds).toBe(OPEN_THROWS + 1);
    expect(flight.snapshot.view.tick).toBe(tick);
    await flight.pause(false);
    await flight.until(({ view }) => view.tick > tick);
  }
  await Promise.all([open.leave(), flight.leave()]);
  connection.close();

  for (const id of [...finished, ...running.map(({ matchId }) => matchId)])
    expect(verifyRecord(await get(url, `matches/${id}`), GAMES), id).toMatchObject({ holds: true });
}
