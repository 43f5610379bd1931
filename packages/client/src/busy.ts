import type { ErrorBody, Reply } from '@fairground/protocol';
import { sleep } from './sleep.ts';

const BUSY_ERRORS = ['server_full', 'rate_limited'];
const FIRST_WAIT_MS = 500;
const MAX_WAIT_MS = 10_000;
/** A seat is kept only for a while, so whoever has one never waits longer than this. */
export const MAX_SEAT_WAIT_MS = 2000;

/** Whether the server says to wait: it has no room, or the caller has used its share. */
export function isBusy(error: Pick<ErrorBody, 'code'> | undefined): boolean {
  return BUSY_ERRORS.includes(error?.code ?? '');
}

/**
 * The wait after some refusals in a row. It doubles with each. `jitter`, from 0 to 1, takes up to half off, so that
 * those who were refused together do not come back together.
 */
export function backoffMs(
  refusals: number,
  maxMs: number = MAX_WAIT_MS,
  jitter: number = Math.random(),
): number {
  return Math.min(FIRST_WAIT_MS * 2 ** (refusals - 1), maxMs) * (1 - jitter / 2);
}

interface RetryOptions {
  /** Ends the waiting, with the last refusal as the answer. */
  signal?: AbortSignal;
  /** Called at the first refusal. */
  onBusy?: () => void;
}

/** Sends a request again for as long as the server says to wait. */
export async function retryWhileBusy<Answer extends Reply>(
  send: () => Promise<Answer>,
  { signal, onBusy }: RetryOptions = {},
): Promise<Answer> {
  for (let refusals = 1; ; refusals++) {
    const answer = await send();
    const reply: Reply = answer;
    if (reply.ok || !isBusy(reply.error) || signal?.aborted) return answer;
    if (refusals === 1) onBusy?.();
    await sleep(backoffMs(refusals), signal);
    if (signal?.aborted) return answer;
  }
}
