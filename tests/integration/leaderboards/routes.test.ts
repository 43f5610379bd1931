import Database from 'libsql';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { arcadeForFile, arcadeForTest, getJson } from '../../support/arcades.ts';
import { sqliteTest } from '../../support/engine.ts';
import { WireClient } from '../../support/wire-client.ts';

const arcade = await arcadeForFile();

/** Gives the match's id, and the net wins of its first 50 throws. */
async function playRps(client, throws: number, settings = {}) {
  const { roomId } = await client.ask('room:create', {
    game: 'rps',
    options: { opponent: 'expert' },
    ...settings,
  });
  await Promise.all(Array.from({ length: throws }, () => client.throw(roomId, 'rock')));
  await client.ask('room:leave', { roomId });
  const { matchId } = client.snapshot;
  const scores = client
    .all('snapshot')
    .find((snapshot) => snapshot.matchId === matchId && snapshot.view.rounds === 50)?.view.scores;
  return { matchId, score: scores && scores[0] - scores[1] };
}

test('only public matches of 50 throws against the expert are ranked, by those 50, with bots apart', async () => {
  const get = (path) => getJson(`${arcade.url}api/v1/${path}`);
  const [ann, bob, bot] = await Promise.all(
    ['Ann', 'Bob', 'Bot'].map((name) => WireClient.player(arcade.url, name, name === 'Bot')),
  );
  const [anns, bots] = [await playRps(ann, 120), await playRps(bot, 50)];
  const short = await playRps(bob, 49);
  const random = await playRps(bob, 50, { options: {} });
  const unlisted = await playRps(bob, 120, { visibility: 'unlisted' });

  for (const period of ['day', 'week', 'all']) {
    await expect
      .poll(() => get(`leaderboards/rps?period=${period}`))
      .toMatchObject({ entries: [{ rank: 1, name: 'Ann', ...anns, verified: true }] });
  }
  expect((await get('leaderboards/RPS?players=bots')).entries).toMatchObject([{ name: 'Bot', ...bots }]);
  expect(await get(`players/${ann.playerId}`)).toMatchObject({
    player: { name: 'Ann' },
    bests: [{ game: 'rps', mode: 'expert', ...anns }],
  });

  const newest = await get(`players/${bob.playerId}/matches?limit=1`);
  const rest = await get(`players/${bob.playerId}/matches?cursor=${newest.nextCursor}`);
  expect([...newest.matches, ...rest.matches].map(({ matchId }) => matchId)).toEqual([
    random.matchId,
    short.matchId,
  ]);
  expect((await get('highlights?game=rps')).matches[0]).toEqual({ matchId: anns.matchId, game: 'rps' });
  expect(JSON.stringify(await get('highlights'))).not.toContain(unlisted.matchId);
  expect((await get(`matches/${unlisted.matchId}/replay`)).durationMs).toBeGreaterThan(0);
});

test.each([
  ['leaderboards/chess', 'game: must be one of: rps'],
  ['leaderboards/disks?mode=easy', 'mode: must be one of: arcade, classic'],
  ['leaderboards/rps?cursor=junk', 'cursor: '],
  ['players/nobody', 'no such player'],
  ['matches/nothing/replay', 'no such match'],
])('%s is refused with its cause', async (path, cause) => {
  expect((await getJson(`${arcade.url}api/v1/${path}`)).error.message).toContain(cause);
});

sqliteTest('a stored score or log that was tampered with is not marked verified', async () => {
  const own = await arcadeForTest();
  const matches = [];
  for (const name of ['Honest', 'Score', 'Later', 'Log', 'Junk'])
    matches.push((await playRps(await WireClient.player(own.url, name), 50)).matchId);
  const marks = async () => {
    const { entries } = await getJson(`${own.url}api/v1/leaderboards/rps`);
    return matches.map((id) => entries.find(({ matchId }) => matchId === id).verified);
  };
  await expect.poll(marks).toEqual(Array(5).fill(true));
  await own.kill();

  const [honest, score, later, log, junk] = matches;
  const database = new Database(join(own.dataDir, 'fairground.db'));
  database.exec(`
    update bests set minus_score = -50 where match_id in ('${score}', '${later}');
    update log_entries set entry = replace(entry, '"rock"', '"paper"') where match_id = '${log}' and position = 2;
    update log_entries set entry = '{' where match_id = '${junk}';
    update bests set rerun = null where match_id != '${later}';
    update bests set ended_at = ended_at + 600000 where match_id = '${honest}'`);
  database.close();
  await own.restart();
  // The honest match is now the last to be checked.
  await expect.poll(marks).toEqual([true, false, false, false, false]);
});
