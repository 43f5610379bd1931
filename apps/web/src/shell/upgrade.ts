import { z } from 'zod';
import { arcadeApi } from '../arcade/join-code.ts';
import { rememberedStore } from '../arcade/store.ts';
import { toast } from '../ui/toast.tsx';

/** A fault that comes back this soon after a reload was not cured by it. */
const RELOAD_GAP_MS = 60_000;

const lastReload = rememberedStore(
  'reload',
  z.object({ at: z.number(), announced: z.boolean() }),
  { at: 0, announced: true },
  'tab',
);
let reloading = false;

/** For signs that the server is newer than this page. It reloads once, and never in a loop. */
export async function reloadForUpgrade(): Promise<void> {
  if (reloading) return;
  if (Date.now() - lastReload.get().at < RELOAD_GAP_MS) {
    return toast('This page and the server do not understand each other. Try reloading in a minute.');
  }
  reloading = true;
  // With the server down, a reload would swap the page for the browser's own error.
  const reply = await arcadeApi().server();
  reloading = reply.ok || reply.error.code !== 'offline';
  if (!reloading) return;
  lastReload.set({ at: Date.now(), announced: false });
  location.reload();
}

export function watchForUpgrades(): void {
  addEventListener('vite:preloadError', () => void reloadForUpgrade());
  const { at, announced } = lastReload.get();
  if (announced) return;
  lastReload.set({ at, announced: true });
  toast('The arcade was updated, so this page has reloaded.');
}
