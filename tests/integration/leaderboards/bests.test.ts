import fc from 'fast-check';
import { expect, test } from 'vitest';
import { temporaryDatabase } from '../../support/rooms.ts';
import { writeBatch } from '../../../apps/server/src/features/room-storage/batch.ts';
import { parseCursor } from '../../../apps/server/src/common/http/cursor.ts';
import {
  boardCursorSchema,
  readLeaderboard,
  readLeaderboardAround,
} from '../../../apps/server/src/features/leaderboards/bests.ts';

const PLAYERS = Array.from({ length: 25 }, (_, number) => `p${number}`);
const SOLO = 'game/mode/solo/people';

async function withMatches(matches) {
  const { writer, reader } = await temporaryDatabase();
  await writer
    .insertInto('players')
    .values(PLAYERS.map((id) => ({ id, name: id, bot: 0, created_at: 0 })))
    .execute();
  const writes = matches.map(({ seats, scores, timeMs, day = '1' }, at) => ({
    type: 'listed',
    matchId: `m${at}`,
    game: 'game',
    seats: seats.map((playerId, seat) => ({
      playerId,
      name: playerId,
      kind: playerId === 'p24' && seat ? 'bot' : 'person',
    })),
    ranking: { mode: 'mode', scores, timeMs },
    durationMs: 0,
    at,
    day,
    week: '1',
  }));
  await writeBatch(writer, writes);
  return reader;
}

test("every page, and the page around every player, agrees with sorting each player's best by score, time and date", async () => {
  const match = fc.record({
    seats: fc.tuple(fc.constantFrom(...PLAYERS)),
    scores: fc.tuple(fc.integer({ min: -4, max: 2 })),
    timeMs: fc.constantFrom(1000, 2000),
    day: fc.constantFrom('1', '2'),
  });
  const matches = fc.sample(match, { seed: 1, numRuns: 120 });
  const db = await withMatches(matches);

  for (const period of ['all', 'day 2']) {
    const expected = matches
      .map(({ seats, scores, timeMs, day }, at) => ({
        playerId: seats[0],
        score: scores[0],
        timeMs,
        matchId: `m${at}`,
        day,
      }))
      .filter(({ day }) => period === 'all' || day === '2')
      .sort((a, b) => b.score - a.score || a.timeMs - b.timeMs)
      .filter((entry, index, all) => all.findIndex(({ playerId }) => playerId === entry.playerId) === index)
      .map(({ playerId, score, matchId }, index) => ({ rank: index + 1, playerId, score, matchId }));
    const list = { board: SOLO, period };
    const pages = [await readLeaderboard(db, list, 7)];
    while (pages.at(-1).nextCursor)
      pages.push(await readLeaderboard(db, list, 7, parseCursor(pages.at(-1).nextCursor, boardCursorSchema)));
    expect(pages.flatMap(({ entries }) => entries)).toMatchObject(expected);
    for (const [index, { playerId }] of expected.entries()) {
      const from = Math.max(0, index - 2);
      expect((await readLeaderboardAround(db, list, 5, playerId)).entries).toMatchObject(
        expected.slice(from, from + 5),
      );
    }
  }
});

test('co-op matches have a board of their own, and a team with a bot is ranked with the bots', async () => {
  const db = await withMatches([
    { seats: ['p1', 'p2'], scores: [3, 5] },
    { seats: ['p3', 'p24'], scores: [9, 8] },
  ]);
  const namesOn = async (board) =>
    (await readLeaderboard(db, { board, period: 'all' }, 9)).entries.map(({ name }) => name);
  expect(await Promise.all([SOLO, 'game/mode/coop/people', 'game/mode/coop/bots'].map(namesOn))).toEqual([
    [],
    ['p2', 'p1'],
    ['p3', 'p24'],
  ]);
});
