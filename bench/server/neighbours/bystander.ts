// A program of its own, so that the load generator's stalls are not taken for the server's. It plays one game
// throughout a case, while a new pupil comes every few seconds.
import { Api, Connection } from '@fairground/sdk';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { must } from '../../../tests/support/must.ts';
import { startCrew } from '../../realtime/crew.ts';
import { timeFrames } from '../../realtime/frame-times.ts';
import { ARCADE } from '../../realtime/scenarios.ts';
import { orderSchema, type Report } from './bystander-process.ts';

const VISIT_EVERY_MS = 3000;
/** A pupil who is not playing by then gives up. */
const PATIENCE_MS = 8000;
const PLAYED_TICKS = 10;

async function play(url: string): Promise<void> {
  const { token } = must(await new Api(url).createPlayer('Pupil')).value;
  const connection = new Connection({ url, token });
  const { room } = must(await connection.create('asteroids'));
  if (!(await room.until(({ view }) => 'tick' in view && view.tick >= PLAYED_TICKS)))
    throw new Error('stalled');
  void room.leave().then(() => connection.close());
}

async function time(work: Promise<unknown>): Promise<Report['pupils'][number]> {
  const from = performance.now();
  const failure = await Promise.race([
    work.then(
      () => undefined,
      (error: Error) => error.message.split(':')[0],
    ),
    sleep(PATIENCE_MS, 'gave up'),
  ]);
  return { ms: performance.now() - from, failure };
}

process.on('disconnect', () => process.exit());
process.send?.('loaded');
const { url, ms, recordId } = orderSchema.parse((await once(process, 'message'))[0]);
const readFrames = timeFrames((await startCrew(url, ARCADE, false)).room);
process.send?.('playing');

const frames = sleep(ms).then(readFrames);
const visits = Array.from({ length: Math.floor(ms / VISIT_EVERY_MS) }, (_, visit) =>
  sleep((visit + 0.5) * VISIT_EVERY_MS),
);
const pupils = visits.map((due) => due.then(() => time(play(url))));
const records = recordId
  ? visits.map((due) => due.then(() => time(new Api(url).match(recordId).then(must))))
  : [];
process.send?.({
  ...(await frames),
  pupils: await Promise.all(pupils),
  records: await Promise.all(records),
} satisfies Report);
