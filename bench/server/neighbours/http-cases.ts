import { Connection, LIMITS } from '@fairground/sdk';
import { finished } from 'node:stream/promises';
import { forEachLimited, upTo } from '../../../apps/cli/src/load/generator.ts';
import { must } from '../../../tests/support/must.ts';
import type { Case, Visitors } from './visitors.ts';

const ORDINARY_PATHS = ['server', 'rooms', 'highlights', 'tournaments', 'leaderboards/disks'];

/** Each loop takes the paths in turn, reads every answer to its end, and heeds no refusal. */
export function fetchInLoops(visitors: Visitors, loops: number, paths: string[]): Promise<unknown> {
  return visitors.loop(visitors.scaled(loops), async (turn) => {
    const response = await visitors.get(paths[turn % paths.length] ?? '');
    if (!response) return;
    await finished(response.resume());
    visitors.count('answers');
  });
}

/** Plays the vending machine with the longest client seeds, and gives the match's id. */
async function storeRecord(visitors: Visitors, guesses: number): Promise<string> {
  const connection = new Connection({ url: visitors.url, token: (await visitors.signUp()).token });
  visitors.onLeave(() => connection.close());
  const { room } = must(await connection.create('vending'));
  const { matchId } = room.snapshot;
  const guess = { type: 'guess', number: 1, clientSeed: 'x'.repeat(LIMITS.clientSeedLength) } as const;
  await forEachLimited(upTo(guesses), () => room.act(guess).then(must));
  must(await room.leave());
  return matchId;
}

export const unreadRecord: Case = {
  title: 'A 6.5 MB record on 300 connections that read nothing',
  seconds: 10,
  async setUp(before) {
    const largeId = await storeRecord(before, LIMITS.matchActions - 1);
    return {
      recordId: await storeRecord(before, 10),
      run: (visitors) =>
        Promise.all(
          upTo(visitors.scaled(300)).map(async () => {
            if (await visitors.get(`api/v1/matches/${largeId}`)) visitors.count('answers begun');
          }),
        ),
    };
  },
};

export const requestFlood: Case = {
  title: 'Ordinary API requests in 100 loops',
  seconds: 15,
  setUp: () => ({
    run: (visitors) =>
      fetchInLoops(
        visitors,
        100,
        ORDINARY_PATHS.map((path) => `api/v1/${path}`),
      ),
  }),
};
