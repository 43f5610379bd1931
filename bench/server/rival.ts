import { build } from 'esbuild';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createKeyPresser } from '../../apps/cli/src/load/keys.ts';
import { onEachDecision } from '../../apps/cli/src/load/play.ts';
import { forEachLimited, upTo } from '../../apps/cli/src/load/generator.ts';
import type { Patch, Visitor } from '../colyseus/client.js';
import { FULL_WAVE } from '../realtime/scenarios.ts';
import { MeasuredServer } from './measured.ts';
import type { Load, Side } from './side.ts';

const FOLDER = fileURLToPath(new URL('../colyseus', import.meta.url));
const BUNDLE = join(FOLDER, 'dist/server.js');
const LEAST_NODE = 22;
/** One player in this many rebuilds the state, to count its ticks. If all did, the clients would starve the servers. */
const WITNESS_EVERY = 10;

/** Installs Colyseus if need be, and bundles its server as ours is, so that neither carries a TypeScript loader. */
export async function prepareRival(): Promise<void> {
  if (Number.parseInt(process.versions.node) < LEAST_NODE) {
    console.error(
      `Colyseus needs Node ${LEAST_NODE} or newer, and this is ${process.version}. Both servers run on the Node that runs the benchmark.\n` +
        `Put a newer one first on your PATH, from nodejs.org, or with: micromamba create -p ./node${LEAST_NODE} -c conda-forge nodejs=${LEAST_NODE}\n` +
        'Or name only the cases that need no Colyseus, as in: npm run bench -- capacity throws scaling',
    );
    process.exit(1);
  }
  if (!existsSync(join(FOLDER, 'node_modules/@colyseus/core'))) {
    const { status } = spawnSync('npm ci --ignore-scripts', {
      cwd: FOLDER,
      shell: true,
      stdio: ['ignore', 2, 2],
    });
    if (status !== 0) throw new Error(`Colyseus could not be installed. Run "npm ci" in ${FOLDER}.`);
  }
  await build({
    entryPoints: [join(FOLDER, 'server.js')],
    outfile: BUNDLE,
    bundle: true,
    platform: 'node',
    format: 'esm',
    external: ['@colyseus/*'],
  });
}

/** Colyseus, under the same pilots as ours. `entities` is the mean number of things in a room's patch so far. */
export async function startRival(load: Load): Promise<Side & { entities(): number }> {
  const { play, watch } = await import('../colyseus/client.js');
  const server = await MeasuredServer.start([BUNDLE]);
  const delivered = { frames: 0, ticks: 0, playMs: 0, errors: 0 };
  const seen = { patches: 0, entities: 0 };
  const visitors: Visitor[] = [];
  const roomIds: string[] = [];
  const starts: (() => () => void)[] = [];
  const roomsEach = load.players / Math.ceil(load.players / WITNESS_EVERY);
  const count = (): number => delivered.frames++;

  function follow(): (patch: Patch) => void {
    let last = { playing: false, tick: 0, at: 0 };
    return ({ playing, tick, entities }) => {
      const at = performance.now();
      seen.patches++;
      seen.entities += entities;
      if (last.playing && tick >= last.tick) {
        delivered.ticks += roomsEach * (tick - last.tick);
        delivered.playMs += roomsEach * (at - last.at);
      }
      last = { playing, tick, at };
    };
  }

  await forEachLimited(upTo(load.players), async (index) => {
    const player = await play(
      server.url,
      FULL_WAVE,
      count,
      index % WITNESS_EVERY === 0 ? follow() : undefined,
    );
    visitors.push(player);
    roomIds.push(player.roomId);
    const pilot = createKeyPresser(index);
    starts.push(() =>
      onEachDecision(index, () => {
        const keys = pilot();
        if (keys) player.hold(keys);
      }),
    );
  });
  await forEachLimited(upTo(load.spectators), async (index) => {
    visitors.push(await watch(server.url, roomIds[index % roomIds.length] ?? '', count));
  });
  const stops = starts.map((start) => start());
  return {
    server,
    load,
    delivered: () => ({ ...delivered }),
    entities: () => seen.entities / seen.patches,
    async stop() {
      for (const stop of stops) stop();
      await forEachLimited(visitors.reverse(), (visitor) => visitor.leave());
      await server.stop();
    },
  };
}
