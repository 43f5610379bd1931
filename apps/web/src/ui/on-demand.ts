import { sleep } from '@fairground/client/sleep';
import { lazy, type ComponentType } from 'react';
import { RETRY_MS, serverAnswers } from '../arcade/retry.ts';
import { createStore } from '../arcade/store.ts';
import { reloadOnce } from '../shell/upgrade.ts';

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

/** React's `lazy`, but the page recovers from a script or stylesheet that fails to load. */
export function onDemand<Props>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  return lazy(() => load().catch(reloadWhenPossible));
}
