import { rememberedStore, toast } from '@fairground/view';
import { z } from 'zod';
import { serverAnswers } from './retry.ts';

/** A fault that comes back this soon after a reload was not cured by it. */
const RELOAD_GAP_MS = 60_000;

const lastReload = rememberedStore(
  'reload',
  z.object({ at: z.number(), announced: z.boolean() }),
  { at: 0, announced: true },
  'tab',
);
let reloading = false;

/**
 * Reloads the page, unless the server is down or that was tried lately. False if it was tried lately. The end of an
 * outage always allows it, since that cannot loop.
 */
export async function reloadOnce(cause: 'upgrade' | 'outage' | 'failure'): Promise<boolean> {
  if (reloading) return true;
  // The wall clock, as no other outlasts a reload.
  if (cause !== 'outage' && Math.abs(Date.now() - lastReload.get().at) < RELOAD_GAP_MS) return false;
  reloading = true;
  // With the server down, a reload would swap the page for the browser's own error.
  reloading = await serverAnswers();
  if (reloading) {
    lastReload.set({ at: Date.now(), announced: cause !== 'upgrade' });
    location.reload();
  }
  return true;
}

/** For signs that the server is newer than this page. It reloads once, and never in a loop. */
export async function reloadForUpgrade(): Promise<void> {
  if (!(await reloadOnce('upgrade')))
    toast('This page and the server do not understand each other. Try reloading in a minute.');
}

export function announceUpgrade(): void {
  const { at, announced } = lastReload.get();
  if (announced) return;
  lastReload.set({ at, announced: true });
  toast('The arcade was updated, so this page has reloaded.');
}
