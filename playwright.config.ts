import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';
import { LAN_NAME } from './tests/e2e/support/lan.ts';

/** The first is the same browser with no windows, and takes far less CPU. */
const BROWSERS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/** Undefined leaves it to Playwright, which uses the browser from `npx playwright install`. */
const executablePath =
  process.env.CHROMIUM_PATH ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => BROWSERS.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

export default defineConfig({
  testDir: 'tests/e2e',
  // Tests spend much of their time waiting for a game's clock, so two cores serve three at once.
  workers: 3,
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    // Without a GPU, animation takes the CPU that the tests need.
    contextOptions: { reducedMotion: 'reduce' },
    launchOptions: {
      executablePath,
      args: ['--disable-gpu', '--disable-quic', `--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1`],
    },
  },
});
