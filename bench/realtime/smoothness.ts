import { Connection, type SnapshotOf } from '@fairground/sdk';
import { boxWalls, distanceToWall } from '../../packages/engine/src/index.ts';
import { TICKS_PER_SECOND } from '../../packages/protocol/src/index.ts';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Moment } from '../../packages/view/src/stage/render/renderer.ts';
import { JitterBuffer } from '../../packages/view/src/stage/render/jitter-buffer.ts';
import type { ArcadeProcess } from '../../tests/support/arcade-process.ts';
import { must } from '../../tests/support/must.ts';
import { startCrew } from './crew.ts';
import { percentile, type Figure } from './figures.ts';
import { startProxy } from './proxy.ts';
import { ARCADE } from './scenarios.ts';

const DELAY_MS = 100;
const JITTER_MS = 30;
const REFRESH_MS = 1000 / 60;
const PICTURES = 2400;
/** The buffer is still learning the link in a match's first second. */
const SETTLING_TICKS = TICKS_PER_SECOND;
/** A picture that moves this much more or less than it should is a visible hitch. */
const HITCH = 0.25;

type Disks = SnapshotOf<'disks'>;

function deepestInWall({ snapshot, view }: Moment<Disks>): number {
  const walls = [...boxWalls(0, 0, view.width, view.height), ...(snapshot.stage?.walls ?? [])];
  return Math.max(
    0,
    ...view.entities.flatMap((body) => walls.map((wall) => body.radius - distanceToWall(body, wall))),
  );
}

/** Feeds the stage's own jitter buffer from a bad link, and looks at what it would draw at 60 Hz. */
export async function measureSmoothness(arcade: ArcadeProcess): Promise<Figure[]> {
  const crew = await startCrew(arcade.url, ARCADE);
  const proxy = await startProxy(arcade.port, DELAY_MS, JITTER_MS);
  const connection = new Connection({ url: proxy.url, sparse: true });
  const buffer = new JitterBuffer<Disks>();
  must(await connection.watch(crew.room.id)).room.snapshots.add((snapshot) => {
    if (snapshot.game === 'disks') buffer.push(snapshot, performance.now());
  });

  const paceErrors: number[] = [];
  let [deepest, amongWalls] = [0, 0];
  let last: { tick: number; ms: number } | undefined;
  while (paceErrors.length < PICTURES) {
    await sleep(REFRESH_MS);
    const ms = performance.now();
    const moment = buffer.advance(ms, {});
    if (!moment) continue;
    const { tick } = moment.view;
    if (last) paceErrors.push(Math.abs(((tick - last.tick) * 1000) / TICKS_PER_SECOND / (ms - last.ms) - 1));
    last = moment.latest.phase === 'playing' && tick > SETTLING_TICKS ? { tick, ms } : undefined;
    deepest = Math.max(deepest, deepestInWall(moment));
    if (moment.snapshot.stage?.walls.length) amongWalls++;
  }
  crew.stop();
  connection.close();
  proxy.close();

  const hitches = paceErrors.filter((error) => error > HITCH).length;
  return [
    {
      what: 'Bad link: error in pace, 99th percentile',
      value: 100 * percentile(paceErrors, 0.99),
      unit: '%',
    },
    { what: 'Bad link: pictures with a hitch', value: (100 * hitches) / PICTURES, unit: '%', target: 1 },
    { what: 'Bad link: deepest overlap with a wall', value: deepest, unit: 'px', target: 2 },
    { what: 'Bad link: pictures with interior walls', value: amongWalls, unit: 'pictures' },
  ];
}
