import { chromium } from '@playwright/test';
import { gzipSync } from 'node:zlib';
import config from '../../playwright.config.ts';
import type { Figure } from '../realtime/figures.ts';
import { MeasuredServer } from './measured.ts';

/** The scripts that Chromium fetches for the hall, until it falls silent, each gzipped at the default level. */
export async function measureHall(): Promise<Figure[]> {
  const server = await MeasuredServer.startFairground();
  const browser = await chromium.launch(config.use?.launchOptions);
  const page = await browser.newPage();
  const scripts: Promise<Buffer>[] = [];
  page.on('response', (response) => {
    if (response.url().endsWith('.js')) scripts.push(response.body());
  });
  await page.goto(server.url, { waitUntil: 'networkidle' });
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  await browser.close();
  await server.stop();
  return [
    {
      what: `The hall's first load, ${scripts.length} scripts`,
      value: bytes / 1000,
      unit: 'kB',
      target: 190,
    },
  ];
}
