import { useEffect } from 'react';

/** Keeps the screen from sleeping, where the browser can. It lets go whenever the tab is hidden. */
export function useWakeLock(): void {
  useEffect(() => {
    if (!('wakeLock' in navigator)) return undefined;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const hold = (): void => {
      if (!document.hidden) lock = navigator.wakeLock.request().catch(() => undefined);
    };
    hold();
    document.addEventListener('visibilitychange', hold);
    return () => {
      document.removeEventListener('visibilitychange', hold);
      void lock?.then((held) => held?.release());
    };
  }, []);
}
