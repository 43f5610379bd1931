import { useEffect } from 'react';
import { usePageVisible } from './use-page-visible.ts';

/** Keeps the screen from sleeping, where the browser can. It lets go whenever the tab is hidden. */
export function useWakeLock(): void {
  const isVisible = usePageVisible();
  useEffect(() => {
    if (!isVisible || !('wakeLock' in navigator)) return undefined;
    const lock = navigator.wakeLock.request().catch(() => undefined);
    return () => void lock.then((held) => held?.release());
  }, [isVisible]);
}
