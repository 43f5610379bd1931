import { readFromHistory, saveInHistory } from '@fairground/view';
import { useEffect, useRef } from 'react';
import { useLocation } from 'react-router';
import { z } from 'zod';

/** Safari refuses more than 100 changes to the history in 10 seconds. */
const SAVE_AFTER_MS = 200;

/** A new page starts at its top. Back, Forward and a reload return to where the page was left. */
export function useScrollMemory(): void {
  const { key, pathname } = useLocation();
  const lastPathname = useRef(pathname);
  useEffect(() => {
    // The browser's own attempt comes before a list has loaded, when the page is still too short.
    history.scrollRestoration = 'manual';
    const saved = readFromHistory('scrollY', z.number());
    if (saved === undefined && lastPathname.current !== pathname) scrollTo(0, 0);
    lastPathname.current = pathname;

    let wanted = saved;
    const restore = (): void => {
      if (wanted === undefined) return;
      scrollTo(0, wanted);
      if (Math.ceil(scrollY) >= Math.floor(wanted)) wanted = undefined;
    };
    const growth = new ResizeObserver(restore);
    growth.observe(document.body);

    let timer: ReturnType<typeof setTimeout> | undefined;
    const save = (): void => {
      clearTimeout(timer);
      if (wanted === undefined && scrollY !== (readFromHistory('scrollY', z.number()) ?? 0))
        saveInHistory('scrollY', scrollY);
    };
    const saveSoon = (): void => {
      clearTimeout(timer);
      timer = setTimeout(save, SAVE_AFTER_MS);
    };
    const listening = new AbortController();
    const options = { capture: true, passive: true, signal: listening.signal };
    for (const name of ['wheel', 'pointerdown', 'keydown'])
      addEventListener(name, () => (wanted = undefined), options);
    addEventListener('scroll', saveSoon, options);
    addEventListener('click', save, options);
    addEventListener('popstate', () => clearTimeout(timer), options);
    return () => {
      growth.disconnect();
      listening.abort();
      clearTimeout(timer);
    };
  }, [key, pathname]);
}
