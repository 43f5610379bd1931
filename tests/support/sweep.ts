import { calendar } from './rooms.ts';
import { Expiry } from '../../apps/server/src/features/retention/expiry.ts';
import { Retention } from '../../apps/server/src/features/retention/retention.ts';

const PLENTY = { records: 1e9, replays: 1e9, scenes: 1e6, tournaments: 1e6, guests: 1e6 };
const log = { info() {}, warn() {} };
const { signal } = new AbortController();

/** One sweep with these budgets, on a date that is `laterMs` ahead. */
export function sweep({ database, clock }, budgets, laterMs = 0) {
  const later = { now: () => clock.now() + laterMs };
  return new Retention(database, { ...PLENTY, ...budgets }, later, log).sweep(signal);
}

/** Sweeps for what has expired. The returned function does so again, as if the server had run for `ms` more. */
export async function expiryAfter({ database, clock }) {
  let elapsed = 0;
  const expiry = new Expiry(database, { now: () => clock.now(), elapsed: () => elapsed }, calendar, log);
  await expiry.sweep(signal);
  return (ms) => {
    elapsed += ms;
    return expiry.sweep(signal);
  };
}
