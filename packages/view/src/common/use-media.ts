import { useCallback, useSyncExternalStore } from 'react';

function useMediaChange<Value>(query: string, read: () => Value): Value {
  const subscribe = useCallback(
    (listener: () => void) => {
      const media = matchMedia(query);
      media.addEventListener('change', listener);
      return () => media.removeEventListener('change', listener);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, read);
}

/** Whether a media query holds. It renders again when that changes. */
export function useMedia(query: string): boolean {
  return useMediaChange(query, () => matchMedia(query).matches);
}

/** Zoom, or another screen, changes it, and may leave an element's size in CSS pixels as it is. */
export function usePixelRatio(): number {
  return useMediaChange(`(resolution: ${devicePixelRatio}dppx)`, () => devicePixelRatio);
}
