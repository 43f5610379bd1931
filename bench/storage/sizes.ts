import { Api, Connection, type ActionOf, type GameId } from '@fairground/sdk';
import Database from 'libsql';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { ArcadeProcess } from '../../tests/support/arcade-process.ts';
import { must } from '../../tests/support/must.ts';
import { startCrew } from '../realtime/crew.ts';
import type { Figure } from '../realtime/figures.ts';
import { SCENARIOS } from '../realtime/scenarios.ts';

const MINUTE_MS = 60_000;

const TURN_TAKERS: { label: string; game: GameId; action: ActionOf; everyMs: number }[] = [
  { label: 'RPS, two presses a second', game: 'rps', action: { type: 'press', move: 'rock' }, everyMs: 500 },
  {
    label: 'Vending, a guess every 3 s',
    game: 'vending',
    action: { type: 'guess', number: 3 },
    everyMs: 3000,
  },
];

const sizesSchema = z.tuple([z.object({ record: z.number(), frames: z.number(), ms: z.number() })]);

async function takeTurns(
  url: string,
  { game, action, everyMs }: (typeof TURN_TAKERS)[number],
): Promise<string> {
  const connection = new Connection({ url, token: must(await new Api(url).createPlayer('Ann')).value.token });
  const { room } = must(await connection.create(game));
  for (let played = 0; played < MINUTE_MS; played += everyMs)
    await sleep(everyMs).then(() => room.act(action));
  await room.leave();
  connection.close();
  return room.id;
}

async function fly(url: string, scenario: (typeof SCENARIOS)[number]): Promise<string> {
  const crew = await startCrew(url, scenario);
  await sleep(MINUTE_MS);
  crew.stop();
  await crew.room.until(({ seats }) => seats[0]?.left === true);
  return crew.room.id;
}

/** Plays each game for a minute, and reads the sizes that the budgets count. */
export async function measureSizes(arcade: ArcadeProcess): Promise<Figure[]> {
  const rooms = await Promise.all([
    ...TURN_TAKERS.map(async (taker) => ({ label: taker.label, id: await takeTurns(arcade.url, taker) })),
    ...SCENARIOS.map(async (scenario) => ({ label: scenario.label, id: await fly(arcade.url, scenario) })),
  ]);
  await sleep(1000);
  await arcade.kill('SIGTERM');
  const database = new Database(join(arcade.dataDir, 'fairground.db'));
  const sums = database.prepare(
    'select sum(record_bytes) record, sum(frame_bytes) frames, sum(listed_ms) ms from matches where room_id = ?',
  );
  return rooms.flatMap(({ label, id }) => {
    const [{ record, frames, ms }] = sizesSchema.parse(sums.all(id));
    const perMinute = (bytes: number): number => ((bytes / ms) * MINUTE_MS) / 1000;
    return [
      { what: `${label}: record`, value: perMinute(record), unit: 'kB/min' },
      { what: `${label}: replay`, value: perMinute(frames), unit: 'kB/min' },
    ];
  });
}
