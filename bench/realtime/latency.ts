import { FrameDecoder, disksSpec } from '../../packages/protocol/src/index.ts';
import { chromium, type Page } from '@playwright/test';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import config from '../../playwright.config.ts';
import type { ArcadeProcess } from '../../testing/arcade-process.ts';
import { percentile, type Figure } from './figures.ts';

const PRESSES = 60;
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

/** Left, right, right, left: the classic ship stays by the centre, clear of every hazard. */
async function tapKeys(page: Page): Promise<void> {
  for (let press = 0; press < PRESSES; press++) {
    await page.keyboard.press((press + 1) % 4 < 2 ? 'ArrowLeft' : 'ArrowRight', { delay: HOLD_MS });
    await sleep(REST_MS + Math.random() * SCATTER_MS);
  }
}

export async function measureLatency(arcade: ArcadeProcess): Promise<Figure[]> {
  const browser = await chromium.launch(config.use?.launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.addInitScript(PROBE);
    await page.goto(`${arcade.url}play/disks`);
    await page.getByLabel('Your name').fill('Bench');
    await page.getByRole('button', { name: /^Classic/ }).click();
    await page.locator('[data-phase=playing]').waitFor();
    await page.evaluate('watchPixels()');
    await tapKeys(page);

    const { presses, messages, flames } = traceSchema.parse(await page.evaluate('trace'));
    const figures = (what: string, answers: number[], target: number): Figure[] => {
      const waits = presses.map((pressed) => (answers.find((ms) => ms > pressed) ?? Infinity) - pressed);
      return [
        { what: `${what}, median`, value: percentile(waits, 0.5), unit: 'ms', target },
        { what: `${what}, 95th percentile`, value: percentile(waits, 0.95), unit: 'ms' },
      ];
    };
    return [
      ...figures('Key to first frame', pushedAt(messages), 25),
      ...figures('Key to changed pixels', flames, 70),
    ];
  } finally {
    await browser.close();
  }
}
