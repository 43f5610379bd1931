import { useEffect, useEffectEvent, useState } from 'react';

/** Calls back once, after `ms`. The wait starts again if `ms` changes, and false calls it off. */
export function useTimeout(callback: () => void, ms: number | false): void {
  const run = useEffectEvent(callback);
  useEffect(() => {
    if (ms === false) return undefined;
    const timer = setTimeout(() => run(), ms);
    return () => clearTimeout(timer);
  }, [ms]);
}

export function useInterval(callback: () => void, ms: number): void {
  const run = useEffectEvent(callback);
  useEffect(() => {
    const timer = setInterval(() => run(), ms);
    return () => clearInterval(timer);
  }, [ms]);
}

const CLOCK_MS = 50;

const secondsIn = (ms: number): number => Math.max(1, Math.ceil(ms / 1000));

/** Whole seconds, counted down from the first render's `fromMs`. It stays at 1, since only the server ends a wait. */
export function useCountdown(fromMs: number): number {
  const [seconds, setSeconds] = useState(secondsIn(fromMs));
  const [endsAt] = useState(() => performance.now() + fromMs);
  useInterval(() => setSeconds(secondsIn(endsAt - performance.now())), CLOCK_MS);
  return seconds;
}
