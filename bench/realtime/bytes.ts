import { Connection, type ConnectOptions } from '@fairground/sdk';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ArcadeProcess } from '../../tests/support/arcade-process.ts';
import { must } from '../../tests/support/must.ts';
import { startCrew } from './crew.ts';
import type { Figure } from './figures.ts';
import { startProxy } from './proxy.ts';
import { SCENARIOS } from './scenarios.ts';

const SECONDS = 60;
/** Bytes a second to one browser. */
const BUDGET = 1300;
/** About as long as a level lasts. */
const WINDOW_SECONDS = 10;

/** What a spectator is sent in each second that is all play. */
async function bytesEachSecond(
  arcade: ArcadeProcess,
  roomId: string,
  client: Pick<ConnectOptions, 'format' | 'sparse'>,
): Promise<number[]> {
  const proxy = await startProxy(arcade.port);
  const connection = new Connection({ url: proxy.url, ...client });
  const { room } = must(await connection.watch(roomId));
  const rates: number[] = [];
  while (rates.length < SECONDS) {
    await room.until(({ phase }) => phase === 'playing');
    const [bytes, startMs] = [proxy.bytesDown(), performance.now()];
    await sleep(1000);
    if (room.snapshot.phase === 'playing')
      rates.push((1000 * (proxy.bytesDown() - bytes)) / (performance.now() - startMs));
  }
  connection.close();
  proxy.close();
  return rates;
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export async function measureBytes(arcade: ArcadeProcess): Promise<Figure[]> {
  const measured = SCENARIOS.map(async (scenario): Promise<Figure[]> => {
    // A room's frames are sparse only while all its viewers are, so programs have a room of their own.
    const [browsers, programs] = await Promise.all([
      startCrew(arcade.url, scenario),
      startCrew(arcade.url, scenario, false),
    ]);
    const [sparse, compact, json] = await Promise.all([
      bytesEachSecond(arcade, browsers.room.id, { sparse: true }),
      bytesEachSecond(arcade, programs.room.id, { format: 'compact' }),
      bytesEachSecond(arcade, programs.room.id, { format: 'json' }),
    ]);
    browsers.stop();
    programs.stop();
    const windows = sparse
      .slice(WINDOW_SECONDS - 1)
      .map((_, at) => mean(sparse.slice(at, at + WINDOW_SECONDS)));
    const { label } = scenario;
    return [
      { what: `${label}: sparse frames`, value: mean(sparse), unit: 'B/s', target: BUDGET },
      {
        what: `${label}: busiest ${WINDOW_SECONDS} s`,
        value: Math.max(...windows),
        unit: 'B/s',
        target: BUDGET,
      },
      { what: `${label}: every frame`, value: mean(compact), unit: 'B/s' },
      { what: `${label}: JSON snapshots`, value: mean(json), unit: 'B/s' },
    ];
  });
  return (await Promise.all(measured)).flat();
}
