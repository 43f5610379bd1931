import { useEffect, useState } from 'react';

const CLOCK_MS = 50;

const secondsIn = (ms: number): number => Math.max(1, Math.ceil(ms / 1000));

/** Whole seconds, counted down from the first render's `fromMs`. It stays at 1, since only the server ends a wait. */
export function useCountdown(fromMs: number): number {
  const [seconds, setSeconds] = useState(secondsIn(fromMs));
  const [endsAt] = useState(() => performance.now() + fromMs);
  useEffect(() => {
    const timer = setInterval(() => setSeconds(secondsIn(endsAt - performance.now())), CLOCK_MS);
    return () => clearInterval(timer);
  }, [endsAt]);
  return seconds;
}
