import { Connection } from '@fairground/sdk';
import type { Format } from '../../packages/protocol/src/index.ts';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ArcadeProcess } from '../../tests/support/arcade-process.ts';
import { must } from '../../tests/support/must.ts';
import { startCrew } from './crew.ts';
import type { Figure } from './figures.ts';
import { startProxy } from './proxy.ts';
import { SCENARIOS } from './scenarios.ts';

const SECONDS = 60;
/** About as long as a level lasts. */
const WINDOW_SECONDS = 10;

/** What a spectator is sent in each second that is all play. */
async function bytesEachSecond(arcade: ArcadeProcess, roomId: string, format: Format): Promise<number[]> {
  const proxy = await startProxy(arcade.port);
  const connection = new Connection({ url: proxy.url, format });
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
    const crew = await startCrew(arcade.url, scenario);
    const watch = (format: Format): Promise<number[]> => bytesEachSecond(arcade, crew.room.id, format);
    const [compact, json] = await Promise.all([watch('compact'), watch('json')]);
    crew.stop();
    const windows = compact
      .slice(WINDOW_SECONDS - 1)
      .map((_, at) => mean(compact.slice(at, at + WINDOW_SECONDS)));
    const { label, budget: target } = scenario;
    return [
      { what: `${label}: compact frames`, value: mean(compact), unit: 'B/s', target },
      { what: `${label}: busiest ${WINDOW_SECONDS} s`, value: Math.max(...windows), unit: 'B/s', target },
      { what: `${label}: JSON snapshots`, value: mean(json), unit: 'B/s' },
    ];
  });
  return (await Promise.all(measured)).flat();
}
