import { Connection, type Room } from '@fairground/sdk';
import { FrameDecoder } from '../../packages/protocol/src/index.ts';
import { disksSpec } from '../../packages/games/disks/spec.ts';
import { chromium, type Page } from '@playwright/test';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import config from '../../playwright.config.ts';
import type { ArcadeProcess } from '../../tests/support/arcade-process.ts';
import { must } from '../../tests/support/must.ts';
import { percentile, type Figure } from './figures.ts';

const PRESSES = 40;
const HOLD_MS = 160;
const REST_MS = 120;
/** Added at random to each rest, so that presses fall on every part of a tick and of a frame. */
const SCATTER_MS = 50;

/** All times are the page's own, in milliseconds. */
const traceSchema = z.object({
  presses: z.array(z.number()),
  messages: z.array(z.tuple([z.number(), z.string()])),
  flames: z.array(z.number()),
});

/** Runs in the page before the app. It times key events, messages, and each picture that has a flame in it. */
const PROBE = `
  const trace = (window.trace = { presses: [], messages: [], flames: [] });
  addEventListener('keydown', (event) => event.code.startsWith('Arrow') && trace.presses.push(event.timeStamp), true);
  window.WebSocket = class extends WebSocket {
    constructor(...address) {
      super(...address);
      this.addEventListener('message', ({ data }) => trace.messages.push([performance.now(), data]));
    }
  };
  window.watchPixels = () => {
    const canvas = document.querySelector('canvas');
    (function look() {
      requestAnimationFrame(look);
      const { data } = canvas.getContext('2d').getImageData(0, canvas.height >> 1, canvas.width, 1);
      const isOrange = (red, at) => at % 4 === 0 && red > 240 && Math.abs(data[at + 1] - 180) < 10 && data[at + 2] < 100;
      if (data.some(isOrange)) trace.flames.push(performance.now());
    })();
  };`;

/** When each frame arrived in which the ship was being pushed. */
function pushedAt(messages: [number, string][]): number[] {
  const decoder = new FrameDecoder();
  return messages.flatMap(([ms, message]) => {
    const frame = /^42\["frame","(.*)"\]$/.exec(message)?.[1];
    const decoded = frame === undefined ? undefined : decoder.decode(frame);
    const entities = decoded?.kind === 'snapshot' ? disksSpec.view.parse(decoded.snapshot.view).entities : [];
    return entities.some((entity) => entity.kind === 'ship' && entity.pushX !== 0) ? [ms] : [];
  });
}

/** Each tap pushes the ship back towards the centre, which is clear of every hazard. */
async function tapKeys(page: Page, room: Room): Promise<z.infer<typeof traceSchema>> {
  for (let press = 0; press < PRESSES; press++) {
    const { width, entities } = disksSpec.view.parse(room.snapshot.view);
    const isRightOfCentre = entities.some(({ kind, x, vx }) => kind === 'ship' && x + vx > width / 2);
    await page.keyboard.press(isRightOfCentre ? 'ArrowLeft' : 'ArrowRight', { delay: HOLD_MS });
    await sleep(REST_MS + Math.random() * SCATTER_MS);
  }
  const trace = traceSchema.parse(await page.evaluate('trace'));
  return { ...trace, presses: trace.presses.slice(-PRESSES) };
}

function waits(what: string, presses: number[], answers: number[], target: number): Figure[] {
  const times = presses.map((pressed) => (answers.find((ms) => ms > pressed) ?? Infinity) - pressed);
  return [
    { what: `${what}, median`, value: percentile(times, 0.5), unit: 'ms', target },
    { what: `${what}, 95th percentile`, value: percentile(times, 0.95), unit: 'ms' },
  ];
}

export async function measureLatency(arcade: ArcadeProcess): Promise<Figure[]> {
  const browser = await chromium.launch(config.use?.launchOptions);
  // One viewer that is not sparse would get the page every frame.
  const connection = new Connection({ url: arcade.url, sparse: true });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.addInitScript(PROBE);
    await page.goto(`${arcade.url}play/disks`);
    await page.getByLabel('Your name').fill('Bench');
    await page.getByRole('button', { name: /^Classic/ }).click();
    await page.locator('[data-phase=playing]').waitFor();
    const { room } = must(await connection.watch(page.url().split('/').at(-1) ?? ''));
    const framed = await tapKeys(page, room);
    // Reading pixels slows the page, so frames are timed without it.
    await page.evaluate('watchPixels()');
    const drawn = await tapKeys(page, room);
    return [
      ...waits('Key to first frame', framed.presses, pushedAt(framed.messages), 25),
      ...waits('Key to changed pixels', drawn.presses, drawn.flames, 70),
    ];
  } finally {
    connection.close();
    await browser.close();
  }
}
