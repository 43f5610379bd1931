import { createStream, randomInt, randomItem } from '@fairground/engine';
import { TICKS_PER_SECOND } from '@fairground/protocol';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import type { ArcadeProcess } from '../../tests/support/arcade-process.ts';
import { startCluster } from '../../tests/support/cluster.ts';
import { SHIPPED } from '../../tests/support/games.ts';
import { PostgresServer } from '../../tests/support/postgres.ts';
import { median, type Figure } from '../realtime/figures.ts';
import { printParts } from '../run.ts';
import { audit } from './audit.ts';
import { Table } from './players.ts';

const NODES = 3;
const ROOMS = [
  { game: 'rps', count: 24 },
  { game: 'asteroids', count: 8 },
  { game: 'disks', options: { mode: 'arena', seats: 1, rivals: 7 }, count: 3 },
  { game: 'asteroids', options: { mode: 'arena', seats: 1, rivals: 7 }, count: 3 },
  { game: 'breakout', count: 3 },
];
const MAX_CALM_MS = 1000;
const FAULTS = {
  kill: { signal: 'SIGKILL', medianMs: 1500, targetMs: 5000, lostMs: 1000 },
  drain: { signal: 'SIGTERM', medianMs: 1000, targetMs: 1000, lostMs: 0 },
} as const;

const count = z.coerce.number().int().min(0).max(500);
const text = { type: 'string' } as const;
const { seed, kills, drains } = z
  .object({ seed: z.string().default('1'), kills: count.default(50), drains: count.default(15) })
  .parse(parseArgs({ options: { seed: text, kills: text, drains: text } }).values);
const ownedSchema = z.array(z.object({ id: z.string(), epoch: z.int(), node: z.string() }));

type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** Stops a node and starts it again. Gives the time until the last of its rooms was played and watched elsewhere. */
async function strike(
  cluster: Cluster,
  victim: ArcadeProcess,
  signal: NodeJS.Signals,
  tables: Table[],
): Promise<number[]> {
  const sql = 'select id, epoch, node from rooms join nodes on lease = owner';
  const name = [...victim.output.matchAll(/"node":"([^"]+)"/g)].at(-1)?.[1];
  const owned = ownedSchema.parse(await cluster.query(sql)).filter(({ node }) => node === name);
  const struckAt = performance.now();
  const stopping = victim.kill(signal);
  const waits = tables.flatMap((table) => {
    const epoch = owned.find(({ id }) => id === table.room.id)?.epoch;
    return epoch === undefined
      ? []
      : [table.room, table.watched].map((room) => table.resumedAfter(epoch, room));
  });
  if ((await Promise.all(waits)).includes(false)) throw new Error(`A room did not resume after ${signal}`);
  const tookMs = performance.now() - struckAt;
  await stopping;
  await victim.restart();
  return owned.length > 0 ? [tookMs] : [];
}

async function run(cluster: Cluster): Promise<Figure[]> {
  const stream = createStream(seed, 'faults');
  const tables: Table[] = [];
  for (const kind of ROOMS)
    for (let made = 0; made < kind.count; made++)
      tables.push(await Table.open(cluster.url, kind, createStream(seed, `table ${tables.length}`)));

  const figures: Figure[] = [];
  for (const [kind, wanted] of [
    ['kill', kills],
    ['drain', drains],
  ] as const) {
    const { signal, medianMs, targetMs, lostMs } = FAULTS[kind];
    const times: number[] = [];
    // A node that has just come back runs no room yet, and so its fault is not counted.
    while (times.length < wanted) {
      await setTimeout(randomInt(stream, MAX_CALM_MS));
      times.push(...(await strike(cluster, randomItem(stream, cluster.nodes), signal, tables)));
      if (process.stderr.isTTY) process.stderr.write(`${kind} ${times.length} of ${wanted} \r`);
    }
    if (wanted === 0) continue;
    const setback = Math.max(0, ...tables.flatMap(({ setbacks }) => setbacks.splice(0)));
    figures.push(
      { what: `Failover in ${wanted} ${kind}s, median`, value: median(times), unit: 'ms', target: medianMs },
      { what: `Failover in a ${kind}, worst`, value: Math.max(...times), unit: 'ms', target: targetMs },
      {
        what: `Real-time play lost in a ${kind}, worst`,
        value: (setback * 1000) / TICKS_PER_SECOND,
        unit: 'ms',
        target: lostMs,
      },
    );
  }
  await Promise.all(tables.map((table) => table.close()));
  return [...figures, ...(await audit(cluster.url, tables))];
}

async function faults(): Promise<Figure[]> {
  const postgres = await PostgresServer.start();
  try {
    const cluster = await startCluster(await postgres.createDatabase(), NODES, '--games', SHIPPED);
    return await run(cluster).finally(() => cluster.dispose());
  } finally {
    await postgres.dispose();
  }
}

// Players who were cut off in mid-run would keep the process alive.
await printParts('bench:faults', { faults }, []).catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
