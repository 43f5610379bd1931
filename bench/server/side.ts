import { setTimeout as sleep } from 'node:timers/promises';
import { LoadGenerator, type Plan } from '../../apps/cli/src/load/generator.ts';
import { Api } from '@fairground/sdk';
import { TICKS_PER_SECOND } from '../../packages/protocol/src/index.ts';
import { must } from '../../tests/support/must.ts';
import { FULL_WAVE } from '../realtime/scenarios.ts';
import { MeasuredServer, type Reading } from './measured.ts';

export const MEGABYTE = 1_000_000;

/** Each player has a room of Asteroids, and the spectators are spread over them. */
export interface Load {
  players: number;
  spectators: number;
  /** Both are on unless it says otherwise, as in a browser. */
  packs?: boolean;
  sparse?: boolean;
}

/** What has reached the clients so far. */
interface Delivered {
  frames: number;
  ticks: number;
  playMs: number;
  errors: number;
}

/** A server with its clients. */
export interface Side {
  server: MeasuredServer;
  load: Load;
  delivered(): Delivered;
  stop(): Promise<void>;
}

/** What a side did in a few seconds. */
export interface Window {
  /** In cores. */
  cpu: number;
  rss: number;
  /** A second, to each client. */
  bytes: number;
  frames: number;
  /** Ticks a second while in play, and the ticks that came as a share of 60 a second in every room. */
  pace: number;
  inPlay: number;
  errors: number;
}

export function planFor(server: { url: string }, plan: Partial<Plan & Load>): Plan {
  const connect = { url: new URL(server.url), packs: plan.packs, sparse: plan.sparse ?? true };
  const defaults = { players: 1, spectators: 0, seats: 1, rate: 2, timeEvery: Infinity };
  return { connect, games: ['asteroids'], visibility: 'public', ...defaults, ...plan };
}

/** Sets the clients of `fairground load` on a server, which is stopped with them. */
export async function startOurs(load: Load, given?: MeasuredServer): Promise<Side> {
  const server = given ?? (await MeasuredServer.startFairground());
  const { token } = must(await new Api(server.url).createPlayer('Benchmark', true)).value;
  const sceneId = must(await new Api(server.url, token).createScene(FULL_WAVE)).value.id;
  const generator = new LoadGenerator(planFor(server, { ...load, options: { sceneId } }));
  await generator.start();
  const { counts, errors } = generator.beginMeasuring();
  return {
    server,
    load,
    delivered: () => ({ ...counts, errors: errors.size + counts.resyncs }),
    stop: () => generator.stop().then(() => server.stop()),
  };
}

type Mark = Reading & Delivered;

async function mark(side: Side): Promise<Mark> {
  return { ...(await side.server.read()), ...side.delivered() };
}

function between(from: Mark, to: Mark, { players, spectators }: Load): Window {
  const seconds = (to.atMs - from.atMs) / 1000;
  const each = (count: number): number => count / seconds / (players + spectators);
  const ticks = to.ticks - from.ticks;
  return {
    cpu: (to.cpuMs - from.cpuMs) / 1000 / seconds,
    rss: to.rss,
    bytes: each(to.sentBytes - from.sentBytes),
    frames: each(to.frames - from.frames),
    pace: (1000 * ticks) / (to.playMs - from.playMs),
    inPlay: ticks / seconds / players / TICKS_PER_SECOND,
    errors: to.errors - from.errors,
  };
}

/** Measures one side for a while. */
export async function watch(side: Side, ms: number): Promise<Window> {
  const from = await mark(side);
  await sleep(ms);
  return between(from, await mark(side), side.load);
}
