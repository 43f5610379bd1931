// An arena with 32 pads, each changing its keys six times a second, and a big screen.
import { Connection, type Room } from '@fairground/sdk';
import { chromium, type Browser, type Page } from '@playwright/test';
import { setTimeout as sleep } from 'node:timers/promises';
import { io } from 'socket.io-client';
import { z } from 'zod';
import config from '../../playwright.config.ts';
import { must } from '../../tests/support/must.ts';
import { signUp, thumb } from '../../tests/support/party.ts';
import { median, percentile, type Figure } from '../realtime/figures.ts';
import { startProxy } from '../realtime/proxy.ts';
import { printParts } from '../run.ts';
import { MeasuredServer } from '../server/measured.ts';

const GAMES = ['disks', 'asteroids'] as const;
const PADS = 32;
const SPECTATORS = 100;
const WARM_UP_MS = 8000;
const WINDOW_MS = 20_000;
const PRESSES = 40;
const DRAW_MS = 8000;

type Game = (typeof GAMES)[number];
type Cleanup = (() => unknown)[];

/** Runs in the page before the app. It times each picture, with the drawing that the browser would put off. */
const PROBE = `
  window.trace = { draws: [], flashes: [] };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => request((now) => {
    const began = performance.now();
    draw(now);
    const canvas = document.querySelector('[data-phase=playing] canvas');
    if (!canvas || !window.isTimed) return;
    canvas.getContext('2d').getImageData(0, 0, 1, 1);
    trace.draws.push(performance.now() - began);
  });
  // Only seat 0's flash is filled with this colour. It is on the screen by the next refresh.
  const fill = CanvasRenderingContext2D.prototype.fill;
  CanvasRenderingContext2D.prototype.fill = function (...path) {
    if (String(this.fillStyle).startsWith('rgba(79, 216, 255')) request(() => trace.flashes.push(Date.now()));
    fill.apply(this, path);
  };`;
const traceSchema = z.object({ draws: z.array(z.number()), flashes: z.array(z.number()) });

/** Seat 0 holds no keys, and connects through `firstUrl`. */
async function fillRoom(
  url: string,
  firstUrl: string,
  game: Game,
  options: object,
  cleanup: Cleanup,
): Promise<Room> {
  let first: Room | undefined;
  for (let seat = 0; seat < (first?.snapshot.capacity ?? 1); seat++) {
    const { token } = await signUp(url, `Player ${seat + 1}`);
    const connection = new Connection({ url: first ? url : firstUrl, token, sparse: true });
    cleanup.push(() => connection.close());
    const id = first?.id ?? must(await connection.create(game, options)).room.id;
    const { room } = must(await connection.join(id, { pad: true }));
    if (first) cleanup.push(thumb(room, seat * 977));
    first ??= room;
  }
  if (!first) throw new Error('There is no room');
  await first.until(({ phase }) => phase === 'playing');
  return first;
}

const arenaOf = (game: Game): object => ({
  mode: 'arena',
  seats: PADS,
  seconds: game === 'disks' ? 90 : 120,
});

async function withServer(
  measure: (server: MeasuredServer, cleanup: Cleanup) => Promise<Figure[]>,
): Promise<Figure[]> {
  const server = await MeasuredServer.startFairground();
  const cleanup: Cleanup = [];
  try {
    return await measure(server, cleanup);
  } finally {
    for (const step of cleanup.reverse()) await step();
    await server.stop();
  }
}

async function measureServer(game: Game, server: MeasuredServer, cleanup: Cleanup): Promise<Figure[]> {
  const port = Number(new URL(server.url).port);
  const [toPad, toScreen] = [await startProxy(port), await startProxy(port)];
  cleanup.push(
    () => toPad.close(),
    () => toScreen.close(),
  );
  const pad = await fillRoom(server.url, toPad.url, game, arenaOf(game), cleanup);
  const screen = new Connection({ url: toScreen.url, sparse: true, packs: false });
  cleanup.push(thumb(pad, 0), () => screen.close());
  const { room } = must(await screen.watch(pad.id));
  let frames = 0;
  room.snapshots.add(() => frames++);
  await sleep(WARM_UP_MS);
  const read = async (): Promise<number[]> => {
    const { atMs, cpuMs } = await server.read();
    const { view } = room.snapshot;
    return [atMs, cpuMs, 'tick' in view ? view.tick : NaN, frames, toScreen.bytesDown(), toPad.bytesDown()];
  };
  const before = await read();
  await sleep(WINDOW_MS);
  const [ms = NaN, ...gains] = (await read()).map((value, at) => value - (before[at] ?? NaN));
  const [cpu = NaN, ticks = NaN, shown = NaN, screenBytes = NaN, padBytes = NaN] = gains.map(
    (gain) => (1000 * gain) / ms,
  );
  return [
    { what: `${game}: ticks`, value: ticks, unit: 'a second', least: 59.5 },
    { what: `${game}: server CPU`, value: cpu / 10, unit: '% of a core', target: 15 },
    { what: `${game}: frames to the big screen`, value: shown, unit: 'a second', target: 30 },
    { what: `${game}: bytes to the big screen`, value: screenBytes / 1000, unit: 'kB/s', target: 12 },
    { what: `${game}: bytes to a pad`, value: padBytes / 1000, unit: 'kB/s', target: 0.5 },
  ];
}

async function openScreen(browser: Browser, url: string, roomId: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.addInitScript(PROBE);
  await page.goto(`${url}tv?room=${roomId}`);
  await page.locator('[data-phase=playing]').waitFor();
  return page;
}

async function keyToPixels(page: Page, pad: Room, what: string): Promise<Figure[]> {
  const presses: number[] = [];
  for (let press = 0; press < PRESSES; press++) {
    presses.push(Date.now());
    pad.input(['special']);
    await sleep(160);
    pad.input([]);
    await sleep(240 + Math.random() * 50);
  }
  const { flashes } = traceSchema.parse(await page.evaluate('trace'));
  const waits = presses.map((pressed) => (flashes.find((ms) => ms > pressed) ?? Infinity) - pressed);
  return [
    { what: `${what}, median`, value: median(waits), unit: 'ms', target: 70 },
    { what: `${what}, 95th percentile`, value: percentile(waits, 0.95), unit: 'ms' },
  ];
}

async function drawMs(page: Page): Promise<number> {
  await page.evaluate('isTimed = true');
  await sleep(DRAW_MS);
  const { draws } = traceSchema.parse(await page.evaluate('trace'));
  await page.close();
  return median(draws);
}

async function measureScreen(game: Game, { url }: MeasuredServer, cleanup: Cleanup): Promise<Figure[]> {
  const browser = await chromium.launch(config.use?.launchOptions);
  cleanup.push(() => browser.close());
  const few: Cleanup = [];
  const four = await fillRoom(url, url, game, { seats: 4 }, few);
  const fourMs = await drawMs(await openScreen(browser, url, four.id));
  for (const step of few.reverse()) await step();

  const pad = await fillRoom(url, url, game, arenaOf(game), cleanup);
  const arenaMs = await drawMs(await openScreen(browser, url, pad.id));
  const page = await openScreen(browser, url, pad.id);
  const alone = await keyToPixels(page, pad, `${game}: a pad's key to the big screen's pixels`);
  for (let count = 0; count < SPECTATORS; count++) {
    // They decode nothing, since they share the cores with the server and the screen.
    const auth = { protocol: 1, format: 'compact', packs: true, sparse: true };
    const spectator = io(url, { auth, transports: ['websocket'], forceNew: true });
    cleanup.push(() => spectator.close());
    await spectator.emitWithAck('room:watch', { roomId: pad.id });
  }
  return [
    { what: `${game}: drawing four ships at 1080p`, value: fourMs, unit: 'ms' },
    { what: `${game}: drawing 32, over drawing four`, value: arenaMs / fourMs, unit: 'times', target: 2 },
    ...alone,
    ...(await keyToPixels(page, pad, `${game}: the same with ${SPECTATORS} spectators`)),
  ];
}

function forEachGame(measure: typeof measureServer): () => Promise<Figure[]> {
  return async () => {
    const figures: Figure[] = [];
    for (const game of GAMES)
      figures.push(...(await withServer((server, cleanup) => measure(game, server, cleanup))));
    return figures;
  };
}

await printParts(
  'bench:party',
  { server: forEachGame(measureServer), screen: forEachGame(measureScreen) },
  process.argv.slice(2),
);
