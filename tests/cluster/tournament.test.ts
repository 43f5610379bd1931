import { Api, followTournament, Tournaments } from '@fairground/sdk';
import { expect, test } from 'vitest';
import { signUp } from '../support/wire-client.ts';
import { clusterForTest, connect } from './support/play.ts';

const THROWS = 30;

/** Plays one move for ever, through whichever node the balancer gives it. */
async function playAlways(url: string, id: string, move: string) {
  const { token, player } = await signUp(url, move, true);
  expect(await new Tournaments(new Api(url, token)).enter(id)).toMatchObject({ ok: true });
  const { live } = await followTournament(connect(url, token), id);
  void (async () => {
    for await (const { room } of live.matches(player.id)) {
      const seat = room.snapshot.seats.findIndex(({ playerId }) => playerId === player.id);
      const isDue = ({ phase, view }) => phase === 'over' || (phase === 'playing' && !view.thrown[seat]);
      while (!live.stopped && (await room.until(isDue))?.phase !== 'over') {
        await room.act({ type: 'throw', move });
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      await room.leave();
    }
  })();
}

test('a tournament with entrants on both nodes goes on when the leading node is killed', async () => {
  const { nodes, url, query } = await clusterForTest(2);
  const [{ node: oldest }] = await query('select node from nodes order by started_at, node');
  const leader = nodes.find(({ output }) => output.includes(oldest));
  const other = nodes.find((node) => node !== leader);
  const organiser = new Tournaments(new Api(other.url, (await signUp(url, 'Teacher')).token));
  const made = await organiser.create({
    game: 'rps',
    format: 'round-robin',
    players: 'bots',
    options: { throws: THROWS },
    breakSeconds: 0,
  });
  expect(made).toMatchObject({ ok: true });
  const { id } = made.value;
  for (const move of ['rock', 'rock', 'paper', 'paper']) await playAlways(url, id, move);
  const { live } = await followTournament(connect(url), id);

  await organiser.command(id, 'start');
  await expect
    .poll(async () => (await query('select 1 from log_entries')).length, { interval: 10 })
    .toBeGreaterThan(10);
  await leader.kill();
  const { entrants, rounds } = await live.until(({ status }) => status === 'finished', 50_000);
  expect(rounds.flatMap(({ pairings }) => pairings)).toHaveLength(6);
  expect(entrants.map(({ wins, draws, losses }) => [wins, draws, losses])).toEqual([
    [2, 1, 0],
    [2, 1, 0],
    [0, 1, 2],
    [0, 1, 2],
  ]);
  expect(await query('select count(*)::int from matches')).toEqual([{ count: 6 }]);
});
