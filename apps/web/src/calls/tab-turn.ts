import { sleep } from '@fairground/client/sleep';
import { randomId } from '@fairground/protocol';
import { rememberedStore } from '@fairground/view';
import { z } from 'zod';

const THIS_TAB = randomId();
/** The tab that has the focus gets there first. */
const UNFOCUSED_MS = 1000;
/** Time for two tabs that claim at once to see who wrote last. */
const CLAIM_MS = 200;
/** Time for another tab to take the seat, which ends the call. */
const YIELD_MS = 4000;

const claim = rememberedStore('call', z.object({ call: z.string(), tab: z.string() }).nullable(), null);

/** Resolves when this tab should answer a call that still stands. Of a browser's tabs, one goes and the rest wait. */
export async function waitForTurn(call: string): Promise<void> {
  if (!document.hasFocus()) await sleep(UNFOCUSED_MS);
  if (claim.get()?.call !== call) claim.set({ call, tab: THIS_TAB });
  await sleep(CLAIM_MS);
  const winner = claim.get();
  if (winner?.call === call && winner.tab !== THIS_TAB) await sleep(YIELD_MS);
}
