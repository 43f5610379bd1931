import { sleep } from '@fairground/client/sleep';
import { createStore, LOAD_FAILED, RETRY_MS } from '@fairground/view';
import { serverAnswers } from '../api/retry.ts';
import { reloadOnce } from '../api/upgrade.ts';

export const hasFailedLoad = createStore(false);

/**
 * Asking again would not do: Chrome never fetches a script that has failed once, and Vite skips a stylesheet that has.
 * So the page is reloaded, as soon as the server answers.
 */
async function reloadWhenPossible(): Promise<never> {
  hasFailedLoad.set(true);
  // If the server is there, an upgrade has most likely replaced the file.
  const cause = (await serverAnswers()) ? 'upgrade' : 'outage';
  for (;;) {
    await reloadOnce(cause);
    await sleep(RETRY_MS);
  }
}

export function recoverFromFailedLoads(): void {
  addEventListener(LOAD_FAILED, () => void reloadWhenPossible(), { once: true });
}
